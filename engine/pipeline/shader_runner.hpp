#pragma once

#include <atomic>
#include <vector>

#include "shader/invocation.hpp"

namespace lanegl {

// Shared by all of a renderer's workers.
struct Watchdog {
    float timeLimit = 5;  // seconds
    std::atomic<bool> hasFired = false;
};

// One worker's means to call compiled shaders.
class ShaderRunner {
public:
    explicit ShaderRunner(Watchdog& watchdog) : watchdog(watchdog) {}

    // False if the outputs are not to be used, because this batch or an earlier one took too long.
    bool run(const MachineCode& code, ShaderFunction function, const ShaderBindings& bindings, const Row* inputs,
             Row* outputs, int count) {
        if (watchdog.hasFired.load(std::memory_order_relaxed)) return false;
        if (code.scratchBytes > scratch.size() * sizeof(Row))
            scratch.resize(divideRoundingUp(code.scratchBytes, sizeof(Row)));
        if (function(
                {bindings, inputs, outputs, reinterpret_cast<std::byte*>(scratch.data()), count, watchdog.timeLimit}))
            return true;
        watchdog.hasFired = true;
        return false;
    }

private:
    Watchdog& watchdog;
    std::vector<Row> scratch;
};

}  // namespace lanegl
