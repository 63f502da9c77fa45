// A context's life: making it, its drawing buffer, errors, loss and extensions.
#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <utility>

#include "webgl/context_state.hpp"

namespace lanegl {
namespace {

constexpr bool isDrawingBufferSize(int width, int height) {
    return std::min(width, height) >= 0 && std::max(width, height) <= maxImageSize;
}

// Like a canvas, a drawing buffer has at least one pixel.
void makeDrawingBuffer(ContextState& gl, int width, int height) {
    constexpr GLenum depthStencilFormats[2][2] = {{GL_NONE, GL_STENCIL_INDEX8},
                                                  {GL_DEPTH_COMPONENT24, GL_DEPTH24_STENCIL8}};
    ContextAttributes& attributes = gl.attributes;
    const SurfaceShape shape{
        .width = std::max(width, 1),
        .height = std::max(height, 1),
        .color = GLenum(attributes.alpha ? GL_RGBA8 : GL_RGB8),
        .depthStencil = depthStencilFormats[attributes.depth][attributes.stencil],
        .samples = attributes.antialias ? maxSamples : 1,
    };
    const std::shared_ptr<Surface> surface = makeSurface(shape, gl.renderer().budget());
    attachSurfaces(gl, surface, surface);
    attributes.width = shape.width;
    attributes.height = shape.height;
}

std::unique_ptr<ContextState> makeWebGlState(const ContextAttributes& attributes) {
    const DefaultFloatMode mode;
    if (attributes.version != 1 && attributes.version != 2) throw std::invalid_argument("version must be 1 or 2");
    if (!isDrawingBufferSize(attributes.width, attributes.height))
        throw std::invalid_argument("width and height must be 0 to " + std::to_string(maxImageSize));
    if (!(attributes.shaderTimeLimit > 0)) throw std::invalid_argument("shaderTimeLimit must be above 0");
    if (!(attributes.drawTimeLimit.value_or(1) > 0)) throw std::invalid_argument("drawTimeLimit must be above 0");

    auto gl = std::make_unique<ContextState>(attributes.version == 1 ? webGl1 : webGl2, makeShareGroup(attributes));
    gl->attributes = attributes;
    makeDrawingBuffer(*gl, attributes.width, attributes.height);
    gl->render.raster.viewport = gl->render.raster.scissor = {0, 0, gl->attributes.width, gl->attributes.height};
    return gl;
}

}  // namespace

Context::Context(const ContextAttributes& attributes) : state(makeWebGlState(attributes)) {}
Context::Context(std::unique_ptr<ContextState> state) : state(std::move(state)) {}
Context::~Context() = default;
Context::Context(Context&& other) noexcept = default;
Context& Context::operator=(Context&& other) noexcept = default;

ContextAttributes Context::getContextAttributes() const { return state->attributes; }
GLsizei Context::drawingBufferWidth() const { return state->isLost ? 0 : state->attributes.width; }
GLsizei Context::drawingBufferHeight() const { return state->isLost ? 0 : state->attributes.height; }

void Context::resize(GLsizei width, GLsizei height) {
    state->run(Feature::WebGlOnly, [&](ContextState& gl) {
        if (!isDrawingBufferSize(width, height))
            fail(GL_INVALID_VALUE, "the size is ", width, " x ", height, ", but each side must be 0 to ", maxImageSize);
        makeDrawingBuffer(gl, width, height);
    });
}

void Context::setErrorCallback(ErrorCallback callback) { state->attributes.onError = std::move(callback); }

void Context::setDeadline(double seconds) {
    state->run([&](ContextState& gl) {
        if (std::isnan(seconds)) fail(GL_INVALID_VALUE, "seconds must be a number");
        gl.renderer().watchdog().setDeadline(seconds);
    });
}

GLenum Context::getError() { return std::exchange(state->error, GL_NO_ERROR); }

// Whatever could see a draw's result runs the draw first, so there is nothing to hurry along.
void Context::flush() {}

void Context::finish() {
    state->run([](ContextState& gl) { gl.renderer().finish(); });
}

bool Context::isContextLost() const { return state->isLost; }

std::vector<std::string> Context::getSupportedExtensions() {
    return state->run([](ContextState& gl) {
        const std::vector<std::string_view> names = gl.extensions.names();
        return std::vector<std::string>(names.begin(), names.end());
    });
}

bool Context::getExtension(std::string_view name) {
    return state->run([&](ContextState& gl) { return gl.extensions.enable(name); });
}

void Context::loseContext() {
    if (state->isLost) return state->refuse("the context is already lost");
    if (state->run(Feature::LoseContext, [](ContextState&) { return true; })) state->lose("the context is lost");
}

// Everything starts afresh, so the old handles now belong to another context.
void Context::restoreContext() {
    if (!state->isLost || !state->dialect.isWebGl) return state->refuse("the context is not lost");
    const bool couldLose = state->has(Feature::LoseContext);
    try {
        state = makeWebGlState(state->attributes);
    } catch (...) {
        return state->recordException();
    }
    if (couldLose) state->extensions.enable("WEBGL_lose_context");
}

}  // namespace lanegl
