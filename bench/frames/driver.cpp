#include "frames/driver.hpp"

#include <EGL/eglext.h>
#include <GLES3/gl3.h>
#include <fmt/core.h>

#include <cstdlib>
#include <stdexcept>
#include <vector>

namespace lanegl::frames {
namespace {

constexpr const char* vendorsVariable = "__EGL_VENDOR_LIBRARY_FILENAMES";

std::vector<EGLDeviceEXT> softwareDevices() {
    const auto queryDevices = PFNEGLQUERYDEVICESEXTPROC(eglGetProcAddress("eglQueryDevicesEXT"));
    const auto queryString = PFNEGLQUERYDEVICESTRINGEXTPROC(eglGetProcAddress("eglQueryDeviceStringEXT"));
    EGLint count = 0;
    if (!queryDevices || !queryString || !queryDevices(0, nullptr, &count)) return {};
    std::vector<EGLDeviceEXT> devices(count);
    queryDevices(count, devices.data(), &count);
    std::erase_if(devices, [&](EGLDeviceEXT device) {
        const char* extensions = queryString(device, EGL_EXTENSIONS);
        return !extensions || std::string_view(extensions).find("EGL_MESA_device_software") == std::string_view::npos;
    });
    return devices;
}

std::string_view glString(GLenum name) { return reinterpret_cast<const char*>(glGetString(name)); }

}  // namespace

void prepareEnvironment() {
    setenv(vendorsVariable, LANEGL_VENDOR_FILE ":/usr/share/glvnd/egl_vendor.d/50_mesa.json", false);
    setenv("LANEGL_SHADER_CACHE", "off", true);
    setenv("MESA_SHADER_CACHE_DISABLE", "true", true);
}

Driver openDriver(std::string_view name) {
    for (EGLDeviceEXT device : softwareDevices()) {
        EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr);
        if (!eglInitialize(display, nullptr, nullptr)) continue;
        const CurrentContext context(display);
        if (glString(GL_RENDERER).starts_with(name))
            return {std::string(name), fmt::format("{}, {}", glString(GL_RENDERER), glString(GL_VERSION)), display};
    }
    throw std::runtime_error(
        fmt::format("{} is not among the drivers in {}={} (Debian has llvmpipe in libegl-mesa0 and libgl1-mesa-dri)",
                    name, vendorsVariable, std::getenv(vendorsVariable)));
}

CurrentContext::CurrentContext(EGLDisplay display) : display(display) {
    constexpr EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
    context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version);
    if (!context || !eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context))
        throw std::runtime_error(fmt::format("cannot make an OpenGL ES 3.0 context: EGL error {:#x}", eglGetError()));
}

CurrentContext::~CurrentContext() {
    eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(display, context);
}

}  // namespace lanegl::frames
