// Query and sync objects. Both stand for pending work, and asking about either gets that work done.
#include "webgl/queries.hpp"

#include <chrono>

#include "webgl/context_state.hpp"

namespace lanegl {
namespace {

std::shared_ptr<QueryObject>& activeQuery(ContextState& gl, GLenum target) {
    if (target == GL_TIME_ELAPSED_EXT && gl.has(Feature::TimerQuery)) return gl.queries.timer;
    if (!gl.has(Feature::Es3)) failEnum("target", target);
    if (target == GL_TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN) return gl.queries.primitives;
    requireOneOf("target", target, GL_ANY_SAMPLES_PASSED, GL_ANY_SAMPLES_PASSED_CONSERVATIVE);
    return gl.queries.occlusion;
}

bool isTimerTarget(GLenum target) { return isOneOf(target, GL_TIME_ELAPSED_EXT, GL_TIMESTAMP_EXT); }

QueryObject& queryFor(ContextState& gl, WebGLQuery handle, GLenum target) {
    QueryObject& query = gl.queries.objects.at(handle);
    if (query.wasBound && query.target != target)
        fail(GL_INVALID_OPERATION, "the query was first used with another target");
    return query;
}

// WebGL 2, sections 3.7.12 and 3.7.14: no result appears before control has returned to the event loop.
bool isHeldBack(const ContextState& gl, uint64_t turn) { return gl.attributes.hasEventLoop && turn == gl.queries.turn; }

GLuint64 resultOf(ContextState& gl, const QueryObject& query) {
    if (isHeldBack(gl, query.turn)) return 0;
    if (isTimerTarget(query.target)) return query.nanoseconds;
    if (!query.counter) return std::min<uint64_t>(query.primitivesWritten, UINT_MAX);
    if (gl.renderer().isPending(*query.counter)) gl.renderer().finish();
    return query.counter->passed != 0;
}

SyncObject& syncNamed(ContextState& gl, WebGLSync handle) {
    if (!gl.dialect.isWebGl && !gl.group->syncs.find(handle)) fail(GL_INVALID_VALUE, "sync is not a sync object");
    return gl.group->syncs.at(handle);
}

bool trySignal(ContextState& gl, SyncObject& sync) {
    if (isHeldBack(gl, sync.turn)) return false;
    if (!sync.isSignaled) gl.renderer().finish();
    sync.isSignaled = true;
    return true;
}

}  // namespace

// Counted from the first use, so that a double holds it exactly for a hundred days.
int64_t timestamp(ContextState& gl) {
    static const auto origin = std::chrono::steady_clock::now();
    gl.renderer().finish();
    return std::chrono::nanoseconds(std::chrono::steady_clock::now() - origin).count();
}

void Context::turnEventLoop() { ++state->queries.turn; }

WebGLQuery Context::createQuery() {
    return state->run(Feature::Queries, [](ContextState& gl) { return handleOf(gl.queries.objects.create()); });
}

// In OpenGL ES an active query only loses its name; in WebGL it ends.
void Context::deleteQuery(WebGLQuery handle) {
    state->run(Feature::Queries, [&](ContextState& gl) {
        const std::shared_ptr<QueryObject> query = gl.queries.objects.remove(handle);
        for (auto* active : {&gl.queries.occlusion, &gl.queries.primitives, &gl.queries.timer})
            if (gl.dialect.isWebGl && *active == query) *active = nullptr;
    });
}

bool Context::isQuery(WebGLQuery query) {
    return state->run(Feature::Queries, [&](ContextState& gl) { return gl.queries.objects.isBound(query); });
}

void Context::beginQuery(GLenum target, WebGLQuery handle) {
    state->run(Feature::Queries, [&](ContextState& gl) {
        std::shared_ptr<QueryObject>& active = activeQuery(gl, target);
        if (active) fail(GL_INVALID_OPERATION, "a query of this kind is already active");
        QueryObject& query = queryFor(gl, handle, target);

        if (&active == &gl.queries.timer) query.nanoseconds = timestamp(gl);
        if (&active == &gl.queries.occlusion) query.counter = std::make_shared<SampleCounter>();
        query.primitivesWritten = 0;
        query.target = target;
        query.wasBound = true;
        active = gl.queries.objects.get(handle);
    });
}

void Context::endQuery(GLenum target) {
    state->run(Feature::Queries, [&](ContextState& gl) {
        std::shared_ptr<QueryObject>& active = activeQuery(gl, target);
        if (!active || active->target != target) fail(GL_INVALID_OPERATION, "no query is active for the target");
        if (&active == &gl.queries.timer) active->nanoseconds = timestamp(gl) - active->nanoseconds;
        active->turn = gl.queries.turn;
        active = nullptr;
    });
}

void Context::queryCounter(WebGLQuery handle, GLenum target) {
    state->run(Feature::TimerQuery, [&](ContextState& gl) {
        QueryObject& query = queryFor(gl, handle, requireOneOf("target", target, GL_TIMESTAMP_EXT));
        query.nanoseconds = timestamp(gl);
        query.turn = gl.queries.turn;
        query.target = target;
        query.wasBound = true;
    });
}

Value Context::getQuery(GLenum target, GLenum name) {
    return state->run(Feature::Queries, [&](ContextState& gl) -> Value {
        if (isTimerTarget(target) && gl.has(Feature::TimerQuery)) {
            if (name == GL_QUERY_COUNTER_BITS_EXT) return 64;
            if (name == GL_CURRENT_QUERY && target == GL_TIMESTAMP_EXT) return WebGLQuery();
        }
        const std::shared_ptr<QueryObject>& active = activeQuery(gl, target);
        requireOneOf("name", name, GL_CURRENT_QUERY);
        return active && active->target == target ? handleOf(active) : nullptr;
    });
}

Value Context::getQueryParameter(WebGLQuery handle, GLenum name) {
    return state->run(Feature::Queries, [&](ContextState& gl) -> Value {
        requireOneOf("name", name, GL_QUERY_RESULT, GL_QUERY_RESULT_AVAILABLE);
        const QueryObject& query = gl.queries.objects.at(handle);
        if (!query.wasBound) fail(GL_INVALID_OPERATION, "the query has never begun");
        if (query.target != GL_TIMESTAMP_EXT && activeQuery(gl, query.target).get() == &query)
            fail(GL_INVALID_OPERATION, "the query is still active");
        if (name == GL_QUERY_RESULT_AVAILABLE) return !isHeldBack(gl, query.turn);
        return resultOf(gl, query);
    });
}

WebGLSync Context::fenceSync(GLenum condition, GLbitfield flags) {
    return state->run(Feature::Es3, [&](ContextState& gl) {
        requireOneOf("condition", condition, GL_SYNC_GPU_COMMANDS_COMPLETE);
        if (flags != 0) fail(GL_INVALID_VALUE, "flags must be 0");
        const auto sync = gl.group->syncs.create();
        sync->turn = gl.queries.turn;
        return handleOf(sync);
    });
}

void Context::deleteSync(WebGLSync sync) {
    state->run(Feature::Es3, [&](ContextState& gl) {
        if (sync && !gl.dialect.isWebGl) syncNamed(gl, sync);
        gl.group->syncs.remove(sync);
    });
}

bool Context::isSync(WebGLSync sync) {
    return state->run(Feature::Es3, [&](ContextState& gl) { return gl.group->syncs.find(sync) != nullptr; });
}

GLenum Context::clientWaitSync(WebGLSync handle, GLbitfield flags, GLuint64 timeout) {
    const auto wait = [&](ContextState& gl) -> std::optional<GLenum> {
        SyncObject& sync = syncNamed(gl, handle);
        if ((flags & ~GL_SYNC_FLUSH_COMMANDS_BIT) != 0)
            fail(GL_INVALID_VALUE, "flags must be 0 or SYNC_FLUSH_COMMANDS_BIT");
        if (gl.dialect.isWebGl && timeout > maxClientWaitNanoseconds)
            fail(GL_INVALID_OPERATION, "timeout must not be above MAX_CLIENT_WAIT_TIMEOUT_WEBGL");
        return trySignal(gl, sync) ? GL_ALREADY_SIGNALED : GL_TIMEOUT_EXPIRED;
    };
    return state->run(Feature::Es3, wait).value_or(GL_WAIT_FAILED);
}

// The contexts of a share group have one renderer, which keeps their commands in order.
void Context::waitSync(WebGLSync sync, GLbitfield flags, GLint64 timeout) {
    state->run(Feature::Es3, [&](ContextState& gl) {
        syncNamed(gl, sync);
        if (flags != 0 || timeout != TIMEOUT_IGNORED)
            fail(GL_INVALID_VALUE, "flags must be 0, and timeout TIMEOUT_IGNORED");
    });
}

Value Context::getSyncParameter(WebGLSync handle, GLenum name) {
    return state->run(Feature::Es3, [&](ContextState& gl) -> Value {
        SyncObject& sync = syncNamed(gl, handle);
        switch (name) {
            case GL_OBJECT_TYPE: return SYNC_FENCE;
            case GL_SYNC_CONDITION: return SYNC_GPU_COMMANDS_COMPLETE;
            case GL_SYNC_FLAGS: return GLbitfield(0);
            case GL_SYNC_STATUS: return trySignal(gl, sync) ? SIGNALED : UNSIGNALED;
            default: failEnum("name", name);
        }
    });
}

}  // namespace lanegl
