// What a browser does around a context.
#include <stdexcept>

#include "gl/framebuffers/reading.hpp"
#include "pipeline/transfer/transfer.hpp"
#include "webgl/entry_point.hpp"

namespace lanegl {

using namespace core;

namespace {

size_t bytesOfPicture(transfer::Size size) { return size_t(4) * size.width * size.height; }

transfer::DestinationRows rowsOfPicture(void* pixels, transfer::Size size) {
    const transfer::DestinationRows rows{findClientLayout(GL_RGBA, GL_UNSIGNED_BYTE)->texel,
                                         static_cast<std::byte*>(pixels), ptrdiff_t(4) * size.width, 0};
    return rows.flipped(size.height);
}

const Image& resolvedDrawingBuffer(ContextState& gl, transfer::Size size) {
    const AttachmentPoint& point = gl.images.defaultRead->point(0);
    const ReadSource source{point.image(), 0, {0, 0, size.width, size.height}, point.renderbuffer->resolved.get()};
    return source.resolved(gl.renderer(), source.bounds);
}

}  // namespace

void Context::turnEventLoop() { ++state->queries.turn; }

void Context::clearDrawingBuffer() {
    Call(*state).run([](ContextState& gl) {
        gl.require(Feature::WebGlOnly);
        const FramebufferObject& framebuffer = *gl.images.defaultDraw;
        RenderTarget target = framebuffer.summary(gl).target;
        target.colors[0] = framebuffer.point(0).attachment();  // even after drawBuffers([NONE])
        const RenderState initialState;
        ClearCommand command{.target = target, .state = initialState, .drawBuffers = 1};
        if (target.depth.image) command.depth = 1.0f;
        if (target.stencil.image) command.stencil = 0;
        gl.renderer().clear(command);
    });
}

void Context::readDrawingBuffer(WritableBytes pixels) {
    Call(*state).run([&](ContextState& gl) {
        gl.require(Feature::WebGlOnly);
        const transfer::Size size = {attributes.width, attributes.height};
        if (pixels.size < bytesOfPicture(size))
            fail(GL_INVALID_OPERATION, "the pixels need ", bytesOfPicture(size), " bytes, but the array holds ",
                 pixels.size);
        transfer::download(gl.renderer(), resolvedDrawingBuffer(gl, size), {}, rowsOfPicture(pixels.data, size), size);
    });
}

struct Snapshot::State {
    transfer::Size size;
    std::shared_ptr<BufferStorage> pixels;
    Fence fence;
};

GLsizei Snapshot::width() const { return state->size.width; }
GLsizei Snapshot::height() const { return state->size.height; }

std::span<const uint8_t> Snapshot::pixels() const {
    state->fence.wait();
    if (const char* failure = state->fence.failure()) throw std::runtime_error(failure);
    return {reinterpret_cast<const uint8_t*>(state->pixels->data()), state->pixels->size()};
}

std::optional<Snapshot> Context::snapshot() {
    std::optional<Snapshot> taken = Call(*state).tryToRun([&](ContextState& gl) {
        gl.require(Feature::WebGlOnly);
        Renderer& renderer = gl.renderer();
        const transfer::Size size = {attributes.width, attributes.height};
        const auto pixels =
            std::make_shared<BufferStorage>(bytesOfPicture(size), renderer.budget(), Contents::ToBeWritten);
        transfer::download(renderer, resolvedDrawingBuffer(gl, size), {}, rowsOfPicture(pixels->data(), size), size,
                           *pixels);
        return Snapshot(std::make_shared<Snapshot::State>(size, pixels, renderer.fence(pixels->lastWrite)));
    });
    return state->isLost ? std::nullopt : taken;
}

void Context::raiseError(GLenum error, const char* call, std::string_view reason) {
    Call(*state, call).run([&](ContextState&) { fail(error, reason); });
}

size_t Context::memoryInUse() const {
    const ShareGroup* group = state->group.get();
    if (!group) return state->reservation.size();
    return state->reservation.size() + group->shaderMemory->inUse() + group->renderer.budget()->inUse() +
           group->renderer.cachedBytes();
}

bool Context::isHeld(ObjectKind kind, ObjectId id) const {
    if (state->isLost) return false;
    const ShareGroup& group = *state->group;
    // In the order of ObjectKind.
    const Names* const tables[] = {
        &group.buffers,       &state->framebuffers,     &group.shadersAndPrograms, &state->queries.objects,
        &group.renderbuffers, &group.samplers,          &group.shadersAndPrograms, &group.syncs,
        &group.textures,      &state->feedback.objects, &state->vertices.arrays};
    if (const FeedbackObject* feedback = state->feedback.objects.find(WebGLTransformFeedback(id)))
        return feedback == state->feedback.bound || feedback->isActive();
    if (kind == ObjectKind::VertexArray) return state->vertices.array->id == id;
    return tables[size_t(kind)]->findObject(id).use_count() > 1;
}

}  // namespace lanegl
