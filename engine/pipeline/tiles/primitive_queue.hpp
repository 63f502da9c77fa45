#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "pipeline/geometry/bins.hpp"
#include "pipeline/geometry/heap.hpp"

namespace lanegl {

// The primitives that all workers binned for one tile, in the order they were submitted.
class PrimitiveQueue {
public:
    explicit PrimitiveQueue(const Heap& heap) : heap(heap) {}

    void open(int tile, std::span<const Bins* const> bins);
    bool isEmpty() const { return nextDraw == draws.size(); }

    // The draw of the first primitive, and the offsets of its next primitives. rasterLookAhead more follow them.
    uint32_t draw() const { return draws[nextDraw].number; }
    std::span<const uint32_t> front() const { return std::span(offsets).subspan(next, draws[nextDraw].end - next); }
    // For prefetching: the next other draw, if that is known yet.
    uint32_t drawAfter() const { return draws[std::min(nextDraw + 1, draws.size() - 1)].number; }
    // Drops all that front() gave.
    void pop();

    // Of a queue that has just been opened. The second needs the first to hold.
    bool holdsAtMost(int primitives) const { return unread.empty() && int(end) <= primitives; }
    void forEachDraw(const auto& visit) const {
        for (size_t start = 0; const DrawEnd& draw : draws) {
            visit(draw.number, std::span(offsets).subspan(start, draw.end - start));
            start = draw.end;
        }
    }

private:
    struct DrawEnd {
        uint32_t number;
        size_t end;
    };

    void refill();
    void mergeNext();

    const Heap& heap;
    std::vector<std::span<const BinEntry>> unread;  // the rest of each bin, as a heap
    std::vector<uint32_t> offsets;
    std::vector<DrawEnd> draws;
    size_t next = 0, end = 0, nextDraw = 0;
};

}  // namespace lanegl
