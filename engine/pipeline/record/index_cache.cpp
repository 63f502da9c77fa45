#include "pipeline/record/index_cache.hpp"

#include <algorithm>
#include <cstring>
#include <mutex>

namespace lanegl {
namespace {

// In the whole process. A kept triangle takes 6 to 18 bytes, which no budget counts.
constexpr size_t mostKeptBytes = 128 << 20;
std::atomic<size_t> keptBytes = 0;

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

template <class Index>
uint32_t findIndex(const std::byte* indices, uint32_t position, uint32_t end, uint32_t value) {
    for (Index index; position < end; ++position) {
        std::memcpy(&index, indices + size_t(position) * sizeof index, sizeof index);
        if (index == Index(value)) break;
    }
    return position;
}

// Or `end`, if there is none.
uint32_t findRestart(const std::byte* indices, int bytesPerIndex, uint32_t position, uint32_t end, uint32_t value) {
    const auto find = bytesPerIndex == 1   ? findIndex<uint8_t>
                      : bytesPerIndex == 2 ? findIndex<uint16_t>
                                           : findIndex<uint32_t>;
    return find(indices, position, end, value);
}

// For a restart index that is not the largest, which the kernel cannot leave out by itself.
IndexRange scanRuns(const IndexSource& indices, uint32_t count, uint32_t restartValue, const SetupKernels& kernels) {
    IndexRange range = {.restartValue = restartValue};
    const int bytes = indices.bytesPerIndex;
    for (uint32_t start = 0, end; start < count; start = end + 1) {
        end = findRestart(indices.first(), bytes, start, count, restartValue);
        if (end == start) continue;
        const IndexExtremes run = kernels.scanIndices(indices.first() + size_t(start) * bytes, bytes, end - start);
        const IndexBounds before = range.bounds.value_or(IndexBounds{UINT32_MAX, 0});
        range.bounds = {std::min(before.lowest, run.lowest), std::max(before.highest, run.highest)};
    }
    return range;
}

}  // namespace

IndexRange scanIndices(const IndexSource& indices, uint32_t count, const SetupKernels& kernels, Workers& workers) {
    if (count == 0) return {};
    const IndexExtremes extremes = scanInParallel(indices.first(), indices.bytesPerIndex, count, kernels, workers);
    const std::optional<uint32_t> restart = indices.restartValue();
    if (!restart || *restart < extremes.lowest || *restart > extremes.highest)
        return {IndexBounds{extremes.lowest, extremes.highest}};
    if (*restart != indices.largestIndex()) return scanRuns(indices, count, *restart, kernels);
    if (extremes.endBelowRestart == 0) return {};
    return {IndexBounds{extremes.lowest, extremes.endBelowRestart - 1}, restart};
}

IndexedPrimitives::IndexedPrimitives(const Topology& topology, const std::byte* indices, int bytesPerIndex,
                                     uint32_t indexCount, std::optional<uint32_t> restartValue)
    : topology(topology),
      indices(indices),
      bytesPerIndex(bytesPerIndex),
      indexCount(indexCount),
      restartValue(restartValue) {
    for (Run run = restartValue ? runFrom(0, 0) : Run{0, indexCount, 0}; run.length > 0; run = runAfter(run)) {
        count += topology.primitiveCount(run.length);
        firstRuns.resize(divideRoundingUp(count, chunkPrimitives), run);
    }
    chunks = std::vector<std::atomic<const KeptChunk*>>(2 * firstRuns.size());
}

IndexedPrimitives::~IndexedPrimitives() {
    for (const auto& chunk : chunks)
        if (const std::unique_ptr<const KeptChunk> kept{chunk.load()}) keptBytes -= kept->bytes();
}

Run IndexedPrimitives::runFrom(uint32_t start, uint32_t firstPrimitive) const {
    for (uint32_t end; start < indexCount; start = end + 1) {
        end = restartValue ? findRestart(indices, bytesPerIndex, start, indexCount, *restartValue) : indexCount;
        if (end - start >= topology.shortestRun) return {start, end - start, firstPrimitive};
    }
    return {};
}

Run IndexedPrimitives::runAfter(const Run& run) const {
    return runFrom(run.start + run.length + 1, run.firstPrimitive + topology.primitiveCount(run.length));
}

const Chunk* IndexedPrimitives::keptChunk(size_t number, UnusedVertices unused) const {
    const KeptChunk* kept = slot(number, unused).load(std::memory_order_acquire);
    return kept ? &kept->chunk() : nullptr;
}

void IndexedPrimitives::keep(size_t number, UnusedVertices unused, const Chunk& chunk) const {
    if (keptBytes >= mostKeptBytes) return;
    const KeptChunk *none = nullptr, *kept = new KeptChunk(chunk, int(topology.corners()));
    if (slot(number, unused).compare_exchange_strong(none, kept))
        keptBytes += kept->bytes();
    else
        delete kept;
}

IndexRange& IndexCache::analyze(const IndexSource& indices, uint32_t count, const SetupKernels& kernels,
                                Workers& workers) {
    if (!indices.buffer->indexCache) indices.buffer->indexCache = std::make_shared<IndexCache>();
    IndexCache& cache = *indices.buffer->indexCache;
    const Key key = {indices.offset, count, indices.bytesPerIndex, indices.restartValue()};
    if (const auto known = cache.ranges.find(key); known != cache.ranges.end()) return known->second;

    // A program that draws ever new ranges must not grow the cache without end.
    constexpr size_t leastCovered = 64, allowance = 64 << 10, bytesForEach = 1 << 10;
    if (cache.bytesCovered > 2 * indices.buffer->size() + allowance ||
        !cache.reservation.tryToRaiseTo(cache.ranges.size() * bytesForEach))
        cache = {};
    cache.bytesCovered += std::max(size_t(count) * indices.bytesPerIndex, leastCovered);
    return cache.ranges[key] = scanIndices(indices, count, kernels, workers);
}

}  // namespace lanegl
