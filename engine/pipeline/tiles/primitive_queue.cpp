#include "pipeline/tiles/primitive_queue.hpp"

#include <algorithm>
#include <functional>

namespace lanegl {

void PrimitiveQueue::open(int tile, std::span<const Bins* const> bins) {
    stretches.clear();
    for (const Bins* each : bins) {
        const std::span<const BinEntry> bin = (*each)[tile];
        for (auto first = bin.begin(), last = first; first != bin.end(); first = last) {
            last = std::find_if(first, bin.end(), [&](const BinEntry& entry) { return entry.task != first->task; });
            stretches.emplace_back(first, last);
        }
    }
    std::ranges::sort(stretches, std::greater(),
                      [](std::span<const BinEntry> stretch) { return stretch.front().task; });
    refill();
}

void PrimitiveQueue::refill() {
    constexpr size_t enough = 2048;
    draws.clear();
    size_t count = 0;
    for (; !stretches.empty() && count < enough; stretches.pop_back())
        for (const BinEntry entry : stretches.back()) {
            if (offsets.size() < count + entry.count + maxLanes) offsets.resize(count + entry.count + enough);
            // In groups of a fixed size, so that most entries take one round.
            constexpr uint32_t group = maxLanes;
            for (uint32_t first = 0; first < entry.count; first += group)
                for (uint32_t i = 0, *out = &offsets[count + first]; i < group; ++i)
                    out[i] = entry.firstPrimitive + (first + i) * uint32_t(sizeof(Primitive));
            count += entry.count;
            if (draws.empty() || draws.back().number != entry.draw) draws.push_back({entry.draw});
            draws.back().end = count;
        }
    if (count > 0) std::fill_n(&offsets[count], maxLanes, 0);
    next = nextDraw = prefetched = 0;
    end = count;
    prefetch();
}

// Other cores wrote the heap, so ask early for vertices, and earlier still for the records that name them.
void PrimitiveQueue::prefetch() {
    constexpr size_t lead = 2 * batchLanes;
    const std::byte* base = heap.at(0);
    const uint32_t* list = offsets.data();
    const size_t until = std::min(next + lead, end);
    for (size_t i = prefetched; i < until; ++i) {
        __builtin_prefetch(base + list[std::min(i + lead, end)]);
        for (const uint32_t vertex : primitiveAt(base, list[i]).vertices) __builtin_prefetch(base + vertex);
    }
    prefetched = until;
}

void PrimitiveQueue::pop(size_t count) {
    next += count;
    if (next == draws[nextDraw].end) ++nextDraw;
    next == end ? refill() : prefetch();
}

}  // namespace lanegl
