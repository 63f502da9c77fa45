// How compiled loops find out that they have run too long.
#pragma once

#include <chrono>

namespace lanegl::jit {

// Back edges taken between two looks at the clock.
inline constexpr int iterationsPerPoll = 4096;
inline constexpr const char* watchdogSymbol = "lanegl_is_overdue";

// `started` is zero at first, so that only a batch that gets this far pays for the clock.
inline bool isOverdue(double& started, float seconds) {
    const double now = std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
    if (started == 0) started = now;
    return now - started > seconds;
}

}  // namespace lanegl::jit
