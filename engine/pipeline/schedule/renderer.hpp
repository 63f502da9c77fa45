#pragma once

#include <functional>
#include <memory>
#include <span>

#include "pipeline/record/commands.hpp"
#include "pipeline/schedule/fence.hpp"
#include "platform/stats.hpp"
#include "platform/watchdog.hpp"
#include "platform/workers.hpp"

namespace lanegl {

class Entry;
class PassEntry;
class Queue;
struct WorkingMemory;

// Work that is cut into tasks, which may run in any order and on any threads.
struct Tasks {
    size_t count;
    std::function<void(size_t task)> run;
};

// Records the commands of one share group into passes, and hands them to its queue. Used by one thread at a time. Any
// call may throw std::bad_alloc, also for a pass that has failed since the last.
class Renderer {
public:
    Renderer(Isa isa, std::shared_ptr<Workers> workers, std::shared_ptr<MemoryBudget> budget);
    ~Renderer();

    Isa isa() const { return selectedIsa; }
    Workers& workers() const;
    const std::shared_ptr<MemoryBudget>& budget() const { return memoryBudget; }
    Watchdog& watchdog() const { return timeLimits; }
    // What it keeps from one pass to the next, since fresh pages are slow.
    size_t cachedBytes() const { return cachedMemory.size(); }
    uint64_t newStateSerial() { return ++stateSerials; }

    // The command's capture is done before this returns; pixels are drawn later.
    void draw(const DrawCommand& command);
    void clear(const ClearCommand& command);
    // Writes `area` of a multisampled image to the same place in a single-sampled one of the same format. Colours are
    // averaged; depth, stencil and integers take the first sample.
    void resolve(Image& from, Attachment to, Rect area);

    // Has background threads start on all that is recorded.
    void flush();
    void finish(stats::PassEnd reason = stats::PassEnd::Finish);
    // It stands for all that is recorded, and perhaps for more of the same pass.
    Serial latestSerial() const;
    bool isDone(Serial serial) const;
    // Lets the work up to a serial start.
    Fence fence(Serial serial);
    // Throws what that work has left to report, and frees what it held.
    void collect();

    // Hazards, which hazards.cpp decides.

    // Whether pending work uses it. If so, replacing it whole is cheaper than waiting.
    bool isPending(const Resource& resource) const;
    bool isBeingWritten(const Resource& resource) const;
    // Whether a change to part of a resource should go to a copy, rather than follow the work that reads it.
    bool gainsByCopy(const Resource& resource, size_t bytesChanged) const;

    // Wait for the work that stands in the way of the caller's touching a resource.
    void beforeReading(const Image& image);
    void beforeWriting(const Image& image);
    const std::byte* readable(const BufferStorage& buffer);
    uint64_t samplesPassed(const SampleCounter& counter);

    enum class Overwrite { Part, Whole };  // of the range
    // The bytes to write for a change to a buffer. Pending draws keep seeing the old contents, so `storage` may be
    // replaced by a new version.
    std::byte* writable(std::shared_ptr<BufferStorage>& storage, ByteRange range,
                        Overwrite overwrite = Overwrite::Part);
    // For a buffer whose contents no longer matter. Pending draws keep them, and `storage` is then a version of zeros.
    void orphan(std::shared_ptr<BufferStorage>& storage);

    // Runs the tasks now, or queues them if pending work stands in the way. They must then own all else that they use.
    void transfer(const Image& from, const Image& to, Tasks tasks);
    void transfer(const Image& from, BufferStorage& to, ByteRange range, Tasks tasks);
    // For a texture whose levels are set, before its first draw: lets the sampler read its images, whatever their form.
    void adopt(BoundTexture& texture);
    // Has `upload` write every texel when the image is first used.
    void defer(const Image& image, std::function<void(const Image&)> upload);

    // What is known of `count` indices. It is cached with their buffer, and valid until the next call.
    IndexRange& analyzeIndices(const IndexSource& indices, uint32_t count);

private:
    static void completeUpload(const Image& image);
    void stopCompressing(const Image& image);
    void needTexels(const Image& image);

    PassEntry& passFor(const RenderTarget& target, bool isKnownToMatch = false);
    void resumeFlushedPass(const RenderTarget& target);
    PassEntry& passForDraw(const DrawCommand& command);
    void recordTextures(TextureTable& textures);
    void endPass(stats::PassEnd reason);
    void makeRoom();
    void checkWorkingMemory();
    Serial newSerial();
    Serial oldestToTrack() const;

    void waitFor(Serial serial, stats::PassEnd reason);
    void awaitBufferWrites(const DrawCommand& command);
    void awaitVertexTextures(const DrawCommand& command);
    void runOrQueue(const Image& from, const Resource& to, Tasks tasks);

    const Isa selectedIsa;
    const std::shared_ptr<MemoryBudget> memoryBudget;
    const std::shared_ptr<Queue> queue;
    Watchdog& timeLimits;
    uint64_t stateSerials = 0;

    std::shared_ptr<WorkingMemory> working;
    Reservation cachedMemory{MemoryBudget::ofCaches()};
    PassEntry* open = nullptr;  // the queue owns it
    Serial flushedPass = 0;
    size_t mostStorage = 0;  // until the queue is next empty
    Serial latestBufferWrite = 0;
    std::unique_ptr<IndexRange> ofClientIndices;
};

}  // namespace lanegl
