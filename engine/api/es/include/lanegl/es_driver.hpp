// OpenGL ES and desktop OpenGL, for the EGL driver: contexts, surfaces and the C functions. Not installed.
#pragma once

#include <functional>
#include <memory>
#include <string_view>

#include <lanegl/types.hpp>

#include "gl/framebuffers/surface.hpp"

namespace lanegl::es {

using core::Surface, core::SurfaceShape;

// Throws std::bad_alloc.
LANEGL_API std::shared_ptr<Surface> makeSurface(const SurfaceShape& shape);

class Context;

// Each has the calls of the one before it, and may replace any.
enum class Api { Es, Core, Legacy };
inline constexpr int apiCount = 3;

struct Attributes {
    Api api = Api::Es;
    // OpenGL ES is 2.0 or 3.0. Desktop OpenGL is always 3.3, and only reports this.
    int majorVersion = 3, minorVersion = 0;
    bool isForwardCompatible = false;
    const Context* shareWith = nullptr;
    bool isDebug = false;
    bool isRobust = false;       // only reported: every context is safe
    bool reportsResets = false;  // LOSE_CONTEXT_ON_RESET
    std::function<void(GLenum error, std::string_view message)> onError{};
};

// One thread at a time may use a context. Every call locks its share group, so others may use the rest of the group.
class LANEGL_API Context {
public:
    // Starts with no surface. Throws as lanegl::Context's constructor does.
    explicit Context(const Attributes& attributes = {});
    ~Context();
    Context(Context&&) = default;

    // Null for none. Finishes the work on the old surfaces; the first draw surface sets the viewport and scissor box.
    void setSurfaces(const std::shared_ptr<Surface>& draw, const std::shared_ptr<Surface>& read);
    void flush();
    void finish();
    // Flushes, and waits for the frame before this one, so that a program cannot run far ahead of its pictures.
    void endFrame();
    // Flushes. Any thread may then call the result with a timeout in nanoseconds, to learn whether that work is done.
    std::function<bool(uint64_t timeout)> fence();

    std::shared_ptr<core::ContextState> state;
};

// Gives the calling thread's context. The driver keeps it, because only a library that is loaded early can have
// thread-local storage that is quick to reach.
using CurrentContext = Context& (*)();
LANEGL_API void findContextsWith(CurrentContext function);

// The function of a name such as "glClear", or null. It may be called only while a context of that API is current.
LANEGL_API void* findEntryPoint(std::string_view name, Api api = Api::Es);
// One for any context, which refuses the call if its API lacks it.
LANEGL_API void* entryPointOfAllApis(std::string_view name);

}  // namespace lanegl::es
