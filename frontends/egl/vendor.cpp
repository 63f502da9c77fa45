// The handshake with libglvnd (<glvnd/libeglabi.h>), which is all that this library exports.
#include <glvnd/libeglabi.h>

#include <algorithm>

#include <lanegl/es_driver.hpp>

#include "egl/display.hpp"
#include "egl/entry_point.hpp"

namespace lanegl::egl {
namespace {

const __EGLapiExports* glvnd = nullptr;

// libglvnd routes core EGL calls by itself. For an extension's it borrows a router from the first vendor that has one,
// so these must work for other vendors' displays and devices too.
struct Router {
    std::string_view name;
    void* address;
    int* index;
};

// `vendorOf` is the libglvnd function that tells whose the first argument is.
template <class Prototype, auto vendorOf, EGLint badHandle>
struct Route;

template <class Result, class... Arguments, auto vendorOf, EGLint badHandle>
struct Route<Result (*)(void*, Arguments...), vendorOf, badHandle> {
    static inline int index = -1;

    static Result call(void* handle, Arguments... arguments) {
        glvnd->threadInit();
        __EGLvendorInfo* vendor = (glvnd->*vendorOf)(handle);
        const auto function = vendor ? glvnd->fetchDispatchEntry(vendor, index) : nullptr;
        if (!function) {
            glvnd->setEGLError(badHandle);
            return Result{};
        }
        glvnd->setLastVendor(vendor);
        return reinterpret_cast<Result (*)(void*, Arguments...)>(function)(handle, arguments...);
    }

    static Router named(std::string_view name) { return {name, reinterpret_cast<void*>(call), &index}; }
};

template <class Prototype>
using ByDisplay = Route<Prototype, &__EGLapiExports::getVendorFromDisplay, EGL_BAD_DISPLAY>;
template <class Prototype>
using ByDevice = Route<Prototype, &__EGLapiExports::getVendorFromDevice, EGL_BAD_DEVICE_EXT>;

const Router* findRouter(std::string_view name) {
    // The index is kept for each prototype, and no two of these have the same.
    static const Router routers[] = {
        ByDisplay<PFNEGLCREATESYNCKHRPROC>::named("eglCreateSyncKHR"),
        ByDisplay<PFNEGLDESTROYSYNCKHRPROC>::named("eglDestroySyncKHR"),
        ByDisplay<PFNEGLCLIENTWAITSYNCKHRPROC>::named("eglClientWaitSyncKHR"),
        ByDisplay<PFNEGLGETSYNCATTRIBKHRPROC>::named("eglGetSyncAttribKHR"),
        ByDisplay<PFNEGLWAITSYNCKHRPROC>::named("eglWaitSyncKHR"),
        ByDevice<PFNEGLQUERYDEVICEATTRIBEXTPROC>::named("eglQueryDeviceAttribEXT"),
        ByDevice<PFNEGLQUERYDEVICESTRINGEXTPROC>::named("eglQueryDeviceStringEXT"),
    };
    const Router* router = std::ranges::find(routers, name, &Router::name);
    return router == std::end(routers) ? nullptr : router;
}

void* getDispatchAddress(const char* name) {
    const Router* router = findRouter(name);
    return router ? router->address : nullptr;
}

void setDispatchIndex(const char* name, int index) {
    if (const Router* router = findRouter(name)) *router->index = index;
}

void* getProcAddress(const char* text) {
    const std::string_view name = text;
    if (!name.starts_with("egl")) return es::entryPointOfAllApis(name);
    for (const EntryPoints table :
         {displayEntryPoints(), configEntryPoints(), surfaceEntryPoints(), contextEntryPoints(), syncEntryPoints()}) {
        const auto entry = std::ranges::find(table, name, &EntryPoint::name);
        if (entry != table.end()) return entry->address;
    }
    return nullptr;
}

}  // namespace
}  // namespace lanegl::egl

// NOLINTNEXTLINE(bugprone-reserved-identifier): libglvnd chose the name.
[[gnu::visibility("default")]] EGLBoolean __egl_Main(uint32_t version, const __EGLapiExports* exports, __EGLvendorInfo*,
                                                     __EGLapiImports* imports) {
    using namespace lanegl::egl;
    if (EGL_VENDOR_ABI_GET_MAJOR_VERSION(version) != EGL_VENDOR_ABI_MAJOR_VERSION) return EGL_FALSE;
    glvnd = exports;
    imports->getPlatformDisplay = guarded<getPlatformDisplay>;
    imports->findNativeDisplayPlatform = findNativeDisplayPlatform;
    imports->getSupportsAPI = [](EGLenum api) -> EGLBoolean {
        return api == EGL_OPENGL_ES_API || api == EGL_OPENGL_API;
    };
    imports->getVendorString = [](int name) {
        return name == __EGL_VENDOR_STRING_PLATFORM_EXTENSIONS ? platformExtensions : nullptr;
    };
    imports->getProcAddress = getProcAddress;
    imports->getDispatchAddress = getDispatchAddress;
    imports->setDispatchIndex = setDispatchIndex;
    return EGL_TRUE;
}
