// Query and sync objects. Both stand for pending work, and asking about either starts that work.
#include "gl/draw/queries.hpp"

#include <chrono>

#include "gl/context/context_state.hpp"
#include "gl/draw/calls.hpp"
#include "kernels/desktop_gl.hpp"

namespace lanegl::core {
namespace {

std::shared_ptr<QueryObject>& activeQuery(ContextState& gl, GLenum target) {
    if (target == GL_TIME_ELAPSED_EXT && gl.has(Feature::TimerQuery)) return gl.queries.timer;
    if (!gl.has(Feature::Es3)) failEnum("target", target);
    if (target == GL_TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN) return gl.queries.primitives;
    if (target == GL_PRIMITIVES_GENERATED && gl.has(Feature::Desktop)) return gl.queries.generatedPrimitives;
    if (target == GL_SAMPLES_PASSED && gl.has(Feature::Desktop)) return gl.queries.occlusion;
    requireOneOf("target", target, GL_ANY_SAMPLES_PASSED, GL_ANY_SAMPLES_PASSED_CONSERVATIVE);
    return gl.queries.occlusion;
}

bool isBooleanTarget(GLenum target) {
    return isOneOf(target, GL_ANY_SAMPLES_PASSED, GL_ANY_SAMPLES_PASSED_CONSERVATIVE);
}

bool isTimerTarget(GLenum target) { return isOneOf(target, GL_TIME_ELAPSED_EXT, GL_TIMESTAMP_EXT); }

QueryObject& queryFor(ContextState& gl, QueryHandle handle, GLenum target) {
    QueryObject& query = gl.queries.objects.at(handle);
    if (query.wasBound && query.target != target)
        fail(GL_INVALID_OPERATION, "the query was first used with another target");
    return query;
}

// WebGL 2, sections 3.7.12 and 3.7.14: no result appears before control has returned to the event loop.
bool isHeldBack(const ContextState& gl, uint64_t turn) { return gl.host.hasEventLoop && turn == gl.queries.turn; }

// Signed, since OpenGL ES takes an unsigned answer for 32 bits of a mask.
GLint64 resultOf(ContextState& gl, const QueryObject& query) {
    if (isHeldBack(gl, query.turn)) return 0;
    if (isTimerTarget(query.target)) return query.nanoseconds;
    if (!query.counter) return GLint64(std::min<uint64_t>(query.primitivesWritten, UINT_MAX));
    const uint64_t count = gl.renderer().samplesPassed(*query.counter);
    return isBooleanTarget(query.target) ? count != 0 : GLint64(count);
}

// Nor does an answer change until it has again.
bool isDone(ContextState& gl, Serial serial, uint64_t& turn, GLuint64 nanoseconds = 0) {
    const Fence fence = gl.renderer().fence(serial);
    const bool isDone = fence.wait(Fence::Timeout(isHeldBack(gl, turn) ? 0 : nanoseconds)) && !isHeldBack(gl, turn);
    gl.renderer().collect();
    if (!isDone) turn = gl.queries.turn;
    return isDone;
}

SyncObject& syncNamed(ContextState& gl, SyncHandle handle) {
    if (!gl.follows(rule::objectsAreHandles) && !gl.group->syncs.find(handle))
        fail(GL_INVALID_VALUE, "sync is not a sync object");
    return gl.group->syncs.at(handle);
}

bool trySignal(ContextState& gl, SyncObject& sync, GLuint64 nanoseconds = 0) {
    return sync.isSignaled = sync.isSignaled || isDone(gl, sync.serial, sync.turn, nanoseconds);
}

}  // namespace

// Counted from the first use, so that a double holds it exactly for a hundred days.
int64_t timestamp(ContextState& gl) {
    static const auto origin = std::chrono::steady_clock::now();
    gl.renderer().finish(stats::PassEnd::Result);
    return std::chrono::nanoseconds(std::chrono::steady_clock::now() - origin).count();
}

QueryHandle createQuery(ContextState& gl) {
    gl.require(Feature::Queries);
    return handleOf(gl.queries.objects.create());
}

// In OpenGL ES an active query only loses its name; in WebGL it ends.
void deleteQuery(ContextState& gl, QueryHandle handle) {
    gl.require(Feature::Queries);
    const std::shared_ptr<QueryObject> query = gl.queries.objects.remove(handle);
    for (auto* active : {&gl.queries.occlusion, &gl.queries.primitives, &gl.queries.timer})
        if (gl.follows(rule::deletionEndsQuery) && *active == query) *active = nullptr;
}

bool isQuery(ContextState& gl, QueryHandle query) {
    gl.require(Feature::Queries);
    return gl.queries.objects.isBound(query);
}

void beginQuery(ContextState& gl, GLenum target, QueryHandle handle) {
    gl.require(Feature::Queries);
    std::shared_ptr<QueryObject>& active = activeQuery(gl, target);
    if (active) fail(GL_INVALID_OPERATION, "a query of this kind is already active");
    if (gl.follows(rule::queriesMadeByBeginning)) gl.queries.objects.getOrCreate(handle);
    QueryObject& query = queryFor(gl, handle, target);

    if (&active == &gl.queries.timer) {
        query.nanoseconds = timestamp(gl);
        gl.packet.invalidate();
    }
    if (&active == &gl.queries.occlusion || &active == &gl.queries.generatedPrimitives)
        query.counter = std::make_shared<SampleCounter>();
    query.primitivesWritten = 0;
    query.target = target;
    query.wasBound = true;
    active = gl.queries.objects.get(handle);
}

void endQuery(ContextState& gl, GLenum target) {
    gl.require(Feature::Queries);
    std::shared_ptr<QueryObject>& active = activeQuery(gl, target);
    if (!active || active->target != target) fail(GL_INVALID_OPERATION, "no query is active for the target");
    if (&active == &gl.queries.timer) active->nanoseconds = timestamp(gl) - active->nanoseconds;
    if (active->counter)
        active->serial = gl.queries.latestCounted = std::max(gl.queries.latestCounted, active->counter->lastUse());
    active->turn = gl.queries.turn;
    active = nullptr;
}

void queryCounter(ContextState& gl, QueryHandle handle, GLenum target) {
    gl.require(Feature::TimerQuery);
    QueryObject& query = queryFor(gl, handle, requireOneOf("target", target, GL_TIMESTAMP_EXT));
    query.nanoseconds = timestamp(gl);
    query.turn = gl.queries.turn;
    query.target = target;
    query.wasBound = true;
}

Value getQuery(ContextState& gl, GLenum target, GLenum name) {
    gl.require(Feature::Queries);
    if (isTimerTarget(target) && gl.has(Feature::TimerQuery)) {
        if (name == GL_QUERY_COUNTER_BITS_EXT) return 64;
        if (name == GL_CURRENT_QUERY && target == GL_TIMESTAMP_EXT) return QueryHandle();
    }
    const std::shared_ptr<QueryObject>& active = activeQuery(gl, target);
    if (name == GL_QUERY_COUNTER_BITS && gl.has(Feature::Desktop)) return isBooleanTarget(target) ? 1 : 32;
    requireOneOf("name", name, GL_CURRENT_QUERY);
    return active && active->target == target ? handleOf(active) : nullptr;
}

Value getQueryParameter(ContextState& gl, QueryHandle handle, GLenum name) {
    gl.require(Feature::Queries);
    requireOneOf("name", name, GL_QUERY_RESULT, GL_QUERY_RESULT_AVAILABLE);
    QueryObject& query = gl.queries.objects.at(handle);
    if (!query.wasBound) fail(GL_INVALID_OPERATION, "the query has never begun");
    if (query.target != GL_TIMESTAMP_EXT && activeQuery(gl, query.target).get() == &query)
        fail(GL_INVALID_OPERATION, "the query is still active");
    if (name == GL_QUERY_RESULT_AVAILABLE) return isDone(gl, query.serial, query.turn);
    return resultOf(gl, query);
}

SyncHandle fenceSync(ContextState& gl, GLenum condition, GLbitfield flags) {
    gl.require(Feature::Es3);
    requireOneOf("condition", condition, GL_SYNC_GPU_COMMANDS_COMPLETE);
    if (flags != 0) fail(GL_INVALID_VALUE, "flags must be 0");
    const auto sync = gl.group->syncs.create();
    sync->serial = gl.renderer().latestSerial();
    sync->turn = gl.queries.turn;
    return handleOf(sync);
}

void deleteSync(ContextState& gl, SyncHandle sync) {
    gl.require(Feature::Es3);
    if (sync && !gl.follows(rule::objectsAreHandles)) syncNamed(gl, sync);
    gl.group->syncs.remove(sync);
}

bool isSync(ContextState& gl, SyncHandle sync) {
    gl.require(Feature::Es3);
    return gl.group->syncs.find(sync) != nullptr;
}

OnError<GLenum, GL_WAIT_FAILED> clientWaitSync(ContextState& gl, SyncHandle handle, GLbitfield flags,
                                               GLuint64 timeout) {
    gl.require(Feature::Es3);
    SyncObject& sync = syncNamed(gl, handle);
    if ((flags & ~GL_SYNC_FLUSH_COMMANDS_BIT) != 0)
        fail(GL_INVALID_VALUE, "flags must be 0 or SYNC_FLUSH_COMMANDS_BIT");
    if (gl.follows(rule::boundedClientWait) && timeout > maxClientWaitNanoseconds)
        fail(GL_INVALID_OPERATION, "timeout must not be above MAX_CLIENT_WAIT_TIMEOUT_WEBGL");
    const bool wasSignaled = sync.isSignaled || timeout == 0 || gl.renderer().isDone(sync.serial);
    return !trySignal(gl, sync, timeout) ? GL_TIMEOUT_EXPIRED
           : wasSignaled                 ? GL_ALREADY_SIGNALED
                                         : GL_CONDITION_SATISFIED;
}

// The contexts of a share group have one renderer, which keeps their commands in order.
void waitSync(ContextState& gl, SyncHandle sync, GLbitfield flags, GLint64 timeout) {
    gl.require(Feature::Es3);
    syncNamed(gl, sync);
    if (flags != 0 || timeout != Enumerants::TIMEOUT_IGNORED)
        fail(GL_INVALID_VALUE, "flags must be 0, and timeout TIMEOUT_IGNORED");
}

Value getSyncParameter(ContextState& gl, SyncHandle handle, GLenum name) {
    gl.require(Feature::Es3);
    SyncObject& sync = syncNamed(gl, handle);
    switch (name) {
        case GL_OBJECT_TYPE: return Enumerants::SYNC_FENCE;
        case GL_SYNC_CONDITION: return Enumerants::SYNC_GPU_COMMANDS_COMPLETE;
        case GL_SYNC_FLAGS: return GLbitfield(0);
        case GL_SYNC_STATUS: return trySignal(gl, sync) ? Enumerants::SIGNALED : Enumerants::UNSIGNALED;
        default: failEnum("name", name);
    }
}

}  // namespace lanegl::core
