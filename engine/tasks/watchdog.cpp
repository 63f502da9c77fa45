#include "tasks/watchdog.hpp"

#include <ctime>

namespace lanegl {
namespace {

// The coarse clock costs a few nanoseconds to read, and lags by up to this much.
constexpr double longestTick = 0.01;

}  // namespace

double Watchdog::now() {
    timespec time;
    clock_gettime(CLOCK_MONOTONIC_COARSE, &time);
    return double(time.tv_sec) + 1e-9 * double(time.tv_nsec);
}

// A batch keeps time by a finer clock, and must not be cut off before this one shows why.
float Watchdog::secondsForBatchBeforeDeadline() const {
    return float(std::min<double>(batchLimit, callEnd - now() + 2 * longestTick));
}

const char* Watchdog::cause() const {
    if (now() < callEnd) return "a shader ran past its time limit, so the draw was abandoned and the context is lost";
    if (callEnd == deadline) return "drawing ran past its deadline, so it was abandoned and the context is lost";
    return "drawing ran past the time limit for one call, so it was abandoned and the context is lost";
}

}  // namespace lanegl
