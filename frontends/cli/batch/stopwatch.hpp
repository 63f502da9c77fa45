#pragma once

#include <chrono>
#include <utility>

namespace lanegl::cli {

class Stopwatch {
public:
    double seconds() const { return std::chrono::duration<double>(Clock::now() - start).count(); }

    // The seconds so far; then it starts again.
    double lap() { return std::exchange(*this, {}).seconds(); }

private:
    using Clock = std::chrono::steady_clock;
    Clock::time_point start = Clock::now();
};

}  // namespace lanegl::cli
