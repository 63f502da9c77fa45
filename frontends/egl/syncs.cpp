// Fences (EGL 1.5, section 3.8.1). Making one finishes the context's work, so every fence is signaled from the start.
#include "egl/attributes.hpp"
#include "egl/context.hpp"
#include "egl/display.hpp"
#include "egl/entry_point.hpp"

namespace lanegl::egl {
namespace {

void requireCurrentContextOn(EGLDisplay display) {
    require(currentContext && currentContext->display == display, EGL_BAD_MATCH);
}

// EGL_KHR_fence_sync has narrower attributes than EGL 1.5, and another error for an unknown type.
template <class Word, EGLint badType>
EGLSync createSync(EGLDisplay display, EGLenum type, const Word* attributes) {
    requireInitialized(display);
    require(type == EGL_SYNC_FENCE, badType);
    Attributes(attributes).refuseRest();
    requireCurrentContextOn(display);
    finishCurrentContext();
    return LockedDisplay(display)->syncs.add(std::make_shared<Sync>());
}

EGLBoolean destroySync(EGLDisplay display, EGLSync sync) {
    LockedDisplay(display)->syncs.remove(sync);
    return EGL_TRUE;
}

EGLint clientWaitSync(EGLDisplay display, EGLSync sync, EGLint, EGLTime) {
    LockedDisplay(display)->syncs.at(sync);
    return EGL_CONDITION_SATISFIED;
}

template <class Result>
Result waitSync(EGLDisplay display, EGLSync sync, EGLint flags) {
    LockedDisplay(display)->syncs.at(sync);
    require(flags == 0, EGL_BAD_PARAMETER);
    requireCurrentContextOn(display);
    return EGL_TRUE;
}

template <class Word>
EGLBoolean getSyncAttrib(EGLDisplay display, EGLSync sync, EGLint name, Word* value) {
    LockedDisplay(display)->syncs.at(sync);
    return answerQuery(name, value,
                       {{EGL_SYNC_TYPE, EGL_SYNC_FENCE},
                        {EGL_SYNC_STATUS, EGL_SIGNALED},
                        {EGL_SYNC_CONDITION, EGL_SYNC_PRIOR_COMMANDS_COMPLETE}});
}

}  // namespace

EntryPoints syncEntryPoints() {
    static const EntryPoint table[] = {
        eglEntry<PFNEGLCREATESYNCPROC, createSync<EGLAttrib, EGL_BAD_PARAMETER>>("eglCreateSync"),
        eglEntry<PFNEGLCREATESYNCKHRPROC, createSync<EGLint, EGL_BAD_ATTRIBUTE>>("eglCreateSyncKHR"),
        eglEntry<PFNEGLDESTROYSYNCPROC, destroySync>("eglDestroySync"),
        eglEntry<PFNEGLDESTROYSYNCKHRPROC, destroySync>("eglDestroySyncKHR"),
        eglEntry<PFNEGLCLIENTWAITSYNCPROC, clientWaitSync>("eglClientWaitSync"),
        eglEntry<PFNEGLCLIENTWAITSYNCKHRPROC, clientWaitSync>("eglClientWaitSyncKHR"),
        eglEntry<PFNEGLWAITSYNCPROC, waitSync>("eglWaitSync"),
        eglEntry<PFNEGLWAITSYNCKHRPROC, waitSync>("eglWaitSyncKHR"),
        eglEntry<PFNEGLGETSYNCATTRIBPROC, getSyncAttrib>("eglGetSyncAttrib"),
        eglEntry<PFNEGLGETSYNCATTRIBKHRPROC, getSyncAttrib>("eglGetSyncAttribKHR"),
    };
    return table;
}

}  // namespace lanegl::egl
