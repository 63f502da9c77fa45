// Contexts, and which of them is current (EGL 1.5, sections 3.7, 3.8 and 3.12).
#include "egl/context.hpp"

#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <string_view>
#include <utility>

#include "egl/attributes.hpp"
#include "egl/context_request.hpp"
#include "egl/display.hpp"
#include "egl/entry_point.hpp"
#include "egl/surface.hpp"

namespace lanegl::egl {
namespace {

thread_local EGLenum boundApi = EGL_OPENGL_ES_API;

EGLBoolean bindApi(EGLenum api) {
    boundApi = api;
    return EGL_TRUE;
}

void printError(GLenum error, std::string_view message) {
    std::fprintf(stderr, "LaneGL: error 0x%04X: %.*s\n", error, int(message.size()), message.data());
}

// Few programs ask whether their context is lost, and the rest would go on to save an unfinished picture.
void printLoss(GLenum error, std::string_view message) {
    constexpr GLenum contextLost = 0x0507;
    if (error == contextLost) printError(error, message);
}

bool isCurrentElsewhere(const Context* context) {
    return context && context->whileCurrent && context != currentContext;
}

EGLint clientType(const es::Attributes& attributes) {
    return attributes.api == es::Api::Es ? EGL_OPENGL_ES_API : EGL_OPENGL_API;
}

EGLContext createContext(EGLDisplay handle, EGLConfig configHandle, EGLContext sharerHandle, const EGLint* list) {
    const LockedDisplay display(handle);
    const Config* config = configHandle == EGL_NO_CONFIG_KHR ? nullptr : &findConfig(configHandle);
    Context* sharer = sharerHandle == EGL_NO_CONTEXT ? nullptr : display->contexts.at(sharerHandle).get();
    es::Attributes attributes = describeContext(boundApi, Attributes(list));
    attributes.shareWith = sharer ? &sharer->gl : nullptr;
    const char* debug = std::getenv("LANEGL_DEBUG");
    attributes.onError = debug && debug == std::string_view("1") ? printError : printLoss;
    require(!sharer || clientType(sharer->attributes) == clientType(attributes), EGL_BAD_CONTEXT);
    require(!sharer || sharer->attributes.reportsResets == attributes.reportsResets, EGL_BAD_MATCH);
    // libglvnd calls a vendor's GL functions only while one of its contexts is current.
    static std::once_flag once;
    std::call_once(once, es::findContextsWith, []() -> es::Context& { return currentContext->gl; });
    return display->contexts.add(std::make_shared<Context>(handle, config, attributes));
}

EGLBoolean destroyContext(EGLDisplay display, EGLContext context) {
    LockedDisplay(display)->contexts.remove(context);
    return EGL_TRUE;
}

EGLBoolean queryContext(EGLDisplay displayHandle, EGLContext handle, EGLint name, EGLint* value) {
    const LockedDisplay display(displayHandle);
    const Context& context = *display->contexts.at(handle);
    return answerQuery(name, value,
                       {{EGL_CONFIG_ID, context.config ? context.config->id : 0},
                        {EGL_CONTEXT_CLIENT_TYPE, clientType(context.attributes)},
                        {EGL_CONTEXT_CLIENT_VERSION, context.attributes.majorVersion},
                        {EGL_RENDER_BUFFER, context.draw ? EGL_BACK_BUFFER : EGL_NONE}});
}

// Call under the displays' lock.
void setSurfaces(Context& context, std::shared_ptr<Surface> draw, std::shared_ptr<Surface> read) {
    context.gl.setSurfaces(draw ? draw->images : nullptr, read ? read->images : nullptr);
    if (context.draw) context.draw->user = context.read->user = nullptr;
    if (draw) draw->user = read->user = &context;
    context.draw = std::move(draw);
    context.read = std::move(read);
}

// Call under the displays' lock.
void releaseCurrentContext() {
    if (!currentContext) return;
    setSurfaces(*currentContext, nullptr, nullptr);
    const auto lastOwner = std::move(std::exchange(currentContext, nullptr)->whileCurrent);
}

EGLBoolean makeNothingCurrent() {
    finishCurrentContext();
    const auto lock = lockDisplays();
    releaseCurrentContext();
    return EGL_TRUE;
}

EGLBoolean releaseThread() {
    boundApi = EGL_OPENGL_ES_API;
    return makeNothingCurrent();
}

std::shared_ptr<Surface> findSurfaceFor(const Context& context, const LockedDisplay& display, EGLSurface handle) {
    if (handle == EGL_NO_SURFACE) return nullptr;
    const auto& surface = display->surfaces.at(handle);
    require(!isCurrentElsewhere(surface->user), EGL_BAD_ACCESS);
    require(!context.config || context.config->isCompatibleWith(*surface->config), EGL_BAD_MATCH);
    return surface;
}

EGLBoolean makeCurrent(EGLDisplay displayHandle, EGLSurface drawHandle, EGLSurface readHandle, EGLContext handle) {
    // This works on a terminated display too. libglvnd has refused surfaces without a context.
    if (handle == EGL_NO_CONTEXT) return makeNothingCurrent();

    finishCurrentContext();
    const LockedDisplay display(displayHandle);
    const auto& context = display->contexts.at(handle);
    require(!isCurrentElsewhere(context.get()), EGL_BAD_ACCESS);
    auto draw = findSurfaceFor(*context, display, drawHandle);
    auto read = findSurfaceFor(*context, display, readHandle);
    require(!draw == !read, EGL_BAD_MATCH);

    releaseCurrentContext();
    setSurfaces(*context, std::move(draw), std::move(read));
    context->whileCurrent = context;
    currentContext = context.get();
    return EGL_TRUE;
}

EGLBoolean waitClient() {
    finishCurrentContext();
    return EGL_TRUE;
}

EGLBoolean waitNative(EGLint engine) {
    require(engine == EGL_CORE_NATIVE_ENGINE, EGL_BAD_PARAMETER);
    return EGL_TRUE;
}

}  // namespace

void finishCurrentContext() {
    if (currentContext) currentContext->gl.finish();
}

EntryPoints contextEntryPoints() {
    static const EntryPoint table[] = {
        eglEntry<PFNEGLBINDAPIPROC, bindApi>("eglBindAPI"),
        eglEntry<PFNEGLCREATECONTEXTPROC, createContext>("eglCreateContext"),
        eglEntry<PFNEGLDESTROYCONTEXTPROC, destroyContext>("eglDestroyContext"),
        eglEntry<PFNEGLQUERYCONTEXTPROC, queryContext>("eglQueryContext"),
        eglEntry<PFNEGLMAKECURRENTPROC, makeCurrent>("eglMakeCurrent"),
        eglEntry<PFNEGLRELEASETHREADPROC, releaseThread>("eglReleaseThread"),
        eglEntry<PFNEGLWAITCLIENTPROC, waitClient>("eglWaitClient"),
        eglEntry<PFNEGLWAITGLPROC, waitClient>("eglWaitGL"),
        eglEntry<PFNEGLWAITNATIVEPROC, waitNative>("eglWaitNative"),
    };
    return table;
}

}  // namespace lanegl::egl
