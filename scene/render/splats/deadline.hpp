#pragma once

#include <chrono>

#include "model/error.hpp"

namespace lanegl::scene {

// The time limit, for drawing that the context does not watch.
class Deadline {
public:
    explicit Deadline(double secondsFromNow) : seconds(secondsFromNow) {}

    void check() const {
        if (std::chrono::duration<double>(Clock::now() - start).count() > seconds)
            throw Error("drawing ran past its deadline, so it was abandoned");
    }

private:
    using Clock = std::chrono::steady_clock;

    Clock::time_point start = Clock::now();
    double seconds;
};

}  // namespace lanegl::scene
