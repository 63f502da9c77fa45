#pragma once

#include <functional>

#include "cli/gltf/uri.hpp"
#include "cli/model/limits.hpp"
#include "cli/model/model.hpp"

namespace lanegl::cli::gltf {

// The buffers, buffer views and accessors of a document. Each view becomes one of the model's buffers, and so does each
// accessor that has to be expanded: a sparse one, one with no view, or one that Draco compressed.
class Data {
public:
    Data(const Json& document, const std::optional<Bytes>& binaryChunk, UriLoader& uris, std::vector<Bytes>& buffers);

    // Each takes the place in the document that refers to a view or an accessor.
    Bytes view(const Json& reference) const { return buffers[viewIndex(reference)]; }
    Accessor vectors(const Json& reference);
    std::vector<glm::mat4> matrices(const Json& reference, size_t most);
    bool isNormalized(const Json& reference) const;

    // Gives a tight accessor a new buffer, which `fill` writes.
    Accessor addDecoded(Accessor accessor, const std::function<void(std::byte*)>& fill);

private:
    size_t viewIndex(const Json& reference) const { return reference.index(views.size(), "buffer views"); }
    Accessor accessor(const Json& reference);
    Accessor readAccessor(const Json& json);
    Accessor locate(const Json& json, Accessor accessor) const;
    void substitute(const Json& sparse, const Accessor& dense, std::vector<std::byte>& elements) const;
    std::vector<std::byte> tightCopy(const Accessor& accessor) const;

    std::vector<Json> views;
    std::vector<Json> accessors;
    std::vector<std::optional<Accessor>> known;
    std::vector<Bytes>& buffers;
    Budget expansion = expansionLimit;
    Budget decoding = decodingLimit;
};

}  // namespace lanegl::cli::gltf
