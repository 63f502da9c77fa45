// What happens when the caller, or a transfer, touches a resource that pending work uses. In order of preference: the
// access goes to a new version, it joins the queue, or the caller waits.
#include <algorithm>
#include <cstring>

#include "pipeline/record/depth_compression.hpp"
#include "pipeline/schedule/pass_entry.hpp"
#include "pipeline/schedule/queue.hpp"
#include "pipeline/schedule/renderer.hpp"
#include "pipeline/schedule/transfer_entry.hpp"
#include "platform/float_mode.hpp"

namespace lanegl {
namespace {

using stats::PassEnd;

// Copying this much costs about what it does to end a small pass, and to wait for one.
constexpr size_t bytesForPassEnd = 32 << 10, bytesForWait = 256 << 10;

// What draws may copy after a write. Past that, a new version of the buffer would have been cheaper.
void allowCopies(const BufferStorage& buffer, size_t written) {
    constexpr size_t least = 64 << 10, most = 4 << 20;
    BufferStorage::Streaming& streaming = buffer.streaming;
    streaming.pass = 0;
    streaming.bytesAllowed =
        std::min(std::max(streaming.bytesAllowed, least) + 2 * std::min(written, buffer.size() - written), most);
}

void noteWrite(BufferStorage& buffer, ByteRange range) {
    buffer.indexCache.reset();
    buffer.nonZero = buffer.nonZero.size() == 0 ? range : buffer.nonZero.spanning(range);
    allowCopies(buffer, range.size());
}

// A version with the same bytes, apart from those that are about to be overwritten.
std::shared_ptr<BufferStorage> successor(const BufferStorage& old, ByteRange overwritten,
                                         std::shared_ptr<MemoryBudget> budget) {
    auto copy = std::make_shared<BufferStorage>(old.size(), std::move(budget), Contents::ToBeWritten);
    for (const ByteRange kept : {ByteRange{0, overwritten.begin}, {overwritten.end, old.size()}})
        std::memcpy(copy->data() + kept.begin, old.data() + kept.begin, kept.size());
    stats::count(stats::Counter::BytesCopied, old.size() - overwritten.size());
    copy->nonZero = old.nonZero;
    copy->streaming.isOn = true;
    return copy;
}

}  // namespace

void Renderer::completeUpload(const Image& image) {
    if (!image.deferredUpload) return;
    image.deferredUpload(image);
    image.deferredUpload = nullptr;
}

void Renderer::stopCompressing(const Image& image) {
    DepthCompression* compression = image.compression.get();
    if (!compression || !compression->isOn) return;
    waitFor(image.lastUse(), PassEnd::ImageRead);
    workers().forEach(compression->tiles.size(), [&](size_t tile) {
        const FloatMode mode;
        compression->expandInPlace(tile);
    });
    compression->isOn = compression->depth.hasCompressedTiles = false;
}

void Renderer::needTexels(const Image& image) {
    stopCompressing(image);
    completeUpload(image);
}

void Renderer::adopt(BoundTexture& texture) {
    for (const auto& image : texture.images) {
        if (!DepthCompression::suits(*image)) continue;
        if (!image->compression) image->compression = std::make_shared<DepthCompression>(*image, selectedIsa);
        if (!DepthCompression::canRead(texture.sampler)) stopCompressing(*image);
        if (image->compression->isOn) texture.sampler.compressedDepth = &image->compression->depth;
    }
}

bool Renderer::isPending(const Resource& resource) const { return !queue->isDone(resource.lastUse()); }

bool Renderer::isBeingWritten(const Resource& resource) const { return !queue->isDone(resource.lastWrite); }

bool Renderer::gainsByCopy(const Resource& resource, size_t bytesChanged) const {
    return isPending(resource) && !isBeingWritten(resource) && resource.size() <= bytesForPassEnd + 2 * bytesChanged;
}

void Renderer::beforeReading(const Image& image) {
    waitFor(image.lastWrite, PassEnd::ImageRead);
    needTexels(image);
}

void Renderer::beforeWriting(const Image& image) {
    waitFor(image.lastUse(), PassEnd::ImageWritten);
    needTexels(image);
    image.solidTiles.clear();
}

void Renderer::defer(const Image& image, std::function<void(const Image&)> upload) {
    image.deferredUpload = nullptr;  // or it would run first. No pending work uses an image that has one
    beforeWriting(image);
    image.deferredUpload = std::move(upload);
}

const std::byte* Renderer::readable(const BufferStorage& buffer) {
    if (buffer.lastWrite != 0) waitFor(buffer.lastWrite, PassEnd::Result);
    return buffer.data();
}

uint64_t Renderer::samplesPassed(const SampleCounter& counter) {
    waitFor(counter.lastUse(), PassEnd::Result);
    return counter.passed;
}

std::byte* Renderer::writable(std::shared_ptr<BufferStorage>& storage, ByteRange range, Overwrite overwrite) {
    const ByteRange overwritten = overwrite == Overwrite::Whole ? range : ByteRange();
    const size_t keptBytes = storage->size() - overwritten.size();
    if (keptBytes > 0) readable(*storage);
    if (isBeingWritten(*storage) || (isPending(*storage) && storage->pendingReads.overlaps(range))) {
        storage->streaming.isOn = true;
        if (keptBytes > std::max(bytesForWait, overwritten.size())) {
            waitFor(storage->lastUse(), PassEnd::BufferWritten);
        } else {
            try {
                storage = successor(*storage, overwritten, memoryBudget);
            } catch (const OverBudget&) {
                waitFor(storage->lastUse(), PassEnd::BufferWritten);
            }
        }
    }
    noteWrite(*storage, range);
    return storage->data() + range.begin;
}

void Renderer::orphan(std::shared_ptr<BufferStorage>& storage) {
    if (!isPending(*storage)) return;
    storage = std::make_shared<BufferStorage>(storage->size(), memoryBudget);
    storage->streaming.isOn = true;
}

// Only a read of pixels into a buffer writes one in the queue, and a draw seldom follows at once.
void Renderer::awaitBufferWrites(const DrawCommand& command) {
    for (const VertexStream& stream : command.streams)
        if (stream.buffer) readable(*stream.buffer);
    for (const BufferOffset& block : command.uniformBlocks) readable(*block.buffer);
    if (queue->isDone(latestBufferWrite)) latestBufferWrite = 0;
}

// For transform feedback, which shades vertices during the call.
void Renderer::awaitVertexTextures(const DrawCommand& command) {
    if (!command.program->code().vertexSamplesTextures) return;
    for (const BoundTexture* texture : std::span(command.textures.units).first(command.textures.count)) {
        if (!texture) continue;
        for (const auto& image : texture->images) beforeReading(*image);
        if (texture->buffer) readable(*texture->buffer);
    }
}

void Renderer::runOrQueue(const Image& from, const Resource& to, Tasks tasks) {
    needTexels(from);
    if (!isBeingWritten(from) && !isPending(to)) {
        waitFor(std::max(from.lastWrite, to.lastUse()), PassEnd::Transfer);
        return workers().forEach(tasks.count, tasks.run);
    }
    endPass(PassEnd::Transfer);
    makeRoom();
    auto owned = std::make_unique<TransferEntry>(newSerial(), oldestToTrack(), std::move(tasks));
    Entry& entry = *owned;
    entry.accesses.write(to);
    entry.accesses.read(from);
    queue->push(std::move(owned));
    queue->close(entry, Queue::leastLoad);
    queue->announce();
    stats::count(stats::Counter::QueuedTransfers);
}

void Renderer::transfer(const Image& from, const Image& to, Tasks tasks) {
    needTexels(to);
    runOrQueue(from, to, {tasks.count, [&to, run = std::move(tasks.run)](size_t task) {
                              if (task == 0) to.solidTiles.clear();
                              run(task);
                          }});
}

void Renderer::transfer(const Image& from, BufferStorage& to, ByteRange range, Tasks tasks) {
    noteWrite(to, range);
    runOrQueue(from, to, std::move(tasks));
    latestBufferWrite = std::max(latestBufferWrite, to.lastWrite);
}

IndexRange& Renderer::analyzeIndices(const IndexSource& indices, uint32_t count) {
    const SetupKernels& setup = kernels<SetupKernels>(selectedIsa);
    if (indices.buffer) {
        readable(*indices.buffer);
        return IndexCache::analyze(indices, count, setup, workers());
    }
    if (!ofClientIndices) ofClientIndices = std::make_unique<IndexRange>();
    return *ofClientIndices = scanIndices(indices, count, setup, workers());
}

}  // namespace lanegl
