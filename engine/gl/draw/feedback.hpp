#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>

#include "gl/buffers/buffers.hpp"
#include "gl/context/names.hpp"
#include "pipeline/record/commands.hpp"

namespace lanegl::core {

struct ProgramBinary;

struct FeedbackObject : Object {
    using Handle = FeedbackHandle;

    std::array<BufferRange, maxFeedbackBuffers> ranges;

    // From beginTransformFeedback to endTransformFeedback. Holding the binary's `recording` keeps it from being
    // relinked.
    std::shared_ptr<ProgramBinary> binary;
    std::shared_ptr<void> recording;
    bool isPaused = false;
    GLenum mode = GL_POINTS;
    uint64_t recordedPrimitives = 0;

    bool isActive() const { return binary != nullptr; }
    bool isRecording() const { return isActive() && !isPaused; }
    bool binds(const BufferObject& buffer) const {
        for (const BufferRange& range : ranges)
            if (range.buffer.get() == &buffer) return true;
        return false;
    }
};

struct FeedbackState {
    NameTable<FeedbackObject> objects{"transform feedback"};
    FeedbackObject defaultObject;
    FeedbackObject* bound = &defaultObject;  // deleting an object unbinds it
};

// These are for while feedback records.

// The most primitives that a draw can add: as many as it does, unless it restarts or has a geometry shader.
uint64_t mostRecordedPrimitives(const ContextState& gl, GLenum mode, uint32_t count, uint32_t instances);

// INVALID_OPERATION unless a draw in this mode, with or without indices, may try to add that many primitives.
void requireRecordable(ContextState& gl, GLenum mode, bool isIndexed, uint64_t primitives);

// Where up to that many go, with the addresses in `places`. This may give the buffers new storage.
Capture placesToRecord(ContextState& gl, uint64_t primitives, std::array<std::byte*, maxFeedbackBuffers>& places);

// Moves past the primitives that a draw has written.
void finishRecording(ContextState& gl, uint64_t primitives);

}  // namespace lanegl::core
