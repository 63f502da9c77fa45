#include "hosted_context.hpp"

namespace lanegl::node {
namespace {

uint64_t keyOf(ObjectId id) { return uint64_t(id.owner) << 32 | id.generation; }

void deleteObject(Context& gl, ObjectKind kind, ObjectId id) {
    switch (kind) {
        case ObjectKind::Buffer: return gl.deleteBuffer(WebGLBuffer(id));
        case ObjectKind::Framebuffer: return gl.deleteFramebuffer(WebGLFramebuffer(id));
        case ObjectKind::Program: return gl.deleteProgram(WebGLProgram(id));
        case ObjectKind::Query: return gl.deleteQuery(WebGLQuery(id));
        case ObjectKind::Renderbuffer: return gl.deleteRenderbuffer(WebGLRenderbuffer(id));
        case ObjectKind::Sampler: return gl.deleteSampler(WebGLSampler(id));
        case ObjectKind::Shader: return gl.deleteShader(WebGLShader(id));
        case ObjectKind::Sync: return gl.deleteSync(WebGLSync(id));
        case ObjectKind::Texture: return gl.deleteTexture(WebGLTexture(id));
        case ObjectKind::TransformFeedback: return gl.deleteTransformFeedback(WebGLTransformFeedback(id));
        case ObjectKind::VertexArray: return gl.deleteVertexArray(WebGLVertexArrayObject(id));
    }
}

}  // namespace

HostedContext::HostedContext(const Napi::Object& owner, const ContextAttributes& attributes)
    : gl(attributes), weakOwner(Napi::Weak(owner)) {
    gl.setErrorCallback(
        [this](GLenum error, std::string_view text) { messages.push_back({error, std::string(text)}); });
    report(contextBytes + int64_t(gl.memoryInUse()));
}

HostedContext::~HostedContext() {
    int64_t total = 0;
    napi_adjust_external_memory(weakOwner.Env(), -reportedBytes, &total);
}

void HostedContext::track(ObjectKind kind, ObjectId id, const Napi::Object& record) {
    objects.erase(keyOf(id));
    objects.emplace(keyOf(id), Tracked{kind, id, Napi::Weak(record)});
}

Napi::Object HostedContext::recordOf(ObjectId id) const {
    const auto found = objects.find(keyOf(id));
    return found == objects.end() ? Napi::Object() : found->second.record.Value();
}

size_t HostedContext::collect() {
    std::erase_if(objects, [&](const auto& entry) {
        const Tracked& object = entry.second;
        const Napi::HandleScope scope(weakOwner.Env());
        if (!object.record.Value().IsEmpty()) return false;
        deleteObject(gl, object.kind, object.id);
        return true;
    });
    reportMemory();
    return objects.size();
}

void HostedContext::restore() {
    if (gl.isContextLost()) objects.clear();
    gl.restoreContext();
}

void HostedContext::destroy() {
    const int version = gl.getContextAttributes().version;
    // The old one goes first, since it may hold all that the process is allowed.
    static_cast<void>(Context(std::move(gl)));
    gl = Context({.width = 1, .height = 1, .version = version, .memoryLimit = SIZE_MAX});
    gl.getExtension("WEBGL_lose_context");
    gl.loseContext();
    objects.clear();
    reportMemory();
}

bool HostedContext::report(int64_t change) {
    reportedBytes += change;
    Napi::MemoryManagement::AdjustExternalMemory(weakOwner.Env(), change);
    addedBytes = std::max<int64_t>(0, addedBytes + change);
    if (addedBytes < bytesBetweenCollections) return false;
    addedBytes = 0;
    return true;
}

}  // namespace lanegl::node
