#include "cli/batch/supervisor.hpp"

#include <malloc.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <tbb/global_control.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstring>
#include <fstream>
#include <vector>

#include "cli/batch/stopwatch.hpp"
#include "cli/support/writing.hpp"
#include "formats/files.hpp"
#include "model/error.hpp"

namespace lanegl::cli {
namespace {

constexpr double tickSeconds = 0.02;
constexpr double graceSeconds = 0.5;  // for a task to give up by itself
constexpr double longestGap = 1;      // a longer one means that the whole job was suspended, which is no model's fault
constexpr char gaveUp[] = "\n";

std::string timeoutMessage(const WorkerLimits& limits) {
    return fmt::format("timed out: --timeout is {} seconds", limits.seconds);
}

[[noreturn]] void serve(int socket, const Work& work, const WorkerLimits& limits, int place) noexcept {
    const int threads = std::max((limits.threads + limits.workers - 1 - place) / limits.workers, 1);
    setenv("LANEGL_THREADS", std::to_string(threads).c_str(), 1);
    // The process that reads FBX and the like is not measured with this one.
    setenv("LANEGL_IMPORT_MEMORY_LIMIT", std::to_string(limits.bytes >> 20).c_str(), 1);
    const tbb::global_control share(tbb::global_control::max_allowed_parallelism, threads);
    const rlimit none{0, 0};
    setrlimit(RLIMIT_CORE, &none);  // a thousand bad models would fill the disk
    // Left to itself, malloc comes to keep the pages of the largest textures that the worker has ever had.
    mallopt(M_MMAP_THRESHOLD, 4 << 20);
    mallopt(M_TRIM_THRESHOLD, 16 << 20);

    for (size_t task = 0; recv(socket, &task, sizeof task, MSG_WAITALL) == sizeof task;)
        if (!writeAll(socket, work.perform(task, place).value_or(gaveUp))) break;
    _exit(0);
}

class Worker {
public:
    Worker(const Work& work, const WorkerLimits& limits, int place) {
        int ends[2];
        if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) failTo("start a worker");
        socket = Descriptor(ends[0]);
        const Descriptor farEnd(ends[1]);
        const pid_t supervisor = getpid();
        process = fork();
        if (process < 0) failTo("start a worker");
        if (process > 0) return;
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        if (getppid() != supervisor) _exit(1);
        serve(farEnd.get(), work, limits, place);
    }
    Worker(const Worker&) = delete;
    Worker& operator=(const Worker&) = delete;
    ~Worker() {
        if (process > 0) end();
    }

    // If the worker is gone, receive() will say so.
    void start(size_t next) {
        task = next;
        seconds = measuredAt = 0;
        wasSuspended = false;
        answer.clear();
        send(socket.get(), &task, sizeof task, MSG_NOSIGNAL);
    }

    // Returns false if the worker is gone.
    bool receive() {
        char buffer[16384];
        const ssize_t length = read(socket.get(), buffer, sizeof buffer);
        if (length > 0) answer.append(buffer, length);
        return length > 0;
    }

    // Names the limit that the task has passed, if any. Memory is measured and not left to setrlimit, which would also
    // count the far larger amount that each thread reserves and never touches.
    std::string excess(const WorkerLimits& limits) {
        if (seconds >= limits.seconds + graceSeconds) return timeoutMessage(limits);
        if (seconds - measuredAt < tickSeconds) return "";
        measuredAt = seconds;
        size_t mappedPages = 0, residentPages = 0;
        std::ifstream(fmt::format("/proc/{}/statm", process)) >> mappedPages >> residentPages;
        if (residentPages * getpagesize() <= limits.bytes) return "";
        return fmt::format("out of memory: --max-memory is {}M", limits.bytes >> 20);
    }

    // Returns how it ended. The signal does not change that for a process that is ending already.
    std::string end() {
        int status = 0;
        kill(process, SIGKILL);
        waitpid(std::exchange(process, 0), &status, 0);
        if (WIFEXITED(status)) return fmt::format("the worker exited with status {}", WEXITSTATUS(status));
        if (WTERMSIG(status) == SIGKILL) return "the worker was killed, perhaps because the machine ran out of memory";
        return fmt::format("the worker crashed: {}", strsignal(WTERMSIG(status)));
    }

    Descriptor socket;
    size_t task = 0;
    double seconds = 0;  // spent on the task
    bool wasSuspended = false;
    std::string answer;

private:
    pid_t process = 0;
    double measuredAt = 0;
};

class Supervisor {
public:
    Supervisor(const Work& work, const WorkerLimits& limits) : work(work), limits(limits), workers(limits.workers) {}

    void run() {
        for (int place = 0; place < limits.workers; ++place) assign(place);
        Stopwatch stopwatch;
        while (std::ranges::any_of(workers, [](const auto& worker) { return worker.has_value(); })) {
            const std::vector<pollfd> events = wait();
            const double elapsed = stopwatch.lap();
            for (int place = 0; place < limits.workers; ++place)
                if (workers[place] && attend(workers[place], events[place].revents != 0, elapsed)) assign(place);
            work.onTick();
        }
    }

private:
    void assign(int place) {
        std::optional<Worker>& worker = workers[place];
        if (next == work.tasks) return worker.reset();
        if (!worker) worker.emplace(work, limits, place);
        worker->start(next++);
    }

    std::vector<pollfd> wait() const {
        std::vector<pollfd> events;
        events.reserve(workers.size());
        for (const auto& worker : workers) events.push_back({worker ? worker->socket.get() : -1, POLLIN, 0});
        constexpr int milliseconds = int(1000 * tickSeconds) + 1;
        if (poll(events.data(), events.size(), milliseconds) < 0 && errno != EINTR) failTo("wait for the workers");
        return events;
    }

    // Returns whether the worker's task is over.
    bool attend(std::optional<Worker>& worker, bool hasNews, double elapsed) const {
        worker->seconds += std::min(elapsed, longestGap);
        worker->wasSuspended |= elapsed > longestGap;
        const bool isAlive = !hasNews || worker->receive();
        if (worker->answer.ends_with('\n')) return settle(*worker);
        const std::string excess = isAlive ? worker->excess(limits) : "";
        if (isAlive && excess.empty()) return false;
        const std::string ending = worker->end();
        work.onLoss(worker->task, isAlive ? excess : ending, worker->seconds);
        worker.reset();
        return true;
    }

    bool settle(Worker& worker) const {
        if (worker.answer != gaveUp) {
            work.onAnswer(worker.task, worker.answer);
        } else if (!worker.wasSuspended) {
            work.onLoss(worker.task, timeoutMessage(limits), worker.seconds);
        } else {
            worker.start(worker.task);  // its own clock ran on meanwhile
            return false;
        }
        return true;
    }

    const Work& work;
    const WorkerLimits& limits;
    std::vector<std::optional<Worker>> workers;
    size_t next = 0;
};

}  // namespace

void supervise(const Work& work, const WorkerLimits& limits) { Supervisor(work, limits).run(); }

}  // namespace lanegl::cli
