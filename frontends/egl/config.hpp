#pragma once

#include <GLES3/gl3.h>

#include "egl/error.hpp"

namespace lanegl::egl {

inline constexpr EGLint maxPbufferSize = 16384;

struct Config {
    EGLint id;
    GLenum colorFormat, depthStencilFormat;  // the second may be GL_NONE
    EGLint bufferBits, redBits, greenBits, blueBits, alphaBits;
    EGLint depthBits, stencilBits;
    EGLint sampleBuffers, samples;

    // A context draws only to surfaces of such a config (EGL 1.5, section 2.2).
    bool isCompatibleWith(const Config& other) const {
        return colorFormat == other.colorFormat && depthStencilFormat == other.depthStencilFormat &&
               samples == other.samples;
    }
};

// Fails with EGL_BAD_CONFIG.
const Config& findConfig(EGLConfig handle);

}  // namespace lanegl::egl
