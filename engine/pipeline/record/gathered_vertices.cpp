#include "pipeline/record/gathered_vertices.hpp"

#include <bit>
#include <cstring>

#include "platform/stats.hpp"

namespace lanegl {

GatheredVertices::GatheredVertices(const IndexSource& indices, uint32_t count, RecordMemory& memory)
    : shift(std::countl_zero(2 * count - 1)), vertices(memory.allocate<uint32_t>(count)) {
    const size_t entries = size_t(1) << (32 - shift);
    table = memory.allocate<Entry>(entries);
    std::uninitialized_fill_n(table, entries, Entry());
    const std::optional<uint32_t> restartValue = indices.restartValue();
    for (size_t i = 0; i < count; ++i) {
        uint32_t vertex = 0;
        std::memcpy(&vertex, indices.first() + i * indices.bytesPerIndex, indices.bytesPerIndex);
        if (vertex == restartValue) continue;
        Entry& entry = entryFor(vertex);
        if (entry.slotPlusOne != 0) continue;
        vertices[slots] = vertex;
        entry = {vertex, ++slots};
    }
}

std::span<const std::byte> GatheredVertices::copy(ByteRange element, uint32_t stride, RecordMemory& memory) const {
    const size_t bytes = size_t(slots - 1) * stride + element.size();
    auto* copied = memory.allocate<std::byte>(bytes);
    for (size_t slot = 0; slot < slots; ++slot)
        std::memcpy(copied + slot * stride,
                    reinterpret_cast<const void*>(element.begin + size_t(vertices[slot]) * stride), element.size());
    stats::count(stats::Counter::BytesCopied, bytes);
    return {copied, bytes};
}

}  // namespace lanegl
