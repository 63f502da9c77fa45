#pragma once

#include "gl/context/context_state.hpp"

namespace lanegl::core {

// Null for name 0. An unused name gets its object now, in a dialect that allows it.
template <class T>
std::shared_ptr<T> objectToBind(const ContextState& gl, NameTable<T>& table, typename T::Handle handle) {
    return gl.follows(rule::generatedNamesOnly) ? table.get(handle) : table.getOrCreate(handle);
}

}  // namespace lanegl::core
