// Any compatible version may be given (EGL 1.5, section 3.7.1.1), and programs count on getting the newest.
#include "egl/context_request.hpp"

#include <cstdlib>
#include <stdexcept>
#include <string>

#include "egl/desktop_version.hpp"
#include "egl/unserved.hpp"

namespace lanegl::egl {
namespace {

std::string environmentVariable(const char* name) {
    const char* value = std::getenv(name);
    return value ? value : "";
}

int newestEsVersion() {
    const std::string version = environmentVariable("LANEGL_GLES_VERSION");
    if (version == "2.0") return 2;
    if (version.empty() || version == "3.0") return 3;
    throw std::runtime_error("LANEGL_GLES_VERSION is '" + version + "', but must be 2.0 or 3.0");
}

Version reportedDesktopVersion() {
    const std::string text = environmentVariable("LANEGL_GL_VERSION");
    if (text.empty()) return implementedVersion;
    if (const std::optional<Version> version = parseDesktopVersion(text)) return *version;
    throw std::runtime_error("LANEGL_GL_VERSION is '" + text + "', but must be " + desktopVersions);
}

void chooseEsVersion(Version asked, es::Attributes& attributes) {
    const bool isServed = (asked.major == 2 || asked.major == 3) && asked.minor == 0;
    noteVersionRequest(isServed);
    require(isServed && asked.major <= newestEsVersion(), EGL_BAD_MATCH);
    attributes.majorVersion = newestEsVersion();
}

// Profiles began with 3.2. A request for 3.1 gets the core, which is all that that version promises.
void chooseDesktopVersion(Version asked, EGLint profiles, es::Attributes& attributes) {
    require(asked.isOfDesktopOpenGl() && (asked.major >= 3 || !attributes.isForwardCompatible), EGL_BAD_MATCH);
    constexpr EGLint core = EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT, legacy = EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT;
    if (asked < Version{3, 2}) profiles = asked == Version{3, 1} || attributes.isForwardCompatible ? core : legacy;
    require(profiles != 0 && (profiles & ~(core | legacy)) == 0, EGL_BAD_MATCH);
    const Version reported = reportedDesktopVersion();
    if (asked > reported) explainNewerDesktopVersion(asked.major, asked.minor);
    require(asked <= reported, EGL_BAD_MATCH);
    attributes.api = (profiles & core) != 0 ? es::Api::Core : es::Api::Legacy;
    attributes.majorVersion = reported.major;
    attributes.minorVersion = reported.minor;
}

}  // namespace

// EGL 1.5, EGL_KHR_create_context and EGL_EXT_create_context_robustness have different names for the same wishes.
es::Attributes describeContext(EGLenum api, Attributes list) {
    const bool isDesktop = api == EGL_OPENGL_API;
    const Version asked = {list.take(EGL_CONTEXT_MAJOR_VERSION, 1), list.take(EGL_CONTEXT_MINOR_VERSION, 0)};
    const EGLint flags = list.take(EGL_CONTEXT_FLAGS_KHR, 0);
    constexpr EGLint debugBit = EGL_CONTEXT_OPENGL_DEBUG_BIT_KHR, robustBit = EGL_CONTEXT_OPENGL_ROBUST_ACCESS_BIT_KHR;
    const EGLint forwardBit = isDesktop ? EGL_CONTEXT_OPENGL_FORWARD_COMPATIBLE_BIT_KHR : 0;
    require((flags & ~(debugBit | robustBit | forwardBit)) == 0, EGL_BAD_ATTRIBUTE);

    es::Attributes attributes;
    attributes.isDebug = list.takeFlag(EGL_CONTEXT_OPENGL_DEBUG) || (flags & debugBit) != 0;
    attributes.isRobust = (flags & robustBit) != 0;
    for (const EGLint name : {EGL_CONTEXT_OPENGL_ROBUST_ACCESS, EGL_CONTEXT_OPENGL_ROBUST_ACCESS_EXT})
        attributes.isRobust |= list.takeFlag(name);
    for (const EGLint name :
         {EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY, EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY_EXT}) {
        const EGLint strategy = list.takeOneOf(name, {EGL_NO_RESET_NOTIFICATION, EGL_LOSE_CONTEXT_ON_RESET});
        attributes.reportsResets |= strategy == EGL_LOSE_CONTEXT_ON_RESET;
    }
    if (isDesktop) {
        attributes.isForwardCompatible =
            list.takeFlag(EGL_CONTEXT_OPENGL_FORWARD_COMPATIBLE) || (flags & forwardBit) != 0;
        const EGLint profiles = list.take(EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT);
        list.refuseRest();
        chooseDesktopVersion(asked, profiles, attributes);
    } else {
        list.refuseRest();
        chooseEsVersion(asked, attributes);
    }
    return attributes;
}

}  // namespace lanegl::egl
