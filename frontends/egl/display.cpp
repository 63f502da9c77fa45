// Displays (EGL 1.5, sections 3.2 and 3.3) and the one device behind them (EGL_EXT_device_base).
#include "egl/display.hpp"

#include <atomic>
#include <utility>

#include "egl/attributes.hpp"
#include "egl/entry_point.hpp"
#include "egl/unserved.hpp"

namespace lanegl::egl {
namespace {

constexpr const char* clientExtensions =
    "EGL_EXT_client_extensions EGL_EXT_device_base EGL_EXT_device_enumeration EGL_EXT_device_query "
    "EGL_EXT_platform_base EGL_KHR_client_get_all_proc_addresses";
constexpr const char* displayExtensions =
    "EGL_EXT_create_context_robustness EGL_KHR_create_context EGL_KHR_fence_sync EGL_KHR_get_all_proc_addresses "
    "EGL_KHR_gl_colorspace EGL_KHR_no_config_context EGL_KHR_surfaceless_context EGL_KHR_wait_sync";

// The address of a slot is a display's handle, and the slot is null unless the display is initialized. Nothing here
// has a destructor, because programs call EGL from their own exit handlers.
Display* surfacelessSlot = nullptr;
Display* deviceSlot = nullptr;
char device;

Display*& slotOf(EGLDisplay handle) {
    auto* slot = static_cast<Display**>(handle);
    require(slot == &surfacelessSlot || slot == &deviceSlot, EGL_BAD_DISPLAY);
    return *slot;
}

EGLBoolean initialize(EGLDisplay handle, EGLint* major, EGLint* minor) {
    const auto lock = lockDisplays();
    Display*& display = slotOf(handle);
    if (!display) display = new Display;
    if (major) *major = 1;
    if (minor) *minor = 5;
    return EGL_TRUE;
}

EGLBoolean terminate(EGLDisplay handle) {
    const auto lock = lockDisplays();
    delete std::exchange(slotOf(handle), nullptr);
    return EGL_TRUE;
}

const char* queryString(EGLDisplay display, EGLint name) {
    if (display == EGL_NO_DISPLAY && name == EGL_EXTENSIONS) return clientExtensions;
    requireInitialized(display);
    switch (name) {
        case EGL_VENDOR: return "LaneGL";
        case EGL_VERSION: return "1.5 LaneGL " LANEGL_VERSION;
        case EGL_CLIENT_APIS: return "OpenGL OpenGL_ES";
        case EGL_EXTENSIONS: return displayExtensions;
        default: throw Error{EGL_BAD_PARAMETER};
    }
}

EGLint getError() noexcept { return std::exchange(lastError, EGL_SUCCESS); }

EGLBoolean queryDevices(EGLint room, EGLDeviceEXT* devices, EGLint* count) {
    require(count && (!devices || room > 0), EGL_BAD_PARAMETER);
    if (devices) devices[0] = &device;
    *count = 1;
    return EGL_TRUE;
}

EGLBoolean queryDisplayAttrib(EGLDisplay display, EGLint name, EGLAttrib* value) {
    requireInitialized(display);
    return answerQuery(name, value, {{EGL_DEVICE_EXT, reinterpret_cast<EGLAttrib>(&device)}});
}

EGLBoolean queryDeviceAttrib(EGLDeviceEXT handle, EGLint, EGLAttrib*) {
    throw Error{handle == &device ? EGL_BAD_ATTRIBUTE : EGL_BAD_DEVICE_EXT};
}

const char* queryDeviceString(EGLDeviceEXT handle, EGLint name) {
    require(handle == &device, EGL_BAD_DEVICE_EXT);
    require(name == EGL_EXTENSIONS, EGL_BAD_PARAMETER);
    return "EGL_MESA_device_software";
}

}  // namespace

void* newHandle() {
    static std::atomic<uintptr_t> last = 0;
    return reinterpret_cast<void*>(++last);
}

std::unique_lock<std::mutex> lockDisplays() {
    static std::mutex mutex;
    return std::unique_lock(mutex);
}

LockedDisplay::LockedDisplay(EGLDisplay handle) : display(slotOf(handle)) {
    require(display != nullptr, EGL_NOT_INITIALIZED);
}

EGLDisplay getPlatformDisplay(EGLenum platform, void* nativeDisplay, const EGLAttrib* attributes) {
    const bool isDevice = platform == EGL_PLATFORM_DEVICE_EXT;
    // libglvnd passes EGL_NONE for eglGetDisplay(EGL_DEFAULT_DISPLAY).
    if (!isDevice && platform != EGL_PLATFORM_SURFACELESS_MESA && platform != EGL_NONE) {
        explain(Unserved::Window);
        throw Error{EGL_BAD_PARAMETER};
    }
    require(nativeDisplay == nullptr || (isDevice && nativeDisplay == &device), EGL_BAD_PARAMETER);
    Attributes(attributes).refuseRest();
    return static_cast<EGLDisplay>(isDevice ? &deviceSlot : &surfacelessSlot);
}

EGLenum findNativeDisplayPlatform(void* nativeDisplay) {
    if (nativeDisplay != &device) explain(Unserved::Window);
    return EGL_NONE;
}

EntryPoints displayEntryPoints() {
    static const EntryPoint table[] = {
        {"eglGetError", reinterpret_cast<void*>(getError)},
        eglEntry<PFNEGLINITIALIZEPROC, initialize>("eglInitialize"),
        eglEntry<PFNEGLTERMINATEPROC, terminate>("eglTerminate"),
        eglEntry<PFNEGLQUERYSTRINGPROC, queryString>("eglQueryString"),
        eglEntry<PFNEGLQUERYDEVICESEXTPROC, queryDevices>("eglQueryDevicesEXT"),
        eglEntry<PFNEGLQUERYDISPLAYATTRIBEXTPROC, queryDisplayAttrib>("eglQueryDisplayAttribEXT"),
        eglEntry<PFNEGLQUERYDEVICEATTRIBEXTPROC, queryDeviceAttrib>("eglQueryDeviceAttribEXT"),
        eglEntry<PFNEGLQUERYDEVICESTRINGEXTPROC, queryDeviceString>("eglQueryDeviceStringEXT"),
    };
    return table;
}

}  // namespace lanegl::egl
