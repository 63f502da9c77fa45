#include "egl/unserved.hpp"

#include <array>
#include <atomic>
#include <cstdio>

namespace lanegl::egl {
namespace {

struct VersionRequests {
    std::atomic<bool> wasServed, wasRefused;

    ~VersionRequests() {
        if (wasRefused && !wasServed) explain(Unserved::OtherVersion);
    }
} versionRequests;

}  // namespace

void explain(Unserved request) noexcept {
    constexpr std::array sentences = {
        "the program asked for a window, but this driver draws only off screen: into pbuffers (EGL_PBUFFER_BIT) and "
        "framebuffer objects",
        "the program asked for OpenGL ES 1 or OpenVG, but this driver has only OpenGL 3.3 and OpenGL ES 2.0 and 3.0",
        "the program asked for another version of OpenGL ES, but this driver has only 2.0 and 3.0",
    };
    static std::array<std::atomic_flag, sentences.size()> isExplained;
    if (!isExplained[size_t(request)].test_and_set()) std::fprintf(stderr, "LaneGL: %s\n", sentences[size_t(request)]);
}

void noteVersionRequest(bool isServed) noexcept {
    (isServed ? versionRequests.wasServed : versionRequests.wasRefused) = true;
}

void explainNewerDesktopVersion(int major, int minor) noexcept {
    static std::atomic_flag isExplained;
    if (isExplained.test_and_set()) return;
    std::fprintf(
        stderr,
        "LaneGL: the program asked for OpenGL %d.%d, but this driver has 3.3; if it uses no more than that, run "
        "it with `lanegl exec --gl-version %d.%d`\n",
        major, minor, major, minor);
}

}  // namespace lanegl::egl
