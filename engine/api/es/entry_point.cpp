#include "es/entry_point.hpp"

#include <cstdio>
#include <set>
#include <string>

namespace lanegl::es {

CurrentContext currentContext = nullptr;

void findContextsWith(CurrentContext function) { currentContext = function; }

void reportException() noexcept {
    try {
        throw;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "LaneGL: %s\n", error.what());
    } catch (...) {
        std::fputs("LaneGL: unknown failure\n", stderr);
    }
}

void sayOnce(std::string sentence) {
    static std::mutex mutex;
    static std::set<std::string> said;
    const std::scoped_lock lock(mutex);
    if (const auto [kept, isNew] = said.insert(std::move(sentence)); isNew)
        std::fprintf(stderr, "LaneGL: %s\n", kept->c_str());
}

void refuseCall(const char* name) noexcept {
    ContextState& gl = *currentContext().state;
    if (!gl.has(Feature::Desktop)) return;
    try {
        const std::scoped_lock lock(gl.group->mutex);
        const std::string reason = gl.has(Feature::Legacy)
                                       ? "is in neither OpenGL 3.3 core nor this driver's fixed-function subset"
                                       : "is not in OpenGL 3.3 core";
        sayOnce(std::string("the program called ") + name + ", which " + reason);
        Call(gl, name).record(GL_INVALID_OPERATION, "this call " + reason);
    } catch (...) {
        reportException();
    }
}

}  // namespace lanegl::es
