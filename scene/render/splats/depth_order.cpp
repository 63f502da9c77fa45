// A radix sort, from the lowest digit up. Each task counts its own stretch, so that all can then write at once.
#include "render/splats/depth_order.hpp"

#include <array>

#include "model/parallel.hpp"

namespace lanegl::scene {
namespace {

constexpr int digitBits = 11;
constexpr size_t grain = 1 << 17;

struct Entry {
    uint32_t key, index;
};

// Fills `sorted` with convert(entry), in order of one digit.
template <int digit, class Value, class EntryAt, class Convert>
void sortByDigit(size_t count, EntryAt entryAt, Convert convert, Array<Value>& sorted) {
    const auto digitOf = [](Entry entry) { return entry.key >> digit * digitBits & ((1 << digitBits) - 1); };
    std::vector<std::array<uint32_t, 1 << digitBits>> places((count + grain - 1) / grain);
    forRanges(count, grain, [&](size_t begin, size_t end) {
        auto& counts = places[begin / grain];
        for (size_t i = begin; i < end; ++i) counts[digitOf(entryAt(i))] += uint32_t(entryAt(i).key != 0);
    });
    uint32_t total = 0;
    for (size_t value = 0; value < 1 << digitBits; ++value)
        for (auto& stretch : places) total += std::exchange(stretch[value], total);
    sorted.resize(total);
    forRanges(count, grain, [&](size_t begin, size_t end) {
        auto& next = places[begin / grain];
        for (size_t i = begin; i < end; ++i)
            if (const Entry entry = entryAt(i); entry.key != 0) sorted[next[digitOf(entry)]++] = convert(entry);
    });
}

}  // namespace

Array<uint32_t> orderByKey(std::span<const uint32_t> keys) {
    Array<Entry> first, second;
    Array<uint32_t> order;
    sortByDigit<0>(keys.size(), [&](size_t i) { return Entry{keys[i], uint32_t(i)}; }, std::identity(), first);
    sortByDigit<1>(first.size(), [&](size_t i) { return first[i]; }, std::identity(), second);
    sortByDigit<2>(second.size(), [&](size_t i) { return second[i]; }, [](Entry entry) { return entry.index; }, order);
    return order;
}

}  // namespace lanegl::scene
