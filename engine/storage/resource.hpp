#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

namespace lanegl {

// Something that recorded draws refer to. Always made by std::make_shared: the open pass keeps what it uses alive, so
// an object is redefined by giving it a new resource and dropping the old one.
class Resource : public std::enable_shared_from_this<Resource> {
public:
    Resource() = default;
    virtual ~Resource() = default;
    Resource(const Resource&) = delete;
    Resource& operator=(const Resource&) = delete;

    // What keeping it alive costs.
    virtual size_t size() const = 0;

    // The number of the latest pass to use it. The pipeline alone reads and writes this.
    mutable uint64_t lastPass = 0;
};

}  // namespace lanegl
