// Transform feedback objects, and what recording asks of a draw.
#include "gl/draw/feedback.hpp"

#include <algorithm>

#include "gl/context/context_state.hpp"
#include "gl/draw/calls.hpp"
#include "gl/programs/programs.hpp"
#include "pipeline/record/last_stage.hpp"

namespace lanegl::core {
namespace {

void requireRecordedMode(const ContextState& gl, GLenum mode) {
    const GLenum begun = gl.feedback.bound->mode;
    const ProgramInterface& interface = gl.packet.binary->interface;
    if (outputKind(interface, mode) != topologies[begun].kind)
        fail(GL_INVALID_OPERATION, interface.geometry ? "the geometry shader" : "mode",
             " must draw the kind of primitive that transform feedback began with");
    if (mode != begun && !gl.follows(rule::feedbackRecordsStrips))
        fail(GL_INVALID_OPERATION, "mode must be the one that transform feedback began with");
}

// The result would be undefined, and a draw relies on what it has found out about its indices.
void requireIndicesApart(const ContextState& gl) {
    const FeedbackObject& feedback = *gl.feedback.bound;
    for (size_t i = 0; i < feedback.binary->feedbackStrides.size(); ++i)
        if (feedback.ranges[i].buffer == gl.vertices.array->indexBuffer)
            fail(GL_INVALID_OPERATION, "transform feedback binding ", i, " is the draw's ELEMENT_ARRAY_BUFFER");
}

size_t primitiveBytes(const FeedbackObject& feedback, size_t binding) {
    return topologies[feedback.mode].corners() * feedback.binary->feedbackStrides[binding];
}

void requireBuffers(const ContextState& gl, const ProgramBinary& binary) {
    const FeedbackObject& feedback = *gl.feedback.bound;
    for (size_t i = 0; i < binary.feedbackStrides.size(); ++i) {
        const std::shared_ptr<BufferObject>& buffer = feedback.ranges[i].buffer;
        if (!buffer) fail(GL_INVALID_OPERATION, "no buffer is bound to transform feedback binding ", i);
        if (buffer->isMapped())
            fail(GL_INVALID_OPERATION, "the buffer at transform feedback binding ", i, " is mapped");
    }
}

// Whether or not the program writes to both.
void requireDistinctBuffers(const FeedbackObject& feedback) {
    for (int i = 0; i < maxFeedbackBuffers; ++i)
        for (int other = 0; other < i; ++other)
            if (feedback.ranges[i].buffer && feedback.ranges[i].buffer == feedback.ranges[other].buffer)
                fail(GL_INVALID_OPERATION, "transform feedback bindings ", other, " and ", i, " have the same buffer");
}

void countActiveUses(const FeedbackObject& feedback, int change) {
    for (const BufferRange& range : feedback.ranges)
        if (range.buffer) range.buffer->activeFeedbacks += change;
}

FeedbackObject& activeFeedback(ContextState& gl) {
    if (!gl.feedback.bound->isActive()) fail(GL_INVALID_OPERATION, "transform feedback is not active");
    return *gl.feedback.bound;
}

}  // namespace

uint64_t mostRecordedPrimitives(const ContextState& gl, GLenum mode, uint32_t count, uint32_t instances) {
    return uint64_t(topologies[mode].primitiveCount(count)) * instances *
           mostOutputPrimitives(gl.packet.binary->interface);
}

void requireRecordable(ContextState& gl, GLenum mode, bool isIndexed, uint64_t primitives) {
    const FeedbackObject& feedback = *gl.feedback.bound;
    if (isIndexed && !gl.follows(rule::feedbackRecordsIndices))
        fail(GL_INVALID_OPERATION, "indices cannot be used while transform feedback is active and not paused");
    if (gl.packet.views > 1) fail(GL_INVALID_OPERATION, "transform feedback cannot record several views");
    if (gl.packet.binary != feedback.binary.get())
        fail(GL_INVALID_OPERATION, "the draw does not use the program that transform feedback began with");
    requireRecordedMode(gl, mode);
    requireBuffers(gl, *feedback.binary);
    if (isIndexed) requireIndicesApart(gl);
    for (size_t i = 0; i < feedback.binary->feedbackStrides.size(); ++i) {
        const BufferRange& range = feedback.ranges[i];
        if (gl.follows(rule::exclusiveFeedbackBuffers)) requireBoundOnlyForFeedback(gl, *range.buffer);
        const uint64_t needed = (feedback.recordedPrimitives + primitives) * primitiveBytes(feedback, i);
        if (needed > range.availableBytes() && gl.follows(rule::feedbackMustFit))
            fail(GL_INVALID_OPERATION, "transform feedback needs ", needed, " bytes at binding ", i, ", but it holds ",
                 range.availableBytes());
    }
}

Capture placesToRecord(ContextState& gl, uint64_t primitives, std::array<std::byte*, maxFeedbackBuffers>& places) {
    const FeedbackObject& feedback = *gl.feedback.bound;
    const size_t buffers = feedback.binary->feedbackStrides.size();
    for (size_t i = 0; i < buffers; ++i) {
        const uint64_t held = feedback.ranges[i].availableBytes() / primitiveBytes(feedback, i);
        primitives = std::min(primitives, held - std::min(held, feedback.recordedPrimitives));
    }
    if (primitives == 0) return {};
    const auto after = [&](size_t i, uint64_t more) {
        return feedback.ranges[i].offset + (feedback.recordedPrimitives + more) * primitiveBytes(feedback, i);
    };
    for (size_t i = 0; i < buffers; ++i)
        gl.renderer().writable(feedback.ranges[i].buffer->storage, {after(i, 0), after(i, primitives)});
    // Only now are the addresses final: two bindings may share a buffer.
    for (size_t i = 0; i < buffers; ++i) places[i] = feedback.ranges[i].buffer->storage->data() + after(i, 0);
    return {std::span(places).first(buffers), primitives};
}

void finishRecording(ContextState& gl, uint64_t primitives) {
    gl.feedback.bound->recordedPrimitives += primitives;
    if (gl.queries.primitives) gl.queries.primitives->primitivesWritten += primitives;
}

FeedbackHandle createTransformFeedback(ContextState& gl) {
    gl.require(Feature::Es3);
    return handleOf(gl.feedback.objects.create());
}

void deleteTransformFeedback(ContextState& gl, FeedbackHandle handle) {
    gl.require(Feature::Es3);
    const FeedbackObject* feedback = gl.feedback.objects.find(handle);
    if (feedback && feedback->isActive()) fail(GL_INVALID_OPERATION, "the transform feedback is active");
    if (feedback == gl.feedback.bound) gl.feedback.bound = &gl.feedback.defaultObject;
    gl.feedback.objects.remove(handle);
}

bool isTransformFeedback(ContextState& gl, FeedbackHandle feedback) {
    gl.require(Feature::Es3);
    return gl.feedback.objects.isBound(feedback);
}

void bindTransformFeedback(ContextState& gl, GLenum target, FeedbackHandle feedback) {
    gl.require(Feature::Es3);
    requireOneOf("target", target, GL_TRANSFORM_FEEDBACK);
    if (gl.feedback.bound->isRecording())
        fail(GL_INVALID_OPERATION, "the bound transform feedback is active and not paused");
    gl.feedback.bound = feedback ? &gl.feedback.objects.at(feedback) : &gl.feedback.defaultObject;
    gl.feedback.bound->wasBound = true;
}

void beginTransformFeedback(ContextState& gl, GLenum primitiveMode) {
    gl.require(Feature::Es3);
    FeedbackObject& feedback = *gl.feedback.bound;
    requireOneOf("primitiveMode", primitiveMode, GL_POINTS, GL_LINES, GL_TRIANGLES);
    if (feedback.isActive()) fail(GL_INVALID_OPERATION, "transform feedback is already active");
    const ProgramBinary& binary = currentBinary(gl);
    if (binary.feedbackStrides.empty()) fail(GL_INVALID_OPERATION, "the program in use records no varyings");
    requireBuffers(gl, binary);
    if (gl.follows(rule::exclusiveFeedbackBuffers)) requireDistinctBuffers(feedback);

    countActiveUses(feedback, 1);
    feedback.binary = gl.program->binary;
    feedback.recording = binary.recording;
    feedback.mode = primitiveMode;
    feedback.recordedPrimitives = 0;
}

void endTransformFeedback(ContextState& gl) {
    gl.require(Feature::Es3);
    FeedbackObject& feedback = activeFeedback(gl);
    countActiveUses(feedback, -1);
    feedback.binary = nullptr;
    feedback.recording = nullptr;
    feedback.isPaused = false;
}

void pauseTransformFeedback(ContextState& gl) {
    gl.require(Feature::Es3);
    FeedbackObject& feedback = activeFeedback(gl);
    if (feedback.isPaused) fail(GL_INVALID_OPERATION, "transform feedback is already paused");
    feedback.isPaused = true;
}

void resumeTransformFeedback(ContextState& gl) {
    gl.require(Feature::Es3);
    FeedbackObject& feedback = activeFeedback(gl);
    if (!feedback.isPaused) fail(GL_INVALID_OPERATION, "transform feedback is not paused");
    if (&currentBinary(gl) != feedback.binary.get())
        fail(GL_INVALID_OPERATION, "the program in use is not the one that transform feedback began with");
    feedback.isPaused = false;
}

}  // namespace lanegl::core
