// Reaches LaneGL and llvmpipe in one process, as two EGL devices of libglvnd.
#pragma once

#include <EGL/egl.h>

#include <string>
#include <string_view>

namespace lanegl::frames {

struct Driver {
    std::string name;         // how GL_RENDERER starts
    std::string description;  // GL_RENDERER and GL_VERSION
    EGLDisplay display;
};

// Names the vendor libraries and turns their shader caches off. Call it before anything else of EGL.
void prepareEnvironment();

// Throws std::runtime_error if no software device has that name.
Driver openDriver(std::string_view name);

// An OpenGL ES 3.0 context with no surface, current for as long as it lives. Its objects go with it.
class CurrentContext {
public:
    explicit CurrentContext(EGLDisplay display);
    ~CurrentContext();
    CurrentContext(const CurrentContext&) = delete;
    CurrentContext& operator=(const CurrentContext&) = delete;

private:
    EGLDisplay display;
    EGLContext context;
};

}  // namespace lanegl::frames
