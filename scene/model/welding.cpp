#include "model/welding.hpp"

#include <atomic>
#include <bit>
#include <cassert>

#include "model/parallel.hpp"

namespace lanegl::scene {
namespace {

// A hash table that keeps the lowest index of each position, in whatever order threads add them.
class PositionTable {
public:
    PositionTable(std::span<const glm::vec3> positions, size_t capacity)
        : positions(positions), slots(std::bit_ceil(capacity + capacity / 2 + 1)) {
        generateInParallel(slots, [](size_t) { return vacant; });
    }

    void prefetch(size_t index) const { __builtin_prefetch(&slots[wrapped(hashOf(keyOf(index)) >> 32)]); }

    // Returns the lowest index that has been added for the same position.
    uint32_t add(uint32_t index) {
        const Key key = keyOf(index);
        const uint64_t tag = hashOf(key) >> 32, entry = tag << 32 | index;
        for (size_t at = wrapped(tag);; at = wrapped(at + 1)) {
            const std::atomic_ref slot(slots[at]);
            uint64_t held = slot.load(std::memory_order_relaxed);
            while (held == vacant || (held >> 32 == tag && keyOf(uint32_t(held)) == key)) {
                if (held <= entry) return uint32_t(held);
                if (slot.compare_exchange_weak(held, entry, std::memory_order_relaxed)) return index;
            }
        }
    }

private:
    using Key = std::pair<uint64_t, uint32_t>;
    static constexpr uint64_t vacant = UINT64_MAX;

    Key keyOf(size_t index) const {
        const auto bits = [&](int axis) {
            const auto all = std::bit_cast<uint32_t>(positions[index][axis]);
            return all << 1 == 0 ? 0 : all;  // zero has two signs
        };
        return {uint64_t(bits(0)) << 32 | bits(1), bits(2)};
    }

    static uint64_t hashOf(Key key) {
        const auto mix = [](uint64_t value) { return (value ^ value >> 32) * 0x9E3779B97F4A7C15; };
        return mix(mix(key.first) + key.second);
    }

    size_t wrapped(size_t place) const { return place & (slots.size() - 1); }

    std::span<const glm::vec3> positions;
    Array<uint64_t> slots;  // an index, below a hash that saves fetching the positions that collide
};

}  // namespace

// Most repeats are near each other, so each stretch is first welded alone, in a table that fits in the cache.
Array<uint32_t> weldPositions(std::span<const glm::vec3> positions) {
    assert(positions.size() <= UINT32_MAX);
    constexpr size_t grain = 1 << 15;
    Array<uint32_t> firsts(positions.size());
    std::atomic<size_t> survivors = 0;
    forRanges(positions.size(), grain, [&](size_t begin, size_t end) {
        PositionTable table(positions, end - begin);
        size_t count = 0;
        for (size_t i = begin; i < end; ++i) {
            firsts[i] = table.add(uint32_t(i));
            count += firsts[i] == i;
        }
        survivors += count;
    });
    if (positions.size() <= grain) return firsts;

    PositionTable table(positions, survivors);
    const auto forEachPrefetched = [&](const auto& visit) {
        forRanges(positions.size(), grain, [&](size_t begin, size_t end) {
            constexpr size_t lead = 32;
            for (size_t i = begin; i < end; ++i) {
                if (i + lead < end && firsts[i + lead] == i + lead) table.prefetch(i + lead);
                visit(uint32_t(i));
            }
        });
    };
    forEachPrefetched([&](uint32_t i) {
        if (firsts[i] == i) table.add(i);
    });
    forEachPrefetched([&](uint32_t i) { firsts[i] = firsts[i] == i ? table.add(i) : firsts[firsts[i]]; });
    return firsts;
}

}  // namespace lanegl::scene
