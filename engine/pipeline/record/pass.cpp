#include "pipeline/record/pass.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "pipeline/record/clears.hpp"
#include "platform/float_mode.hpp"
#include "platform/stats.hpp"

namespace lanegl {
namespace {

// A chunk must not have more corners than a full one of triangles, nor may a geometry shader make more primitives of
// it. But it fills a batch: a shader that emits so many vertices is allowed only small ones.
uint8_t chunkBitsFor(const Topology& topology, const ProgramInterface& interface) {
    const uint32_t growth = std::max(mostOutputPrimitives(interface), topology.adjacency == Adjacency::None ? 1u : 2u);
    return uint8_t(std::bit_width(std::max<uint32_t>(chunkPrimitives / growth, batchLanes)) - 1);
}

}  // namespace

uint32_t imagesWrittenBy(const DrawState& state, const TargetLayout& layout) {
    uint32_t images = 0;
    for (const ColorOutput& output : state.colorOutputs()) images |= 1u << output.image;
    if (state.tests.testsDepth && state.tests.writesDepth) images |= 1u << layout.depth;
    if (state.tests.testsStencil) images |= 1u << layout.stencil;
    return images;
}

Pass::Pass(const RenderTarget& target, Isa isa, Accesses& accesses, RecordMemory& memory)
    : layout(target, isa), accesses(accesses), memory(memory), allocatedBefore(memory.bytesAllocated()) {
    memory.beginPass(accesses.serial);
    layout.forEachStorage([&](const Image& image) { accesses.write(image); });
}

void Pass::keep(const std::shared_ptr<const Executable>& program) {
    if (!programs.contains(program.get())) {
        program->code();
        programBytes += program->bytes();
        accesses.keep(program);
        programs.insert(program.get());
    }
    latestProgram = program.get();
    latestCode = &program->code();
}

void Pass::recordTextures(TextureTable& textures, Serial oldestPending) {
    auto* samplers = memory.allocate<const Sampler*>(textures.count);
    textures.targetImages = 0;
    textures.isBeingWritten = false;
    for (size_t unit = 0; unit < textures.count; ++unit) {
        const BoundTexture* texture = textures.units[unit];
        samplers[unit] = texture ? &texture->sampler : nullptr;
        if (!texture) continue;
        if (!accesses.reads(*texture)) {
            texture->targetImages = 0;
            texture->isBeingWritten = false;
            for (const auto& image : texture->images) {
                accesses.readKept(*image);
                if (image->lastWrite == accesses.serial) texture->targetImages |= layout.placesOf(*image);
                texture->isBeingWritten |= image->lastWrite >= oldestPending;
            }
            if (const BufferStorage* buffer = texture->buffer.get()) {
                accesses.read(*buffer, {0, buffer->size()});
                texture->isBeingWritten |= buffer->lastWrite >= oldestPending;
            }
            accesses.read(*texture);
        }
        textures.targetImages |= texture->targetImages;
        textures.isBeingWritten |= texture->isBeingWritten;
    }
    textures.recorded = {accesses.serial, samplers};
}

const std::byte* Pass::copyOf(const std::byte* bytes, size_t size) {
    stats::count(stats::Counter::BytesCopied, size);
    return static_cast<std::byte*>(std::memcpy(memory.allocate<std::byte>(size), bytes, size));
}

// The first of a range of bytes that stay as they are until the pass is done.
[[gnu::always_inline]] inline const std::byte* Pass::frozenBytes(const BufferStorage* buffer, ByteRange range) {
    if (!buffer) return copyOf(reinterpret_cast<const std::byte*>(range.begin), range.size());
    BufferStorage::Streaming& streaming = buffer->streaming;
    if (streaming.isOn) {
        if (streaming.pass == accesses.serial && streaming.range.contains(range))
            return streaming.copy + (range.begin - streaming.range.begin);
        if (range.size() <= streaming.bytesAllowed) {
            streaming = {true, streaming.bytesAllowed - range.size(), accesses.serial, range,
                         copyOf(buffer->data() + range.begin, range.size())};
            return streaming.copy;
        }
    }
    accesses.read(*buffer, range);
    return buffer->data() + range.begin;
}

[[gnu::always_inline]] inline ShaderBindings Pass::recordBindings(const DrawCommand& command) {
    const ProgramInterface& interface = command.program->interface();

    auto* uniforms = memory.allocate<uint32_t>(command.uniforms.size() + latestCode->derivedWords);
    // The std::ranges::copy of GCC 12 goes a word at a time.
    std::copy_n(command.uniforms.data(), command.uniforms.size(), uniforms);

    auto* blocks = memory.allocate<const std::byte*>(command.uniformBlocks.size());
    for (size_t i = 0; i < command.uniformBlocks.size(); ++i) {
        const auto [buffer, offset] = command.uniformBlocks[i];
        blocks[i] = frozenBytes(buffer, {offset, offset + interface.uniformBlocks[i].bytes});
    }

    return {uniforms, blocks, command.textures.recorded.records};
}

std::span<const AttributeFeed> Pass::recordFeeds(VertexLayout& vertexLayout) {
    if (vertexLayout.recorded.pass != accesses.serial) {
        auto* feeds = memory.allocate<AttributeFeed>(vertexLayout.count);
        std::uninitialized_copy_n(vertexLayout.feeds.data(), vertexLayout.count, feeds);
        vertexLayout.recorded = {accesses.serial, feeds};
    }
    return {vertexLayout.recorded.records, vertexLayout.count};
}

const StreamBytes* Pass::recordStreams(const DrawCommand& command) {
    auto* records = memory.allocate<StreamBytes>(command.streams.size());
    const GatheredVertices* gathered = nullptr;
    for (StreamBytes* record = records; const auto& [buffer, offset, read, gatheringStride] : command.streams) {
        if (gatheringStride != 0) {
            if (!gathered)
                gathered =
                    new (memory.allocate<GatheredVertices>()) GatheredVertices(command.indices, command.count, memory);
            const std::span<const std::byte> copy = gathered->copy(read, gatheringStride, memory);
            *record++ = {copy.data(), copy.size(), gathered};
        } else if (buffer && (!buffer->streaming.isOn || read.end > buffer->size() || read.end < read.begin)) {
            accesses.read(*buffer, read);
            *record++ = {buffer->data() + offset, size_t(int64_t(buffer->size()) - offset)};
        } else {
            *record++ = {frozenBytes(buffer, read) - (read.begin - offset), read.end - offset};
        }
    }
    return records;
}

[[gnu::always_inline]] inline VertexProgram Pass::recordInputs(const DrawCommand& command) {
    const ProgramInterface& interface = command.program->interface();
    return {&interface,
            latestCode,
            recordBindings(command),
            recordFeeds(command.layout),
            recordStreams(command),
            interface.readsInstanceId || command.layout.hasDivisor,
            command.baseVertex};
}

void Pass::recordIndices(const DrawCommand& command, PrimitiveSource& primitives) {
    const IndexSource& source = command.indices;
    const std::byte* indices =
        frozenBytes(source.buffer, {source.offset, source.offset + size_t(command.count) * source.bytesPerIndex});
    // What is worked out from a copy points into it, and so cannot be kept with the buffer.
    std::shared_ptr<IndexedPrimitives> ofCopy;
    std::shared_ptr<IndexedPrimitives>& indexed =
        indices == source.first() ? command.indexRange->byTopology[numberOf(*primitives.topology)] : ofCopy;
    if (!indexed)
        indexed = std::make_shared<IndexedPrimitives>(*primitives.topology, indices, source.bytesPerIndex,
                                                      command.count, command.indexRange->restartValue);
    accesses.read(*indexed);
    primitives.count = indexed->count;
    primitives.indexed = indexed.get();
    primitives.indices = indices;
    primitives.bytesPerIndex = source.bytesPerIndex;
    primitives.keepsChunks = indexed->wasDrawn || command.instances > 1;
    if (!indexed->wasDrawn) indexed->wasDrawn = true;  // a write would take the line from threads that read it
}

[[gnu::always_inline]] inline void Pass::recordPrimitives(const DrawCommand& command, const Topology& topology,
                                                          PrimitiveSource& primitives) {
    primitives.topology = &topology;
    if (command.indices.bytesPerIndex > 0) {
        recordIndices(command, primitives);
    } else {
        primitives.count = topology.primitiveCount(command.count);
        primitives.vertices = {command.first, command.count, 0};
    }
    if (topology.adjacency != Adjacency::None || latestCode->geometry.entry)
        primitives.chunkBits = chunkBitsFor(topology, command.program->interface());
}

DrawRecord Pass::recordForCapture(const DrawCommand& command, const Topology& topology) {
    useProgram(command);
    DrawRecord draw = {.program = recordInputs(command), .instances = command.instances};
    recordPrimitives(command, topology, draw.primitives);
    const FloatMode mode;
    draw.program.deriveUniforms();
    return draw;
}

// The record is written in place, a member at a time. Copying a struct that was just built would stall on its stores.
DrawRecord* Pass::recordDraw(const DrawCommand& command, const Topology& topology, const DrawState& state) {
    DrawRecord& draw = *new (memory.allocate<DrawRecord>()) DrawRecord;
    recordPrimitives(command, topology, draw.primitives);
    if (draw.primitives.count == 0) return nullptr;
    if (command.counter) accesses.read(*command.counter);
    draw.program = recordInputs(command);
    draw.state = &state;
    draw.instances = command.instances;
    draw.counter = command.counter;
    draw.derivesUniforms = draw.weight() <= chunkPrimitives;
    if (!draw.derivesUniforms) {
        const FloatMode mode;
        draw.program.deriveUniforms();
    }
    draws.push_back(&draw);
    const uint32_t written = imagesWrittenBy(state, layout), sampled = command.textures.targetImages;
    onlyWritten |= written & ~sampled;
    onlySampled |= sampled & ~written;
    looped |= sampled & written;
    return &draw;
}

const DrawState* Pass::recordState(const DrawCommand& command) {
    if (command.state.raster.discard) return nullptr;
    useProgram(command);
    const PrimitiveKind kind = outputKind(command.program->interface(), command.mode);
    const auto hasSameState = [&] {
        return &latestState->interface == &command.program->interface() && latestState->source == command.state;
    };
    if (!latestState || latestState->setup.assembledKind() != kind || !(continuesWith(command) || hasSameState()))
        latestState = std::construct_at(memory.allocate<DrawState>(), command.state, *command.program, kind, layout);
    latestSerial = command.stateSerial;
    return latestState->setup.clip.isEmpty() ? nullptr : latestState;
}

void Pass::recordClear(const ClearCommand& command) {
    const size_t before = clears.size();
    appendClears(command, layout, uint32_t(draws.size()), clears);
    for (const ClearRecord& clear : std::span(clears).subspan(before)) onlyWritten |= 1u << clear.image;
    if (clears.size() == before) return;
    const Rect area = clears.back().area, all = before == 0 ? area : clearedArea;
    clearedArea = {std::min(all.left, area.left), std::min(all.bottom, area.bottom), std::max(all.right, area.right),
                   std::max(all.top, area.top)};
}

void Pass::recordResolve(Image& from, Attachment to, Rect area) {
    accesses.write(*to.image);
    resolve = {layout.add({&from}), layout.add(to), area};
}

}  // namespace lanegl
