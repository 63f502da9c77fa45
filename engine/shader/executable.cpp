#include "shader/executable.hpp"

#include <pthread.h>

#include <atomic>
#include <cstdlib>
#include <mutex>

#include "shader/cache/encoding.hpp"
#include "shader/cache/entry.hpp"
#include "shader/jit/object_code.hpp"
#include "tasks/float_mode.hpp"

namespace lanegl {
namespace {

// A background compilation must not be under way when exit() destroys LLVM's globals, or when fork() leaves its thread
// behind. So both wait for those that have begun, and call off the rest, which code() can still do.
class BackgroundJobs {
public:
    // Returns a ticket for mayBeCalledOff().
    static int start(Workers& workers, std::function<void()> job) {
        static std::once_flag once;
        std::call_once(once, [] {
            std::atexit(settle);
            pthread_atfork(settle, nullptr, [] {
                running = 0;
                isForkedChild = true;
            });
        });
        // exit() destroys its own thread's objects first, even before statics that LLVM has made since atexit().
        thread_local const BackgroundJobs settlesAtExit;
        const int ticket = epoch;
        workers.inBackground([job = std::move(job), ticket] {
            ++running;
            if (!mayBeCalledOff(ticket)) job();
            --running;
            running.notify_all();
        });
        return ticket;
    }

    // oneTBB does not replace the threads that a forked child has lost, so there no job can be counted on.
    static bool mayBeCalledOff(int ticket) { return ticket != epoch || isForkedChild; }

private:
    ~BackgroundJobs() { settle(); }

    static void settle() {
        ++epoch;
        for (int now; (now = running) != 0;) running.wait(now);
    }

    static inline std::atomic<int> running = 0, epoch = 0;
    static inline bool isForkedChild = false;
};

}  // namespace

struct Executable::Compilation {
    std::shared_ptr<const LinkedProgram> program;
    Isa isa;
    bool hasBackgroundThread;
    std::string cacheFolder = cache::chosenFolder();
    int ticket = 0;
    std::once_flag once{};
    std::atomic<bool> isDone = false;
    jit::LoadedCode loaded{};
    std::optional<cache::PendingWrite> unsaved{};  // left to the background job, so that no draw waits for the disk

    jit::ObjectCode findOrGenerate() {
        const cache::Entry entry(cacheFolder, cache::Encoder(cache::Step::GenerateCode, *program, isa).bytes);
        if (const auto answer = entry.read()) return cache::Decoder(*answer).take<jit::ObjectCode>();
        const FloatMode mode;  // for constant folding
        jit::ObjectCode object = jit::compileProgram(*program, isa);
        unsaved.emplace(entry, cache::Encoder(object).bytes);
        if (!hasBackgroundThread) unsaved.reset();
        return object;
    }

    void finish() {
        if (isDone.load(std::memory_order_acquire)) return;
        std::call_once(once, [&] {
            loaded = jit::load(findOrGenerate());
            isDone.store(true, std::memory_order_release);
        });
    }
};

Executable::Executable(std::shared_ptr<const LinkedProgram> linked, Isa isa, Workers& workers)
    : program(std::move(linked)), compilation(new Compilation{program, isa, workers.count() > 1}) {
    compilation->ticket = BackgroundJobs::start(workers, [wanted = std::weak_ptr(compilation)] {
        const auto compilation = wanted.lock();
        if (!compilation) return;
        compilation->finish();
        compilation->unsaved.reset();
    });
}

Executable::~Executable() = default;

bool Executable::isReady() const {
    if (BackgroundJobs::mayBeCalledOff(compilation->ticket)) compilation->finish();  // or a caller could poll for ever
    return compilation->isDone.load(std::memory_order_acquire);
}

const MachineCode& Executable::code() const {
    compilation->finish();
    return compilation->loaded.functions;
}

}  // namespace lanegl
