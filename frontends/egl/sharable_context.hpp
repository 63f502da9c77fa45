#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <optional>

#include <lanegl/es_context.hpp>

namespace lanegl::egl {

// An EsContext that other threads may come to share objects with. Until one does, using it takes no lock and no atomic
// instruction: the user and a would-be sharer each raise a flag and then read the other's, and the sharer alone pays
// for the ordering, with membarrier(2).
class SharableContext {
public:
    // `sharer` may be null. `isSharerBusy` says that it is current in another thread.
    SharableContext(EsAttributes attributes, SharableContext* sharer, bool isSharerBusy);
    ~SharableContext();

private:
    friend class LockedContext;
    void startLocking(bool isBusy);

    std::atomic<bool> isShared, isInUnlockedUse = false;
    std::shared_ptr<std::mutex> groupMutex;
    std::optional<EsContext> gl;
};

// Sole use of a context and its share group, while this lives.
class LockedContext {
public:
    explicit LockedContext(SharableContext& context) : context(context) {
        context.isInUnlockedUse.store(true, std::memory_order_relaxed);
        std::atomic_signal_fence(std::memory_order_seq_cst);
        isLocked = context.isShared.load(std::memory_order_relaxed);
        if (isLocked) [[unlikely]]
            lock(context);
    }
    ~LockedContext() {
        if (isLocked) [[unlikely]]
            context.groupMutex->unlock();
        else
            context.isInUnlockedUse.store(false, std::memory_order_release);
    }
    LockedContext(const LockedContext&) = delete;
    LockedContext& operator=(const LockedContext&) = delete;

    EsContext& operator*() const { return *context.gl; }
    EsContext* operator->() const { return &*context.gl; }

private:
    static void lock(SharableContext& context) noexcept;

    SharableContext& context;
    bool isLocked;
};

}  // namespace lanegl::egl
