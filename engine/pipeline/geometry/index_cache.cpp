#include "pipeline/geometry/index_cache.hpp"

#include <algorithm>
#include <mutex>

namespace lanegl {
namespace {

IndexExtremes scanInParallel(const std::byte* first, int bytesPerIndex, uint32_t count, const SetupKernels& kernels,
                             Workers& workers) {
    constexpr size_t grain = 1 << 18;
    if (count <= grain) return kernels.scanIndices(first, bytesPerIndex, count);
    IndexExtremes all = {UINT32_MAX, 0, 0};
    std::mutex mutex;
    workers.forRanges(count, grain, [&](size_t begin, size_t end) {
        const IndexExtremes part = kernels.scanIndices(first + begin * bytesPerIndex, bytesPerIndex, end - begin);
        const std::scoped_lock lock(mutex);
        all = {std::min(all.lowest, part.lowest), std::max(all.highest, part.highest),
               std::max(all.endBelowRestart, part.endBelowRestart)};
    });
    return all;
}

std::vector<uint32_t> positionsOf(uint32_t wanted, const std::byte* first, int bytesPerIndex, uint32_t count,
                                  const SetupKernels& kernels) {
    std::vector<uint32_t> positions;
    std::array<uint32_t, 1024> indices;
    for (size_t start = 0; start < count; start += indices.size()) {
        const size_t length = std::min(indices.size(), count - start);
        kernels.widenIndices(first + start * bytesPerIndex, bytesPerIndex, length, indices.data());
        for (size_t i = 0; i < length; ++i)
            if (indices[i] == wanted) positions.push_back(uint32_t(start + i));
    }
    return positions;
}

IndexRange scan(const IndexSource& indices, uint32_t count, const SetupKernels& kernels, Workers& workers) {
    if (count == 0) return {};
    const std::byte* first = indices.buffer->data() + indices.offset;
    const IndexExtremes extremes = scanInParallel(first, indices.bytesPerIndex, count, kernels, workers);
    const uint32_t restartIndex = UINT32_MAX >> (32 - 8 * indices.bytesPerIndex);
    if (!indices.restart || extremes.highest != restartIndex) return {IndexBounds{extremes.lowest, extremes.highest}};
    if (extremes.endBelowRestart == 0) return {};
    return {IndexBounds{extremes.lowest, extremes.endBelowRestart - 1},
            positionsOf(restartIndex, first, indices.bytesPerIndex, count, kernels)};
}

}  // namespace

IndexedPrimitives::IndexedPrimitives(const Topology& topology, uint32_t indexCount,
                                     const std::vector<uint32_t>& restarts)
    : cornersEach(int(topology.corners())) {
    uint32_t start = 0;
    const auto endRunAt = [&](uint32_t end) {
        const uint32_t primitives = topology.primitiveCount(end - start);
        if (primitives > 0) runs.push_back({start, end - start, count});
        count += primitives;
        start = end + 1;
    };
    std::ranges::for_each(restarts, endRunAt);
    endRunAt(indexCount);
    chunks = std::vector<std::atomic<const KeptChunk*>>(divideRoundingUp(count, chunkPrimitives));
}

IndexedPrimitives::~IndexedPrimitives() {
    for (const auto& chunk : chunks) delete chunk.load();
}

const Chunk* IndexedPrimitives::keptChunk(size_t number) const {
    const KeptChunk* kept = chunks[number].load(std::memory_order_acquire);
    return kept ? &kept->chunk() : nullptr;
}

void IndexedPrimitives::keep(size_t number, const Chunk& chunk) const {
    const KeptChunk *none = nullptr, *kept = new KeptChunk(chunk, cornersEach);
    if (!chunks[number].compare_exchange_strong(none, kept)) delete kept;
}

IndexRange& IndexCache::analyze(const IndexSource& indices, uint32_t count, const SetupKernels& kernels,
                                Workers& workers) {
    if (!indices.buffer->indexCache) indices.buffer->indexCache = std::make_shared<IndexCache>();
    IndexCache& cache = *indices.buffer->indexCache;
    const Key key = {indices.offset, count, indices.bytesPerIndex, indices.restart};
    if (const auto known = cache.ranges.find(key); known != cache.ranges.end()) return known->second;

    // A program that draws ever new ranges must not grow the cache without end.
    constexpr size_t leastCharge = 64, allowance = 64 << 10;
    if (cache.bytesCovered > 2 * indices.buffer->size() + allowance) cache = {};
    cache.bytesCovered += std::max(size_t(count) * indices.bytesPerIndex, leastCharge);
    return cache.ranges[key] = scan(indices, count, kernels, workers);
}

}  // namespace lanegl
