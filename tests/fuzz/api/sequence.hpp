// Any string of bytes, as a sequence of calls on a context of any dialect.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include <lanegl/webgl.hpp>

#include "support/environment.hpp"

namespace lanegl::test {

struct Transcript {
    std::vector<uint64_t> answers;  // for each step, a hash of all that the context has answered so far
    int draws = 0;                  // that were not refused
    // Whether the answers are all defined: memory and time did not run out, and no draw sampled its own target.
    bool isRepeatable = true;
};

// One must live while sequences play, since OpenGL ES takes its limits from the environment.
class SequenceLimits {
public:
    SequenceLimits();

private:
    const ScopedVariable memory, time;
};

// `afterEachStep` may be empty.
Transcript playSequence(std::span<const uint8_t> bytes, const std::function<void(Context&)>& afterEachStep = {});
// Finishes after every step.
Transcript playWithoutDelay(std::span<const uint8_t> bytes);

}  // namespace lanegl::test
