#pragma once

#include <cstddef>
#include <vector>

namespace lanegl {

// A worker's lists only grow, so that going from one draw to another costs nothing.
template <class T>
T* roomFor(std::vector<T>& list, int count) {
    if (list.size() < size_t(count)) list.resize(count);
    return list.data();
}

}  // namespace lanegl
