// What recorded draws refer to: storage, together with what the pipeline tracks of it. The `mutable` members are that
// tracking. They change when a resource is only read, and nothing above the pipeline touches them.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "storage/byte_range.hpp"
#include "storage/image_storage.hpp"

namespace lanegl {

// The number of a pass or a transfer. They rise through all share groups, since a surface can move between them.
using Serial = uint64_t;

// Always made by std::make_shared: pending work keeps what it uses alive, so an object is redefined by giving it a new
// resource and dropping the old one.
class Resource : public std::enable_shared_from_this<Resource> {
public:
    Resource() = default;
    virtual ~Resource() = default;
    Resource(const Resource&) = delete;
    Resource& operator=(const Resource&) = delete;

    // What keeping it alive costs.
    virtual size_t size() const = 0;

    Serial lastUse() const { return std::max(lastRead, lastWrite); }

    mutable Serial lastRead = 0, lastWrite = 0;
};

class DepthCompression;
class IndexCache;

// One version of a buffer's bytes. Touch them only through Renderer::readable and writable.
class BufferStorage final : public Resource {
public:
    BufferStorage(size_t bytes, std::shared_ptr<MemoryBudget> budget, Contents contents = Contents::Zeros)
        : nonZero{0, contents == Contents::Zeros ? 0 : bytes}, memory(bytes, std::move(budget), contents) {
        memory.preferHugePages();
    }

    std::byte* data() const { return memory.data(); }
    size_t size() const override { return memory.size(); }

    ByteRange nonZero;               // spans all that has ever been written
    mutable ByteRange pendingReads;  // spans what pending draws read
    mutable std::shared_ptr<IndexCache> indexCache;

    // A buffer that has been written while draws were reading it is likely to be again. So draws take a copy of the
    // bytes that they read, and leave it free, for as long as that costs no more than the writes have.
    struct Streaming {
        bool isOn = false;
        size_t bytesAllowed = 0;
        // The latest copy, which later draws of the same pass can share.
        Serial pass = 0;
        ByteRange range;
        const std::byte* copy = nullptr;
    };
    mutable Streaming streaming;

private:
    Memory memory;
};

// One level of a texture (one face, for a cube), or a renderbuffer. Call Renderer::beforeReading or beforeWriting
// before touching its texels, or leave that to Renderer::transfer.
class Image final : public Resource, public ImageStorage {
public:
    using ImageStorage::ImageStorage;

    size_t size() const override { return ImageStorage::size(); }

    // For each tile of the first slice, the bits known to be the same throughout (KnownBits::Stored).
    mutable std::vector<std::optional<std::array<uint32_t, 4>>> solidTiles;
    // Writes the texels when they are first needed. It is set for a compressed image that has not been decoded.
    mutable std::function<void(const Image&)> deferredUpload;
    // From when a large depth image is first sampled.
    mutable std::shared_ptr<DepthCompression> compression;
};

}  // namespace lanegl
