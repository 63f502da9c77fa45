#include "tasks/workers.hpp"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

#include <algorithm>
#include <atomic>
#include <charconv>
#include <cstdlib>
#include <map>
#include <mutex>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

#include "tasks/float_mode.hpp"

namespace lanegl {
namespace {

constexpr int maxThreads = 1024;

int requestedThreads() {
    const char* variable = std::getenv("LANEGL_THREADS");
    if (!variable || !*variable) return tbb::info::default_concurrency();
    const std::string_view text = variable;
    int count = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), count);
    if (error != std::errc() || end != text.end() || count < 1 || count > maxThreads)
        throw std::runtime_error("LANEGL_THREADS is '" + std::string(text) + "', but must be a number from 1 to " +
                                 std::to_string(maxThreads));
    return count;
}

}  // namespace

struct Workers::Arena {
    std::optional<tbb::global_control> raisedLimit;  // oneTBB otherwise starts no more threads than there are cores
    tbb::task_arena tasks;
    tbb::task_group background;
};

std::shared_ptr<Workers> Workers::shared() {
    static std::mutex mutex;
    static std::map<int, std::weak_ptr<Workers>> byCount;
    const int count = requestedThreads();
    const std::scoped_lock lock(mutex);
    std::shared_ptr<Workers> workers = byCount[count].lock();
    if (!workers) byCount[count] = workers = std::make_shared<Workers>(count);
    return workers;
}

Workers::Workers(int count) : threads(count), arena(std::make_unique<Arena>()) {
    if (count > tbb::info::default_concurrency())
        arena->raisedLimit.emplace(tbb::global_control::max_allowed_parallelism, count);
    arena->tasks.initialize(count);
}

Workers::~Workers() {
    arena->background.cancel();
    arena->tasks.execute([&] { arena->background.wait(); });
}

void Workers::forEach(size_t items, const std::function<void(size_t, int)>& body) {
    std::atomic<size_t> next = 0;
    const auto work = [&](int worker) {
        const FloatMode mode;
        for (size_t item; (item = next.fetch_add(1, std::memory_order_relaxed)) < items;) body(item, worker);
    };
    const int wanted = int(std::min<size_t>(items, threads));
    if (wanted <= 1) return work(0);

    arena->tasks.execute([&] {
        // Isolation keeps this thread from picking up a long background job while it waits.
        tbb::this_task_arena::isolate([&] {
            tbb::task_group group;
            for (int worker = 1; worker < wanted; ++worker) group.run([&work, worker] { work(worker); });
            group.run_and_wait([&] { work(0); });
        });
    });
}

void Workers::forRanges(size_t items, size_t grain, const std::function<void(size_t, size_t)>& body) {
    forEach((items + grain - 1) / grain,
            [&](size_t range, int) { body(range * grain, std::min(items, (range + 1) * grain)); });
}

void Workers::inBackground(std::function<void()> job) {
    if (threads == 1) return;
    arena->tasks.execute([&] {
        arena->background.run([job = std::move(job)] {
            const FloatMode mode;
            job();
        });
    });
}

}  // namespace lanegl
