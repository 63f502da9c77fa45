// The draw calls. All of them come down to drawRanges, which checks the whole call before it draws any part.
#include <algorithm>
#include <bit>

#include "gl/context/context_state.hpp"
#include "gl/draw/calls.hpp"
#include "gl/programs/programs.hpp"
#include "pipeline/record/topology.hpp"
#include "platform/float_mode.hpp"

namespace lanegl::core {
namespace {

// Instances multiply a few bytes of arguments into work without end.
constexpr uint64_t maxVerticesPerCall = uint64_t(1) << 32;

int requireIndexType(const ContextState& gl, GLenum type) {
    if (type == GL_UNSIGNED_BYTE) return 1;
    if (type == GL_UNSIGNED_SHORT) return 2;
    if (type != GL_UNSIGNED_INT) failEnum("type", type);
    if (!gl.has(Feature::ElementIndexUint))
        fail(GL_INVALID_ENUM, "UNSIGNED_INT indices need ", gl.extensions.providerOf(Feature::ElementIndexUint));
    return 4;
}

void requireArguments(const ContextState& gl, GLenum mode, int indexBytes, std::span<const DrawRange> ranges) {
    if (mode > GL_TRIANGLE_FAN && !(isAdjacencyMode(mode) && gl.follows(rule::adjacencyModes))) failEnum("mode", mode);
    uint64_t vertices = 0;
    for (const DrawRange& range : ranges) {
        requireNotNegative("count", range.count);
        requireNotNegative("instanceCount", range.instances);
        if (indexBytes == 0) {
            requireNotNegative("first", range.start);
        } else if (gl.follows(rule::alignedOffsets)) {
            requireNotNegative("offset", range.start);
            if ((range.start & (indexBytes - 1)) != 0)
                fail(GL_INVALID_OPERATION, "offset is ", range.start, ", but must be a multiple of the index size, ",
                     indexBytes);
        }
        vertices += uint64_t(range.count) * uint64_t(range.instances);
        if (vertices > maxVerticesPerCall)
            fail(GL_INVALID_OPERATION, "one call may draw at most ", maxVerticesPerCall,
                 " vertices, instances included");
    }
}

const BufferRange& rangeOfBlock(const ContextState& gl, const ProgramBinary& binary, size_t block) {
    return gl.buffers.uniformRanges[binary.blockBindings[block]];
}

void requireUniformBuffers(const ContextState& gl, const ProgramBinary& binary) {
    for (size_t i = 0; i < binary.blockBindings.size(); ++i) {
        const ActiveUniformBlock& block = binary.interface.uniformBlocks[i];
        const BufferRange& range = rangeOfBlock(gl, binary, i);
        if (range.buffer && range.buffer->isMapped())
            fail(GL_INVALID_OPERATION, "the buffer of uniform block ", block.name, " is mapped");
        if (!gl.follows(rule::boundsCheckedDraws)) continue;
        if (!range.buffer)
            fail(GL_INVALID_OPERATION, "uniform block ", block.name, " has no buffer at binding ",
                 binary.blockBindings[i]);
        if (range.availableBytes() < size_t(block.bytes))
            fail(GL_INVALID_OPERATION, "uniform block ", block.name, " needs ", block.bytes,
                 " bytes, but its binding holds ", range.availableBytes());
        requireNotBoundForFeedback(gl, *range.buffer);
    }
}

// OpenGL ES defines no error for a block that its buffer does not fill, so the rest reads as zeros.
BufferOffset blockSource(ContextState& gl, const BufferRange& range, size_t bytes, TransientStorage& transients) {
    const size_t available = range.buffer ? range.availableBytes() : 0;
    if (available >= bytes && range.buffer) return {range.buffer->storage.get(), size_t(range.offset)};
    transients.push_back(makeStorage(gl, nullptr, bytes));
    if (available > 0)
        std::copy_n(gl.renderer().readable(*range.buffer->storage) + range.offset, available,
                    transients.back()->data());
    return {transients.back().get(), 0};
}

void setBuiltInUniforms(ProgramBinary& binary, const DrawCommand& command, size_t drawId, int view) {
    const RasterState& raster = command.state.raster;
    if (const std::optional<int> word = binary.interface.targetHeightWord)
        binary.uniformWords[*word] = std::bit_cast<uint32_t>(float(command.target.height));
    if (const std::optional<int> word = binary.interface.viewIdWord) binary.uniformWords[*word] = view;
    if (const std::optional<int> word = binary.interface.drawIdWord) binary.uniformWords[*word] = uint32_t(drawId);
    if (const std::optional<int> word = binary.interface.depthRangeWord) {
        const FloatMode mode;
        const std::array range = {raster.depthNear, raster.depthFar, raster.depthFar - raster.depthNear};
        std::ranges::transform(range, &binary.uniformWords[*word],
                               [](float value) { return std::bit_cast<uint32_t>(value); });
    }
}

void requireGeometryInput(const GeometryInterface& geometry, GLenum mode) {
    const uint32_t given = topologies[mode].shortestRun, taken = topologies[geometry.input].shortestRun;
    if (given != taken)
        fail(GL_INVALID_OPERATION, "the primitives of mode have ", given, " vertices, but the geometry shader takes ",
             taken);
}

void requireRecordableRanges(ContextState& gl, GLenum mode, int indexBytes, std::span<const DrawRange> ranges) {
    uint64_t primitives = 0;
    for (const DrawRange& range : ranges) primitives += mostRecordedPrimitives(gl, mode, range.count, range.instances);
    requireRecordable(gl, mode, indexBytes != 0, primitives);
}

void submit(ContextState& gl, const DrawRange& range, int indexBytes, DrawCommand& command) {
    DrawPacket& packet = gl.packet;
    const ProgramBinary& binary = *packet.binary;
    TransientStorage transients;
    for (size_t i = 0; i < command.uniformBlocks.size(); ++i)
        packet.uniformBlocks[i] =
            blockSource(gl, rangeOfBlock(gl, binary, i), binary.interface.uniformBlocks[i].bytes, transients);
    if (gl.vertices.array->input.bind(gl, range, indexBytes, command, packet.streams, transients))
        gl.renderer().draw(command);
}

// While transform feedback records, or a query counts the generated primitives.
void submitAndCapture(ContextState& gl, const DrawRange& range, int indexBytes, DrawCommand command) {
    const bool isRecording = gl.feedback.bound->isRecording();
    // Recording may give a buffer new storage, so it comes before anything that points into storage.
    std::array<std::byte*, maxFeedbackBuffers> places;
    Capture capture;
    if (isRecording)
        capture = placesToRecord(gl, mostRecordedPrimitives(gl, command.mode, range.count, range.instances), places);
    capture.countsAll = gl.queries.generatedPrimitives != nullptr;
    command.capture = &capture;
    submit(gl, range, indexBytes, command);
    if (isRecording) finishRecording(gl, capture.written);
    if (capture.countsAll) gl.queries.generatedPrimitives->counter->passed += capture.generated;
}

void drawView(ContextState& gl, GLenum mode, int indexBytes, std::span<const DrawRange> ranges, int view,
              const RenderTarget& target, uint64_t stateSerial) {
    DrawPacket& packet = gl.packet;
    ProgramBinary& binary = *packet.binary;
    DrawCommand command{
        .target = target,
        .state = gl.render,
        .program = binary.executable,
        .stateSerial = stateSerial,
        .uniforms = binary.uniformWords,
        .uniformBlocks = std::span(packet.uniformBlocks).first(binary.blockBindings.size()),
        .textures = packet.textures,
        .layout = gl.vertices.array->input.layout,
        .mode = mode,
        .counter = gl.queries.occlusion ? gl.queries.occlusion->counter.get() : nullptr,
    };
    for (size_t i = 0; i < ranges.size(); ++i) {
        if (ranges[i].isEmpty()) continue;
        setBuiltInUniforms(binary, command, i, view);
        if (gl.feedback.bound->isRecording() || gl.queries.generatedPrimitives)
            submitAndCapture(gl, ranges[i], indexBytes, command);
        else
            submit(gl, ranges[i], indexBytes, command);
    }
}

// `indexBytes` is 0 for drawArrays and its kin.
void drawRanges(ContextState& gl, GLenum mode, int indexBytes, std::span<const DrawRange> ranges) {
    requireArguments(gl, mode, indexBytes, ranges);
    DrawPacket& packet = gl.packet;
    if (!packet.validate(gl)) return;
    if (const auto& geometry = packet.binary->interface.geometry) requireGeometryInput(*geometry, mode);
    const bool isRecording = gl.feedback.bound->isRecording();
    if (isRecording) requireRecordableRanges(gl, mode, indexBytes, ranges);
    requireUniformBuffers(gl, *packet.binary);
    VertexInput& input = gl.vertices.array->input;
    input.validate(gl, *packet.binary, indexBytes);
    // A lone range is checked as it is bound, which is soon enough unless something has been changed by then.
    if (ranges.size() > 1 || isRecording)
        for (const DrawRange& range : ranges) input.requireInRange(gl, range, indexBytes);
    if (gl.queries.skipsRendering()) return;

    drawView(gl, mode, indexBytes, ranges, 0, *packet.target, packet.stateSerial);
    for (int view = 1; view < packet.views; ++view)
        drawView(gl, mode, indexBytes, ranges, view, viewOf(*packet.target, view), gl.renderer().newStateSerial());
}

void drawOne(ContextState& gl, GLenum mode, int indexBytes, const DrawRange& range) {
    drawRanges(gl, mode, indexBytes, {&range, 1});
}

template <class Start>
std::vector<DrawRange> zip(List<Start> starts, List<GLsizei> counts, std::optional<List<GLsizei>> instances = {}) {
    if (starts.size() != counts.size() || (instances && instances->size() != counts.size()))
        fail(GL_INVALID_OPERATION, "the lists must have the same length");
    std::vector<DrawRange> ranges(counts.size());
    for (size_t i = 0; i < ranges.size(); ++i) ranges[i] = {starts[i], counts[i], instances ? (*instances)[i] : 1};
    return ranges;
}

}  // namespace

void drawArrays(ContextState& gl, GLenum mode, GLint first, GLsizei count) { drawOne(gl, mode, 0, {first, count}); }

void drawArraysInstanced(ContextState& gl, GLenum mode, GLint first, GLsizei count, GLsizei instanceCount) {
    gl.require(Feature::InstancedArrays);
    drawOne(gl, mode, 0, {first, count, instanceCount});
}

void drawElements(ContextState& gl, GLenum mode, GLsizei count, GLenum type, GLintptr offset) {
    drawOne(gl, mode, requireIndexType(gl, type), {offset, count});
}

void drawElementsInstanced(ContextState& gl, GLenum mode, GLsizei count, GLenum type, GLintptr offset,
                           GLsizei instanceCount) {
    gl.require(Feature::InstancedArrays);
    drawOne(gl, mode, requireIndexType(gl, type), {offset, count, instanceCount});
}

// The range is a promise that nothing enforces, so the renderer finds the real one.
void drawRangeElements(ContextState& gl, GLenum mode, GLuint start, GLuint end, GLsizei count, GLenum type,
                       GLintptr offset) {
    gl.require(Feature::Es3);
    if (end < start) fail(GL_INVALID_VALUE, "end is ", end, ", but must not be below start, ", start);
    drawOne(gl, mode, requireIndexType(gl, type), {offset, count});
}

void multiDrawArrays(ContextState& gl, GLenum mode, List<GLint> firsts, List<GLsizei> counts) {
    gl.require(Feature::MultiDraw);
    drawRanges(gl, mode, 0, zip(firsts, counts));
}

void multiDrawArraysInstanced(ContextState& gl, GLenum mode, List<GLint> firsts, List<GLsizei> counts,
                              List<GLsizei> instanceCounts) {
    gl.require(Feature::MultiDraw);
    drawRanges(gl, mode, 0, zip(firsts, counts, instanceCounts));
}

void multiDrawElements(ContextState& gl, GLenum mode, List<GLsizei> counts, GLenum type, List<GLsizei> offsets) {
    gl.require(Feature::MultiDraw);
    drawRanges(gl, mode, requireIndexType(gl, type), zip(offsets, counts));
}

void drawIndexedRanges(ContextState& gl, GLenum mode, GLenum type, std::span<const DrawRange> ranges) {
    drawRanges(gl, mode, requireIndexType(gl, type), ranges);
}

void multiDrawElementsInstanced(ContextState& gl, GLenum mode, List<GLsizei> counts, GLenum type, List<GLsizei> offsets,
                                List<GLsizei> instanceCounts) {
    gl.require(Feature::MultiDraw);
    drawRanges(gl, mode, requireIndexType(gl, type), zip(offsets, counts, instanceCounts));
}

}  // namespace lanegl::core
