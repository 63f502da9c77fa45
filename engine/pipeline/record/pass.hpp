#pragma once

#include <memory>
#include <optional>
#include <unordered_set>
#include <vector>

#include "pipeline/record/accesses.hpp"
#include "pipeline/record/record_memory.hpp"
#include "pipeline/record/records.hpp"

namespace lanegl {

// The commands recorded for one render target. Other threads may read a draw's record at once, but the lists only
// when the pass is complete.
class Pass {
public:
    // Of the work that a queue may hold, in the same units as load().
    static constexpr size_t fullLoad = 1 << 16;

    Pass(const RenderTarget& target, Isa isa, Accesses& accesses, RecordMemory& memory);

    // Freezes the table, and fills in what it says of the pass.
    void recordTextures(TextureTable& textures, Serial oldestPending);
    bool hasRecorded(const TextureTable& textures) const { return textures.recorded.pass == accesses.serial; }

    // Tiles run in any order, so what one command writes to the target another cannot sample in the same pass. Draws
    // that do both, whose result is undefined, may share a pass. These take a bit for each image of the layout.
    bool wouldRace(uint32_t sampled, uint32_t written) const {
        return ((sampled & onlyWritten) | (written & onlySampled) | ((sampled ^ written) & looped)) != 0;
    }
    bool samplesTarget() const { return (onlySampled | looped) != 0; }

    // The state that a draw would have in this pass, or null if it can touch no pixel.
    const DrawState* recordState(const DrawCommand& command);
    // These two come after recordTextures. Null if the draw has no primitive.
    DrawRecord* recordDraw(const DrawCommand& command, const Topology& topology, const DrawState& state);
    // Freezes what the command's shaders read, for shading its primitives at once. The record has no state.
    DrawRecord recordForCapture(const DrawCommand& command, const Topology& topology);

    void recordClear(const ClearCommand& command);
    void recordResolve(Image& from, Attachment to, Rect area);

    // Whether the latest draw had the same target, state and program.
    bool continuesWith(const DrawCommand& command) const { return command.stateSerial == latestSerial; }
    bool isEmpty() const { return draws.empty() && clears.empty() && !resolve; }

    // By its draws, its records or its programs, whichever weigh most.
    size_t load() const {
        constexpr size_t mostRecordedBytes = 14 << 20, mostProgramBytes = 64 << 20;
        // A bound texture is the largest kind of resource, leaving aside what the memory budget counts.
        const size_t recordedBytes = memory.bytesAllocated() - allocatedBefore + clears.size() * sizeof(ClearRecord) +
                                     accesses.objectsKept() * sizeof(BoundTexture);
        return std::max({draws.size(), recordedBytes / (mostRecordedBytes / fullLoad),
                         programBytes / (mostProgramBytes / fullLoad)});
    }

    TargetLayout layout;
    std::vector<const DrawRecord*> draws;
    std::vector<ClearRecord> clears;
    Rect clearedArea{};                    // spans them all
    std::optional<ResolveRecord> resolve;  // the last thing that a pass does

private:
    void useProgram(const DrawCommand& command) {
        if (latestProgram != command.program.get()) keep(command.program);
    }
    void keep(const std::shared_ptr<const Executable>& program);
    const std::byte* copyOf(const std::byte* bytes, size_t size);
    const std::byte* frozenBytes(const BufferStorage* buffer, ByteRange range);
    void recordIndices(const DrawCommand& command, PrimitiveSource& primitives);
    void recordPrimitives(const DrawCommand& command, const Topology& topology, PrimitiveSource& primitives);
    VertexProgram recordInputs(const DrawCommand& command);
    ShaderBindings recordBindings(const DrawCommand& command);
    std::span<const AttributeFeed> recordFeeds(VertexLayout& layout);
    const StreamBytes* recordStreams(const DrawCommand& command);

    Accesses& accesses;
    RecordMemory& memory;
    const size_t allocatedBefore;
    std::unordered_set<const Executable*> programs;
    size_t programBytes = 0;
    const Executable* latestProgram = nullptr;
    const MachineCode* latestCode = nullptr;
    const DrawState* latestState = nullptr;
    uint64_t latestSerial = 0;
    uint32_t onlyWritten = 0, onlySampled = 0, looped = 0;
};

// A bit for each image of the layout that a draw may change.
uint32_t imagesWrittenBy(const DrawState& state, const TargetLayout& layout);

}  // namespace lanegl
