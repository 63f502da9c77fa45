// All that a context holds, and the frame that each of its calls runs in.
#pragma once

#include <memory>
#include <new>
#include <type_traits>

#include <lanegl/webgl.hpp>

#include "kernels/render_state.hpp"
#include "webgl/buffers.hpp"
#include "webgl/dialect.hpp"
#include "webgl/extensions.hpp"
#include "webgl/images/images.hpp"
#include "webgl/names.hpp"
#include "webgl/refusal.hpp"
#include "webgl/share_group.hpp"

namespace lanegl {

struct FramebufferObject;

struct ContextState {
    ContextState(const Dialect& dialect, std::shared_ptr<ShareGroup> group);
    ~ContextState();

    // Every call is `return state->run([&](ContextState& gl) { validate; act; });`. A refusal or a failed allocation
    // becomes a GL error that names the call. Then, and while the context is lost, the result is zero or empty.
    template <class Body>
    auto run(const Body& body, const char* call = __builtin_FUNCTION()) {
        if (!isLost) [[likely]] {
            try {
                return body(*this);
            } catch (...) {
                recordException(call);
            }
        }
        return std::invoke_result_t<Body, ContextState&>();
    }

    // The same, for a call that not every context has.
    template <class Body>
    auto run(Feature feature, const Body& body, const char* call = __builtin_FUNCTION()) {
        return run([&](ContextState& gl) { return require(feature), body(gl); }, call);
    }

    bool has(Feature feature) const { return extensions.has(feature); }
    void require(Feature feature) const {
        if (!has(feature)) failMissing(feature);
    }
    Renderer& renderer() const { return group->renderer; }

    const Dialect& dialect;
    const std::shared_ptr<ShareGroup> group;
    Extensions extensions;
    bool isLost = false;

    RenderState render;
    BufferBindings buffers;
    NameTable<FramebufferObject> framebuffers{"framebuffer"};
    ImageState images;

private:
    // Rethrows what is neither a refusal nor a failed allocation.
    void recordException(const char* call);
    [[noreturn]] void failMissing(Feature feature) const;
};

}  // namespace lanegl
