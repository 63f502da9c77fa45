#include "egl/sharable_context.hpp"

#include <linux/membarrier.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <chrono>
#include <thread>

#include "egl/error.hpp"

namespace lanegl::egl {
namespace {

// As if every thread of the process had run a memory fence.
bool fenceAllThreads() {
    return syscall(SYS_membarrier, MEMBARRIER_CMD_REGISTER_PRIVATE_EXPEDITED, 0, 0) == 0 &&
           syscall(SYS_membarrier, MEMBARRIER_CMD_PRIVATE_EXPEDITED, 0, 0) == 0;
}

}  // namespace

SharableContext::SharableContext(EsAttributes attributes, SharableContext* sharer, bool isSharerBusy)
    : isShared(sharer != nullptr) {
    std::unique_lock<std::mutex> lock;
    if (sharer) {
        sharer->startLocking(isSharerBusy);
        lock = std::unique_lock(*sharer->groupMutex);
        attributes.shareWith = &*sharer->gl;
    }
    groupMutex = gl.emplace(attributes).mutex();
}

SharableContext::~SharableContext() {
    const std::lock_guard lock(*groupMutex);
    gl.reset();
}

void SharableContext::startLocking(bool isBusy) {
    if (isShared.exchange(true) || !isBusy) return;
    if (!fenceAllThreads()) {
        isShared = false;
        throw Error{EGL_BAD_ACCESS};
    }
    while (isInUnlockedUse.load(std::memory_order_acquire)) std::this_thread::sleep_for(std::chrono::microseconds(50));
}

void LockedContext::lock(SharableContext& context) noexcept {
    context.isInUnlockedUse.store(false, std::memory_order_release);
    context.groupMutex->lock();
}

}  // namespace lanegl::egl
