#pragma once

#include <EGL/egl.h>
#include <EGL/eglext.h>

namespace lanegl::egl {

// Ends an EGL call. The entry point catches it and keeps the code for eglGetError.
struct Error {
    EGLint code;
};

inline void require(bool condition, EGLint codeOtherwise) {
    if (!condition) throw Error{codeOtherwise};
}

inline thread_local EGLint lastError = EGL_SUCCESS;

// Call while handling an exception. One that no error code explains, such as a bad LANEGL_ISA, goes to standard error.
EGLint explainException() noexcept;

}  // namespace lanegl::egl
