// An OpenGL ES context's life, names, strings and general queries.
#include <cfloat>
#include <cmath>
#include <stdexcept>
#include <utility>

#include "tasks/environment.hpp"
#include "webgl/context_state.hpp"
#include "webgl/es/es_state.hpp"
#include "webgl/es/results.hpp"

namespace lanegl {
namespace {

// EGL has no attributes for these, and its programs are usually not the user's to change.
ContextAttributes limitsInEnvironment() {
    const auto seconds = [](const char* name) {
        return numberInEnvironment(name, FLT_MIN, INFINITY, "a number of seconds above 0");
    };
    ContextAttributes limits;
    if (const auto mebibytes =
            numberInEnvironment<size_t>("LANEGL_MEMORY_LIMIT", 1, SIZE_MAX >> 20, "a whole number of MiB above 0"))
        limits.memoryLimit = *mebibytes << 20;
    limits.shaderTimeLimit = seconds("LANEGL_SHADER_TIME_LIMIT").value_or(limits.shaderTimeLimit);
    limits.drawTimeLimit = seconds("LANEGL_DRAW_TIME_LIMIT");
    return limits;
}

std::unique_ptr<ContextState> makeEsState(const EsAttributes& attributes, std::shared_ptr<ShareGroup> group) {
    if (attributes.majorVersion != 2 && attributes.majorVersion != 3)
        throw std::invalid_argument("majorVersion must be 2 or 3");
    const DefaultFloatMode mode;
    if (!group) group = makeShareGroup(limitsInEnvironment());
    auto gl = std::make_unique<ContextState>(attributes.majorVersion == 2 ? es2 : es3, std::move(group));
    gl->es = std::make_unique<EsState>();
    gl->es->isRobust = attributes.isRobust;
    gl->es->debug.isEnabled = attributes.isDebug;
    if (attributes.reportsResets) gl->es->resetStrategy = GL_LOSE_CONTEXT_ON_RESET_EXT;
    return gl;
}

template <class Handle>
void createEach(Context& context, Handle (Context::*create)(), GLsizei count, GLuint* names) {
    for (GLsizei i = 0; i < count; ++i) names[i] = (context.*create)().id.name;
}

template <class Handle>
void deleteEach(Context& context, void (Context::*remove)(Handle), GLsizei count, const GLuint* names) {
    for (GLsizei i = 0; i < count; ++i) (context.*remove)(Handle(ObjectId{names[i]}));
}

// Strings are getString's alone.
template <class T>
void storeParameter(ContextState& state, GLenum name, const Value& value, T* values,
                    const char* call = __builtin_FUNCTION()) {
    if (value.kind() == Value::Kind::String) state.run([&](ContextState&) { failEnum("name", name); }, call);
    store(value, values);
}

std::string joined(const std::vector<std::string_view>& names) {
    std::string text;
    for (const std::string_view name : names) text.append(text.empty() ? "" : " ").append(name);
    return text;
}

const unsigned char* asUnsigned(const char* text) { return reinterpret_cast<const unsigned char*>(text); }

}  // namespace

EsContext::EsContext(const EsAttributes& attributes)
    : Context(makeEsState(attributes, attributes.shareWith ? attributes.shareWith->state->group : nullptr)) {}

void EsContext::setSurfaces(const std::shared_ptr<Surface>& draw, const std::shared_ptr<Surface>& read) {
    // Another share group may use the old surfaces next, and it knows nothing of this one's pending work.
    finish();
    if (draw && !std::exchange(state->es->hasHadSurface, true))
        state->render.raster.viewport =
            state->render.raster.scissor = {0, 0, shapeOf(*draw).width, shapeOf(*draw).height};
    attachSurfaces(*state, draw, read);
}

std::shared_ptr<std::mutex> EsContext::mutex() const { return {state->group, &state->group->mutex}; }

void EsContext::genBuffers(GLsizei count, GLuint* names) {
    if (isCount(*state, "n", count)) createEach(*this, &Context::createBuffer, count, names);
}
void EsContext::deleteBuffers(GLsizei count, const GLuint* names) {
    if (isCount(*state, "n", count)) deleteEach(*this, &Context::deleteBuffer, count, names);
}
void EsContext::genFramebuffers(GLsizei count, GLuint* names) {
    if (isCount(*state, "n", count)) createEach(*this, &Context::createFramebuffer, count, names);
}
void EsContext::deleteFramebuffers(GLsizei count, const GLuint* names) {
    if (isCount(*state, "n", count)) deleteEach(*this, &Context::deleteFramebuffer, count, names);
}
void EsContext::genQueries(GLsizei count, GLuint* names) {
    if (isCount(*state, "n", count)) createEach(*this, &Context::createQuery, count, names);
}
void EsContext::deleteQueries(GLsizei count, const GLuint* names) {
    if (isCount(*state, "n", count)) deleteEach(*this, &Context::deleteQuery, count, names);
}
void EsContext::genRenderbuffers(GLsizei count, GLuint* names) {
    if (isCount(*state, "n", count)) createEach(*this, &Context::createRenderbuffer, count, names);
}
void EsContext::deleteRenderbuffers(GLsizei count, const GLuint* names) {
    if (isCount(*state, "n", count)) deleteEach(*this, &Context::deleteRenderbuffer, count, names);
}
void EsContext::genSamplers(GLsizei count, GLuint* names) {
    if (isCount(*state, "n", count)) createEach(*this, &Context::createSampler, count, names);
}
void EsContext::deleteSamplers(GLsizei count, const GLuint* names) {
    if (isCount(*state, "n", count)) deleteEach(*this, &Context::deleteSampler, count, names);
}
void EsContext::genTextures(GLsizei count, GLuint* names) {
    if (isCount(*state, "n", count)) createEach(*this, &Context::createTexture, count, names);
}
void EsContext::deleteTextures(GLsizei count, const GLuint* names) {
    if (isCount(*state, "n", count)) deleteEach(*this, &Context::deleteTexture, count, names);
}
void EsContext::genTransformFeedbacks(GLsizei count, GLuint* names) {
    if (isCount(*state, "n", count)) createEach(*this, &Context::createTransformFeedback, count, names);
}
void EsContext::deleteTransformFeedbacks(GLsizei count, const GLuint* names) {
    if (isCount(*state, "n", count)) deleteEach(*this, &Context::deleteTransformFeedback, count, names);
}
void EsContext::genVertexArrays(GLsizei count, GLuint* names) {
    if (isCount(*state, "n", count)) createEach(*this, &Context::createVertexArray, count, names);
}
void EsContext::deleteVertexArrays(GLsizei count, const GLuint* names) {
    if (isCount(*state, "n", count)) deleteEach(*this, &Context::deleteVertexArray, count, names);
}

void EsContext::depthRangef(GLfloat zNear, GLfloat zFar) { depthRange(zNear, zFar); }

void EsContext::getBooleanv(GLenum name, GLboolean* values) {
    storeParameter(*state, name, getParameter(name), values);
}
void EsContext::getFloatv(GLenum name, GLfloat* values) { storeParameter(*state, name, getParameter(name), values); }
void EsContext::getIntegerv(GLenum name, GLint* values) { storeParameter(*state, name, getParameter(name), values); }
void EsContext::getInteger64v(GLenum name, GLint64* values) {
    storeParameter(*state, name, getParameter(name), values);
}
void EsContext::getIntegeri_v(GLenum name, GLuint index, GLint* values) {
    store(getIndexedParameter(name, index), values);
}
void EsContext::getInteger64i_v(GLenum name, GLuint index, GLint64* values) {
    store(getIndexedParameter(name, index), values);
}

const unsigned char* EsContext::getString(GLenum name) {
    return state->run([&](ContextState& gl) {
        requireOneOf("name", name, GL_VENDOR, GL_RENDERER, GL_VERSION, GL_SHADING_LANGUAGE_VERSION, GL_EXTENSIONS);
        std::string& text = gl.es->strings[name];
        if (text.empty()) text = name == GL_EXTENSIONS ? joined(gl.extensions.names()) : getParameter(name).text();
        return asUnsigned(text.c_str());
    });
}

const unsigned char* EsContext::getStringi(GLenum name, GLuint index) {
    return state->run(Feature::Es3, [&](ContextState& gl) {
        requireOneOf("name", name, GL_EXTENSIONS);
        const std::vector<std::string_view> names = gl.extensions.names();
        requireBelow("index", index, "NUM_EXTENSIONS", names.size());
        return asUnsigned(names[index].data());  // NOLINT(bugprone-suspicious-stringview-data-usage): it ends in a zero
    });
}

void EsContext::getQueryiv(GLenum target, GLenum name, GLint* values) { store(getQuery(target, name), values); }
void EsContext::getQueryObjectuiv(WebGLQuery query, GLenum name, GLuint* values) {
    store(getQueryParameter(query, name), values);
}

void EsContext::getSynciv(WebGLSync sync, GLenum name, GLsizei capacity, GLsizei* length, GLint* values) {
    if (!isCount(*state, "bufSize", capacity)) return;
    const Value value = getSyncParameter(sync, name);
    store(value, values, capacity);
    if (!value.isNull()) storeIfAsked(length, std::min(capacity, 1));
}

void EsContext::waitSync(WebGLSync sync, GLbitfield flags, GLuint64 timeout) {
    Context::waitSync(sync, flags, GLint64(timeout));
}

// The reset is over as soon as it is reported, and the program may then make a new context.
GLenum EsContext::getGraphicsResetStatus() {
    EsState& es = *state->es;
    if (es.resetStrategy != GL_LOSE_CONTEXT_ON_RESET_EXT) return GL_NO_ERROR;
    state->run([](ContextState&) {});  // notices a timeout in another context of the group
    return state->isLost && !std::exchange(es.hasReportedReset, true) ? GL_UNKNOWN_CONTEXT_RESET_EXT : GL_NO_ERROR;
}

void EsContext::maxShaderCompilerThreads(GLuint count) { state->es->compilerThreads = count; }

}  // namespace lanegl
