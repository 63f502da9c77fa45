#pragma once

#include <algorithm>
#include <atomic>
#include <limits>

namespace lanegl {

// The time limits of one renderer, in seconds. Its workers poll it. Once it has fired, they abandon all work for good.
class Watchdog {
public:
    static constexpr double never = std::numeric_limits<double>::infinity();

    void limitBatches(float seconds) { batchLimit = seconds; }
    void limitCalls(double seconds) { callLimit = seconds; }
    void setDeadline(double secondsFromNow) { callEnd = deadline = now() + secondsFromNow; }

    void beginCall() {
        if (callLimit != never) [[unlikely]]
            callEnd = std::min(deadline, now() + callLimit);
    }

    // Whether work must stop. The clock is read only if there is a deadline.
    bool poll() {
        if (callEnd != never && now() >= callEnd) [[unlikely]]
            fire();
        return hasFired();
    }

    // How long a batch of shader invocations that starts now may run. Call fire() if it has not ended by then.
    float secondsForBatch() const { return callEnd == never ? batchLimit : secondsForBatchBeforeDeadline(); }

    void fire() { fired.store(true, std::memory_order_relaxed); }
    bool hasFired() const { return fired.load(std::memory_order_relaxed); }

    // Which limit was passed, as a message. Ask soon after it has fired.
    const char* cause() const;

private:
    static double now();
    float secondsForBatchBeforeDeadline() const;

    float batchLimit = 5;
    double callLimit = never, deadline = never;
    std::atomic<double> callEnd = never;  // idle threads start on a draw while later calls are made
    std::atomic<bool> fired = false;
};

}  // namespace lanegl
