#include "pipeline/geometry/outbox.hpp"

#include <algorithm>
#include <utility>

#include "kernels/prefetch.hpp"

namespace lanegl {
namespace {

// The heap is taken and charged in lumps, since an atomic write waits for every store before it.
constexpr size_t lump = 512 << 10;

}  // namespace

void Outbox::reset() { next = end = uncharged = 0; }

void Outbox::reserve(size_t bytes) {
    std::vector<Row>& rows = drafts[current];
    rows.resize(std::max(rows.size(), divideRoundingUp(bytes, sizeof(Row))));
}

uint32_t Outbox::address(size_t bytes) {
    bytes = roundUp(bytes, cacheLine);
    if (bytes > end - next) {
        const size_t stretch = std::max(bytes, lump);
        const uint32_t start = heap.take(stretch);
        if (start != end) next = start;
        end = start + uint32_t(stretch);
    }
    addressed = {draft(), next, bytes};
    return std::exchange(next, next + uint32_t(bytes));
}

void Outbox::post(size_t binBytes) {
    send(SIZE_MAX);
    posted = addressed;
    current ^= 1;
    uncharged += binBytes;
    if (uncharged >= lump) heap.charge(std::exchange(uncharged, 0));
}

void Outbox::send(size_t mostLines) {
    const size_t bytes = std::min(posted.bytes / cacheLine, mostLines) * cacheLine;
    if (bytes == 0) return;
    kernels.streamLines(heap.at(posted.to), posted.from, bytes);
    posted = {posted.from + bytes, posted.to + uint32_t(bytes), posted.bytes - bytes};
}

void Outbox::sendAll() {
    send(SIZE_MAX);
    kernels.finishStreaming();
}

}  // namespace lanegl
