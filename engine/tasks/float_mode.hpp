#pragma once

#include <cstdint>

namespace lanegl {

// While one lives, its thread rounds to nearest, flushes subnormals to zero and traps nothing, whatever the caller of
// the library has set. The caller's mode and flags come back afterwards.
class FloatMode {
public:
    FloatMode();
    ~FloatMode();
    FloatMode(const FloatMode&) = delete;
    FloatMode& operator=(const FloatMode&) = delete;

private:
    uint64_t saved;
};

}  // namespace lanegl
