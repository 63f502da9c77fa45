#include "shader/background_job.hpp"

#include <pthread.h>

#include <cstdlib>

namespace lanegl {
namespace {

// A background compilation must not be under way when exit() destroys the compilers' globals, or when fork() leaves its
// thread behind. So both wait for those that have begun, and call off the rest, which finish() can still do.
class RunningJobs {
public:
    // Returns a ticket for mayBeCalledOff().
    static int start(Workers& workers, std::function<void()> job) {
        static std::once_flag once;
        std::call_once(once, [] {
            std::atexit(settle);
            pthread_atfork(settle, nullptr, [] { running = 0; });
        });
        // exit() destroys its own thread's objects first, even before statics that LLVM has made since atexit().
        thread_local const RunningJobs settlesAtExit;
        const int ticket = epoch;
        workers.inBackground([job = std::move(job), ticket] {
            ++running;
            if (!mayBeCalledOff(ticket)) job();
            --running;
            running.notify_all();
        });
        return ticket;
    }

    static bool mayBeCalledOff(int ticket) { return ticket != epoch; }

private:
    ~RunningJobs() { settle(); }

    static void settle() {
        ++epoch;
        for (int now; (now = running) != 0;) running.wait(now);
    }

    static inline std::atomic<int> running = 0, epoch = 0;
};

}  // namespace

void BackgroundJob::start(const std::shared_ptr<BackgroundJob>& job, Workers& workers) {
    job->hasBackgroundThread = !workers.isAlone();
    job->ticket = RunningJobs::start(workers, [wanted = std::weak_ptr(job)] {
        const auto job = wanted.lock();
        if (!job) return;
        job->attempt();
        if (job->isDone) job->unsaved.reset();
    });
}

void BackgroundJob::workOnce() {
    const std::scoped_lock lock(mutex);
    if (isDone) return;
    work();
    if (!hasBackgroundThread) unsaved.reset();
    isDone.store(true, std::memory_order_release);
}

// Whoever needs the result tries again, and so learns of the failure.
void BackgroundJob::attempt() {
    try {
        finish();
    } catch (...) {
        hasFailed = true;
    }
}

bool BackgroundJob::isReady() {
    if (!hasBackgroundThread || RunningJobs::mayBeCalledOff(ticket)) attempt();  // or a caller could poll for ever
    return isDone || hasFailed;
}

}  // namespace lanegl
