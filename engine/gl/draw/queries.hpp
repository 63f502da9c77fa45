#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "gl/context/names.hpp"
#include "pipeline/record/commands.hpp"

namespace lanegl::core {

struct ContextState;

inline constexpr GLint64 maxClientWaitNanoseconds = 1'000'000'000;

struct QueryObject : Object {
    using Handle = QueryHandle;

    GLenum target = GL_NONE;  // from its first beginQuery on
    // Of samples, or of generated primitives. Each use has a new one, as pending draws may add to the old.
    std::shared_ptr<SampleCounter> counter;
    Serial serial = 0;  // of the work that it waits for, which includes that of earlier queries
    uint64_t primitivesWritten = 0;
    int64_t nanoseconds = 0;  // a timer's result, or its start while it is active
    uint64_t turn = 0;        // of the event loop, when it ended or was last found unavailable
};

struct SyncObject : Object {
    using Handle = SyncHandle;

    Serial serial = 0;
    bool isSignaled = false;
    uint64_t turn = 0;  // of the event loop, when it was made or last found unsignaled
};

struct QueryState {
    NameTable<QueryObject> objects{"query"};
    // The active ones. The occlusion targets exclude each other.
    std::shared_ptr<QueryObject> occlusion, primitives, generatedPrimitives, timer;
    uint64_t turn = 0;  // how often the host's event loop has turned
    Serial latestCounted = 0;
    std::optional<bool> condition;  // during conditional rendering

    // Draws, clears and blits ask this once they are validated.
    bool skipsRendering() const { return condition == false; }
};

// The time, once all that is pending has been drawn.
int64_t timestamp(ContextState& gl);

}  // namespace lanegl::core
