// Conditional rendering (OpenGL 3.3, section 2.15).
#include "desktop/parts.hpp"
#include "gl/draw/calls.hpp"

namespace lanegl::desktop {
namespace {

// Every mode waits for the result, so that a picture never depends on how far the threads have come.
void beginConditionalRender(ContextState& gl, QueryHandle handle, GLenum mode) {
    requireOneOf("mode", mode, GL_QUERY_WAIT, GL_QUERY_NO_WAIT, GL_QUERY_BY_REGION_WAIT, GL_QUERY_BY_REGION_NO_WAIT);
    if (gl.queries.condition) fail(GL_INVALID_OPERATION, "conditional rendering has already begun");
    const QueryObject* query = gl.queries.objects.find(handle);
    if (!query) fail(GL_INVALID_VALUE, "id is not the name of a query");
    if (!isOneOf(query->target, GL_SAMPLES_PASSED, GL_ANY_SAMPLES_PASSED, GL_ANY_SAMPLES_PASSED_CONSERVATIVE))
        fail(GL_INVALID_OPERATION, "the query must be one of occlusion");
    gl.queries.condition = core::getQueryParameter(gl, handle, GL_QUERY_RESULT).as<bool>();
}

void endConditionalRender(ContextState& gl) {
    if (!gl.queries.condition) fail(GL_INVALID_OPERATION, "conditional rendering has not begun");
    gl.queries.condition.reset();
}

}  // namespace

std::vector<EntryPoint> queryEntryPoints() {
    return {
        LANEGL_ENTRY(glBeginConditionalRender, beginConditionalRender),
        LANEGL_ENTRY(glEndConditionalRender, endConditionalRender),
    };
}

}  // namespace lanegl::desktop
