// Where passes begin and end, and how much may be pending.
#include "pipeline/schedule/renderer.hpp"

#include <algorithm>
#include <atomic>
#include <utility>

#include "pipeline/geometry/feedback.hpp"
#include "pipeline/record/depth_compression.hpp"
#include "pipeline/schedule/pass_entry.hpp"
#include "pipeline/schedule/queue.hpp"

namespace lanegl {
namespace {

using stats::PassEnd;

// This bounds the old versions of buffers and images that pending work keeps.
constexpr size_t mostStorageGrowth = 64 << 20;

}  // namespace

Renderer::Renderer(Isa isa, std::shared_ptr<Workers> workers, std::shared_ptr<MemoryBudget> budget)
    : selectedIsa(isa),
      memoryBudget(std::move(budget)),
      queue(std::make_shared<Queue>(std::move(workers))),
      timeLimits(queue->watchdog) {}

Renderer::~Renderer() = default;

Workers& Renderer::workers() const { return queue->workers(); }

Serial Renderer::newSerial() {
    static std::atomic<Serial> latest = 0;
    return ++latest;
}

// A trace has the dependencies that happened to be met already too.
Serial Renderer::oldestToTrack() const {
    return trace::isOn ? 1 : std::min(queue->oldestPending(), latestSerial() + 1);
}

Serial Renderer::latestSerial() const { return open ? open->serial() : queue->latestClosed(); }

bool Renderer::isDone(Serial serial) const { return queue->isDone(serial); }

void Renderer::collect() {
    queue->retire();
    if (working) working->records.releaseBefore(queue->oldestPending());
    queue->reportFailure();
}

void Renderer::endPass(PassEnd reason) {
    if (!open) return;
    PassEntry& entry = *std::exchange(open, nullptr);
    if (!entry.pass.isEmpty()) stats::countPass(reason);
    flushedPass = reason == PassEnd::Flush ? entry.serial() : 0;
    entry.geometry.publish();
    queue->close(entry, std::max(entry.pass.load(), Queue::leastLoad));
}

void Renderer::waitFor(Serial serial, PassEnd reason) {
    if (queue->isDone(serial) && !trace::isOn) return queue->reportFailure();
    if (open && serial >= open->serial()) endPass(reason);
    queue->workUntilDone(serial);
    collect();
    checkWorkingMemory();
}

void Renderer::finish(PassEnd reason) {
    waitFor(latestSerial(), reason);
    collect();
}

void Renderer::flush() {
    if (workers().runsBackgroundJobs()) endPass(PassEnd::Flush);
    queue->announce();
    collect();
}

Fence Renderer::fence(Serial serial) {
    if (open && serial >= open->serial()) endPass(PassEnd::Result);
    if (serial >= flushedPass) flushedPass = 0;
    Fence fence(queue, serial);
    collect();
    return fence;
}

// Before an entry is added. The older half of a full queue must be done first, and the caller helps with it.
void Renderer::makeRoom() {
    collect();
    if (queue->load() > Pass::fullLoad && queue->size() > 1)
        waitFor((*queue)[(queue->size() - 2) / 2].serial(), PassEnd::Full);
    if (queue->size() > 0 && memoryBudget->inUse() > mostStorage) finish(PassEnd::Memory);
    const size_t most = memoryBudget->inUse() + mostStorageGrowth;
    mostStorage = queue->size() == 0 ? most : std::min(mostStorage, most);
}

// If the process has no room left for what passes have touched, they must run, and it is freed.
void Renderer::checkWorkingMemory() {
    // A little is free, so that small passes need not end after every draw.
    constexpr size_t step = 1 << 20;
    if (!working || cachedMemory.tryToRaiseTo(working->bytes() / step * step)) return;
    endPass(PassEnd::Memory);
    working.reset();
    finish(PassEnd::Memory);
    cachedMemory.release();
}

// A pass that a flush ended may go on while it only waits its turn. Every pass loads and stores its tiles, and a
// program that flushes often would otherwise pay that each time.
void Renderer::resumeFlushedPass(const RenderTarget& target) {
    const Serial serial = std::exchange(flushedPass, 0);
    if (queue->size() == 0 || (*queue)[queue->size() - 1].serial() != serial) return;
    auto& entry = static_cast<PassEntry&>((*queue)[queue->size() - 1]);
    if (entry.memory != working || entry.pass.layout.target != target || !queue->reopen()) return;
    open = &entry;
    stats::count(stats::Counter::PassesResumed);
}

PassEntry& Renderer::passFor(const RenderTarget& target, bool isKnownToMatch) {
    if (flushedPass != 0) resumeFlushedPass(target);
    if (open) {
        if (!isKnownToMatch && open->pass.layout.target != target)
            endPass(PassEnd::TargetChanged);
        else if (open->pass.load() >= Pass::fullLoad)
            endPass(PassEnd::Full);
        else if (memoryBudget->inUse() > mostStorage)
            endPass(PassEnd::Memory);
        else
            return *open;
        queue->announce();
    }
    if (!DepthCompression::of(target))
        for (const Image* image : {target.depth.image, target.stencil.image})
            if (image) stopCompressing(*image);
    makeRoom();
    if (!working) working = std::make_shared<WorkingMemory>(selectedIsa, workers().count(), timeLimits);
    auto entry = std::make_unique<PassEntry>(newSerial(), oldestToTrack(), target, working);
    PassEntry& pushed = *entry;
    queue->push(std::move(entry));
    return *(open = &pushed);
}

void Renderer::recordTextures(TextureTable& textures) {
    if (open->pass.hasRecorded(textures)) return;
    for (const BoundTexture* texture : std::span(textures.units).first(textures.count))
        if (texture && !open->accesses.reads(*texture))
            for (const auto& image : texture->images) completeUpload(*image);
    open->pass.recordTextures(textures, queue->oldestPending());
}

PassEntry& Renderer::passForDraw(const DrawCommand& command) {
    PassEntry& entry = passFor(command.target, open && open->pass.continuesWith(command));
    recordTextures(command.textures);
    return entry;
}

void Renderer::draw(const DrawCommand& command) {
    const bool firstVertexProvokes = command.state.raster.firstVertexProvokes;
    const Topology& topology =
        topologyOf(command.mode, firstVertexProvokes, command.program->interface().geometry.has_value());
    if (command.count < topology.shortestRun || command.instances == 0) return;
    if (latestBufferWrite != 0) awaitBufferWrites(command);
    if (command.capture) {
        awaitVertexTextures(command);
        capturePrimitives(passForDraw(command).pass.recordForCapture(command, topology), firstVertexProvokes,
                          *command.capture, selectedIsa, workers(), timeLimits);
    }

    const DrawState* state = passForDraw(command).pass.recordState(command);
    if (state && open->pass.wouldRace(command.textures.targetImages, imagesWrittenBy(*state, open->pass.layout))) {
        endPass(PassEnd::TargetSampled);
        queue->announce();
        state = passForDraw(command).pass.recordState(command);
    }
    if (DrawRecord* draw = state ? open->pass.recordDraw(command, topology, *state) : nullptr) {
        stats::count(stats::Counter::Draws);
        GeometryStage& geometry = open->geometry;
        if (command.textures.isBeingWritten && state->code.vertexSamplesTextures) geometry.awaitEarlierWork();
        if (geometry.add(*draw, uint32_t(open->pass.draws.size() - 1), working->records)) {
            working->heapBytesExpected = std::max(working->heapBytesExpected, geometry.bytesExpected());
            queue->announce();
        }
    }
    checkWorkingMemory();
}

void Renderer::clear(const ClearCommand& command) {
    if (passFor(command.target).pass.samplesTarget()) {
        endPass(PassEnd::TargetSampled);
        queue->announce();
    }
    passFor(command.target).pass.recordClear(command);
    checkWorkingMemory();
}

void Renderer::resolve(Image& from, Attachment to, Rect area) {
    stopCompressing(*to.image);
    // Tiles resolve as they finish, unless the pass uses the destination or does not reach the whole area.
    if (!open || !open->pass.layout.placesOf(from) || open->accesses.uses(*to.image) ||
        open->pass.layout.target.layers > 1 || open->pass.layout.bounds().intersection(area) != area) {
        endPass(PassEnd::Resolve);
        flushedPass = 0;
        passFor({.width = from.shape.width, .height = from.shape.height, .colors = {{{&from}}}});
    }
    open->pass.recordResolve(from, to, area);
    endPass(PassEnd::Resolve);
    queue->announce();
}

}  // namespace lanegl
