#include "webgl/context_state.hpp"

#include <new>

#include "webgl/es/es_state.hpp"
#include "webgl/programs.hpp"

namespace lanegl {

ContextState::ContextState(const Dialect& dialect, std::shared_ptr<ShareGroup> group)
    : dialect(dialect), group(std::move(group)), extensions(dialect) {
    vertices.restartsPrimitives = dialect.alwaysRestarts;
}

// The group may outlive this context, and its program may be waiting to be deleted.
ContextState::~ContextState() { setCurrentProgram(*this, nullptr); }

void ContextState::lose(std::string_view message) {
    isLost = true;
    error = GL_NO_ERROR;
    record(dialect.isWebGl ? Enumerants::CONTEXT_LOST_WEBGL : GL_CONTEXT_LOST_KHR, message);
}

void ContextState::recordException(const char* call) {
    try {
        throw;
    } catch (const Refusal& refusal) {
        record(refusal.error, std::string(call) + ": " + refusal.reason);
    } catch (const std::bad_alloc&) {
        record(GL_OUT_OF_MEMORY,
               std::string(call) + ": the memory it needs is beyond the context's limit or the machine's");
    }
}

void ContextState::record(GLenum code, std::string_view message) {
    if (error == GL_NO_ERROR) error = code;
    if (es)
        es->debug.post(
            {GL_DEBUG_SOURCE_API_KHR, GL_DEBUG_TYPE_ERROR_KHR, code, GL_DEBUG_SEVERITY_HIGH_KHR, std::string(message)});
    if (attributes.onError) attributes.onError(code, message);
}

void ContextState::loseToTimeout(const char* call) {
    if (!isLost)
        lose(std::string(call) +
             ": a shader ran past its time limit, so the draw was abandoned and the context is lost");
}

void ContextState::failMissing(Feature feature) const {
    fail(GL_INVALID_OPERATION, "this call needs ", extensions.providerOf(feature));
}

}  // namespace lanegl
