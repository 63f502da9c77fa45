#pragma once

#include "model/building.hpp"

namespace lanegl::scene::importer {

// Adds a buffer whose elements are valueAt(index).
template <class ValueAt>
Accessor storeEach(Model& model, size_t count, const ValueAt& valueAt) {
    std::vector<decltype(valueAt(count))> values(count);
    for (size_t i = 0; i < count; ++i) values[i] = valueAt(i);
    return store(model, std::move(values));
}

template <class Element>
std::span<const Element> elementsOf(const Model& model, const Accessor& accessor) {
    return {reinterpret_cast<const Element*>(model.buffers[accessor.buffer].data()), accessor.count};
}

}  // namespace lanegl::scene::importer
