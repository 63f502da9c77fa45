#pragma once

#include <memory>

#include "egl/config.hpp"
#include "egl/sharable_context.hpp"

namespace lanegl::egl {

struct Surface;

struct Context : SharableContext {
    Context(EGLDisplay display, const Config* config, const EsAttributes& attributes, Context* sharer);

    void* const display;
    const Config* const config;  // null for EGL_NO_CONFIG_KHR
    const EsAttributes attributes;

    // While the context is current it owns itself and its surfaces, so destroying their handles takes effect later.
    std::shared_ptr<Context> whileCurrent;
    std::shared_ptr<Surface> draw, read;
};

// Every GL call reads this, and the initial-exec model makes that one load instead of a call.
[[gnu::tls_model("initial-exec")]] inline thread_local Context* currentContext = nullptr;

void finishCurrentContext();

}  // namespace lanegl::egl
