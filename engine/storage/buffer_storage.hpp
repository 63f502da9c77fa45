#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>

#include "storage/memory.hpp"
#include "storage/resource.hpp"

namespace lanegl {

struct ByteRange {
    size_t begin = 0, end = 0;

    bool overlaps(ByteRange other) const { return begin < other.end && other.begin < end; }
    ByteRange spanning(ByteRange other) const { return {std::min(begin, other.begin), std::max(end, other.end)}; }
};

class IndexCache;

// One version of a buffer's bytes. Write to it only through Renderer::writable.
class BufferStorage : public Resource {
public:
    BufferStorage(size_t bytes, std::shared_ptr<MemoryBudget> budget, Contents contents = Contents::Zeros)
        : memory(bytes, std::move(budget), contents) {
        memory.preferHugePages();
    }

    std::byte* data() const { return memory.data(); }
    size_t size() const override { return memory.size(); }

    // The pipeline's notes: what the draws of pass lastPass read, and what it has learnt of these bytes as indices.
    mutable ByteRange pendingReads;
    mutable std::shared_ptr<IndexCache> indexCache;

private:
    Memory memory;
};

}  // namespace lanegl
