// Contexts and surfaces, as the EGL driver sees them.
#include <cfloat>
#include <cmath>
#include <stdexcept>
#include <utility>

#include "desktop/desktop_state.hpp"
#include "gl/context/calls.hpp"
#include "legacy/legacy.hpp"
#include "platform/environment.hpp"

namespace lanegl::es {
namespace {

// EGL has no attributes for these, and its programs are usually not the user's to change.
ContextLimits limitsInEnvironment() {
    const auto seconds = [](const char* name) {
        return numberInEnvironment(name, FLT_MIN, INFINITY, "a number of seconds above 0");
    };
    ContextLimits limits;
    if (const auto mebibytes =
            numberInEnvironment<size_t>("LANEGL_MEMORY_LIMIT", 1, SIZE_MAX >> 20, "a whole number of MiB above 0"))
        limits.memoryBytes = *mebibytes << 20;
    limits.shaderSeconds = seconds("LANEGL_SHADER_TIME_LIMIT").value_or(limits.shaderSeconds);
    limits.callSeconds = seconds("LANEGL_DRAW_TIME_LIMIT");
    return limits;
}

std::shared_ptr<EsState> makeState(const Attributes& attributes) {
    auto group = attributes.shareWith ? attributes.shareWith->state->group : makeShareGroup(limitsInEnvironment());
    if (attributes.api == Api::Core) return std::make_shared<desktop::DesktopState>(glCore, group, attributes);
    if (attributes.api == Api::Legacy) return legacy::makeState(group, attributes);
    if (attributes.majorVersion != 2 && attributes.majorVersion != 3)
        throw std::invalid_argument("majorVersion must be 2 or 3");
    return std::make_shared<EsState>(attributes.majorVersion == 2 ? es2 : es3, group);
}

// A layer may be holding draws back until the next call.
std::unique_lock<std::recursive_mutex> lockForFlush(ContextState& gl) {
    std::unique_lock lock(gl.group->mutex);
    if (const auto admit = stateOf(gl).admit) admit(gl, "glFlush");
    return lock;
}

}  // namespace

std::shared_ptr<Surface> makeSurface(const SurfaceShape& shape) {
    return core::makeSurface(shape, std::make_shared<MemoryBudget>());
}

Context::Context(const Attributes& attributes) {
    const DefaultFloatMode mode;
    state = makeState(attributes);
    state->host.onError = attributes.onError;
    state->debug.isEnabled = attributes.isDebug;
    state->inert.isRobust = attributes.isRobust;
    if (attributes.reportsResets) state->inert.resetStrategy = GL_LOSE_CONTEXT_ON_RESET_EXT;
}

Context::~Context() {
    if (!state) return;
    const std::shared_ptr<ShareGroup> group = state->group;
    const std::scoped_lock lock(group->mutex);
    state.reset();
}

void Context::setSurfaces(const std::shared_ptr<Surface>& draw, const std::shared_ptr<Surface>& read) {
    // Another share group may use the old surfaces next, and it knows nothing of this one's pending work.
    finish();
    const std::scoped_lock lock(state->group->mutex);
    RasterState& raster = state->editRender().raster;
    if (draw && !std::exchange(stateOf(*state).hasHadSurface, true))
        raster.viewport = raster.scissor = {0, 0, shapeOf(*draw).width, shapeOf(*draw).height};
    attachSurfaces(*state, draw, read);
}

void Context::flush() {
    const auto lock = lockForFlush(*state);
    Call(*state).run(core::flush);
}

void Context::finish() {
    const auto lock = lockForFlush(*state);
    Call(*state).run(core::finish);
}

void Context::endFrame() {
    const auto lock = lockForFlush(*state);
    Call(*state).run([](ContextState& gl) {
        Renderer& renderer = gl.renderer();
        const Serial previous = std::exchange(stateOf(gl).endOfLastFrame, renderer.latestSerial());
        renderer.fence(renderer.latestSerial());
        renderer.flush();
        renderer.fence(previous).wait();
    });
}

std::function<bool(uint64_t)> Context::fence() {
    const auto lock = lockForFlush(*state);
    const Fence fence =
        Call(*state).run([](ContextState& gl) { return gl.renderer().fence(gl.renderer().latestSerial()); });
    flush();
    return [fence](uint64_t timeout) { return fence.wait(Fence::Timeout(timeout)); };
}

}  // namespace lanegl::es
