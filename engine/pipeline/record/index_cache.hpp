// What is known about the indices in one version of a buffer.
#pragma once

#include <array>
#include <atomic>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "kernels/setup/setup.hpp"
#include "pipeline/record/chunk.hpp"
#include "pipeline/record/commands.hpp"
#include "pipeline/record/topology.hpp"
#include "platform/workers.hpp"

namespace lanegl {

// The vertices between two restarts.
struct Run {
    uint32_t start, length;
    uint32_t firstPrimitive;
};

// The primitives that a range of indices makes in one mode.
class IndexedPrimitives : public Resource {
public:
    IndexedPrimitives(const Topology& topology, const std::byte* indices, int bytesPerIndex, uint32_t indexCount,
                      std::optional<uint32_t> restartValue);
    ~IndexedPrimitives() override;

    size_t size() const override { return sizeof *this + firstRuns.size() * sizeof(Run); }

    // Any thread may call these.
    Run runAfter(const Run& run) const;  // the next that makes a primitive, or an empty one
    const Chunk* keptChunk(size_t number, UnusedVertices unused) const;
    void keep(size_t number, UnusedVertices unused, const Chunk& chunk) const;

    // Where each chunk starts. A list of every run could be several times the size of the indices.
    std::vector<Run> firstRuns;
    uint32_t count = 0;
    bool wasDrawn = false;

private:
    Run runFrom(uint32_t start, uint32_t firstPrimitive) const;
    std::atomic<const KeptChunk*>& slot(size_t number, UnusedVertices unused) const {
        return chunks[2 * number + size_t(unused)];
    }

    const Topology& topology;
    const std::byte* indices;
    int bytesPerIndex;
    uint32_t indexCount;
    std::optional<uint32_t> restartValue;
    mutable std::vector<std::atomic<const KeptChunk*>> chunks;
};

struct IndexRange {
    std::optional<IndexBounds> bounds;
    std::optional<uint32_t> restartValue;  // if any index has it
    std::array<std::shared_ptr<IndexedPrimitives>, topologies.size()> byTopology;
};

IndexRange scanIndices(const IndexSource& indices, uint32_t count, const SetupKernels& kernels, Workers& workers);

class IndexCache {
public:
    // Scans the indices unless that has been done since the buffer last changed. Valid until the next call.
    static IndexRange& analyze(const IndexSource& indices, uint32_t count, const SetupKernels& kernels,
                               Workers& workers);

private:
    struct Key {
        size_t offset;
        uint32_t count;
        int bytesPerIndex;
        std::optional<uint32_t> restartValue;

        auto operator<=>(const Key&) const = default;
    };

    std::map<Key, IndexRange> ranges;
    size_t bytesCovered = 0;
    Reservation reservation{MemoryBudget::ofCaches()};
};

}  // namespace lanegl
