// Contexts, threads and fences, against the EGL 1.5 specification and its extensions.
#include <atomic>
#include <future>
#include <iterator>
#include <set>
#include <sstream>
#include <thread>

#include "session.hpp"
#include "support/catch.hpp"
#include "support/environment.hpp"

using namespace lanegl::test;

namespace {

constexpr Pixel red{255, 0, 0, 255}, green{0, 255, 0, 255};

template <class Work>
auto onAnotherThread(Work work) {
    return std::async(std::launch::async, work).get();
}

GLuint makeBuffer() {
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    return buffer;
}

}  // namespace

TEST_CASE_METHOD(Session, "contexts are LaneGL's, of the newest version that LANEGL_GLES_VERSION allows") {
    const auto [asked, newest, given] =
        GENERATE(table<EGLint, const char*, EGLint>({{2, "", 3}, {3, "", 3}, {2, "3.0", 3}, {2, "2.0", 2}}));
    const ScopedVariable version("LANEGL_GLES_VERSION", newest);
    EGLContext context = makeContext({EGL_CONTEXT_MAJOR_VERSION, asked});
    REQUIRE(makeCurrent(makePbuffer(), context));
    CHECK(glString(GL_RENDERER).starts_with("LaneGL"));
    CHECK(glString(GL_VERSION).starts_with("OpenGL ES " + std::to_string(given) + ".0"));
    EGLint reported = 0;
    CHECK(eglQueryContext(display, context, EGL_CONTEXT_CLIENT_VERSION, &reported));
    CHECK(reported == given);
}

TEST_CASE_METHOD(Session, "LANEGL_GLES_VERSION refuses newer contexts, and must be a version") {
    const auto [newest, error] = GENERATE(table<const char*, EGLint>({{"2.0", EGL_BAD_MATCH}, {"new", EGL_BAD_ALLOC}}));
    const ScopedVariable version("LANEGL_GLES_VERSION", newest);
    CHECK(failure(makeContext({EGL_CONTEXT_MAJOR_VERSION, 3})) == error);
}

TEST_CASE_METHOD(Session, "OpenGL ES 3.0 has every extension of 2.0, since it stands in for it") {
    const auto extensionsOf = [&](const char* newest) {
        const ScopedVariable version("LANEGL_GLES_VERSION", newest);
        REQUIRE(makeCurrent(EGL_NO_SURFACE, makeContext({EGL_CONTEXT_MAJOR_VERSION, 2})));
        std::istringstream names(glString(GL_EXTENSIONS));
        return std::set(std::istream_iterator<std::string>(names), {});
    };
    CHECK(std::ranges::includes(extensionsOf("3.0"), extensionsOf("2.0")));
}

TEST_CASE_METHOD(Session, "other versions and bad attributes are refused") {
    CHECK(failure(makeContext({})) == EGL_BAD_MATCH);  // the default is OpenGL ES 1
    CHECK(failure(makeContext({EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 1})) == EGL_BAD_MATCH);
    CHECK(failure(makeContext({EGL_CONTEXT_MAJOR_VERSION, 3, EGL_WIDTH, 1})) == EGL_BAD_ATTRIBUTE);
    CHECK(failure(makeContext({EGL_CONTEXT_MAJOR_VERSION, 3}, makePbuffer())) == EGL_BAD_CONTEXT);
    CHECK(failure(eglBindAPI(EGL_OPENVG_API)) == EGL_BAD_PARAMETER);
}

TEST_CASE_METHOD(Session, "a robust context says so, and shares only with one of the same reset strategy") {
    EGLContext robust = makeContext({EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_OPENGL_ROBUST_ACCESS_EXT, EGL_TRUE,
                                     EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY, EGL_LOSE_CONTEXT_ON_RESET});
    REQUIRE(makeCurrent(EGL_NO_SURFACE, robust));
    CHECK(glInteger(GL_CONTEXT_ROBUST_ACCESS_EXT) == GL_TRUE);
    CHECK(glInteger(GL_RESET_NOTIFICATION_STRATEGY_EXT) == GL_LOSE_CONTEXT_ON_RESET_EXT);
    CHECK(failure(makeContext({EGL_CONTEXT_MAJOR_VERSION, 3}, robust)) == EGL_BAD_MATCH);
}

TEST_CASE_METHOD(Session,
                 "without a surface the default framebuffer is undefined, and the first one sets the viewport") {
    EGLContext context = makeContext();
    REQUIRE(makeCurrent(EGL_NO_SURFACE, context));
    CHECK(glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_UNDEFINED);
    glClear(GL_COLOR_BUFFER_BIT);
    CHECK(glGetError() == GL_INVALID_FRAMEBUFFER_OPERATION);

    REQUIRE(makeCurrent(makePbuffer({EGL_WIDTH, 5, EGL_HEIGHT, 3}), context));
    REQUIRE(makeCurrent(makePbuffer(), context));
    std::array<GLint, 4> viewport{};
    glGetIntegerv(GL_VIEWPORT, viewport.data());
    CHECK(viewport == std::array{0, 0, 5, 3});
}

TEST_CASE_METHOD(CurrentSession, "only a configless context takes surfaces of any config") {
    config = choose({EGL_SAMPLES, 4}).at(0);
    EGLSurface multisampled = makePbuffer();
    CHECK(failure(makeCurrent(multisampled, context)) == EGL_BAD_MATCH);
    CHECK(failure(eglMakeCurrent(display, surface, EGL_NO_SURFACE, context)) == EGL_BAD_MATCH);
    CHECK(eglGetCurrentSurface(EGL_DRAW) == surface);

    config = EGL_NO_CONFIG_KHR;
    EGLContext configless = makeContext();
    CHECK(makeCurrent(surface, configless));
    CHECK(makeCurrent(multisampled, configless));
}

TEST_CASE_METHOD(CurrentSession, "a surface keeps its pixels for other contexts, and reading may use another surface") {
    clearTo(red);
    EGLSurface second = makePbuffer();
    REQUIRE(eglMakeCurrent(display, second, surface, makeContext()));
    clearTo(green);
    CHECK(readPixel() == red);
    CHECK(eglSwapBuffers(display, second));
    CHECK(failure(eglSwapBuffers(display, surface)) == EGL_BAD_SURFACE);
    REQUIRE(makeCurrent(second, context));
    CHECK(readPixel() == green);
}

TEST_CASE_METHOD(CurrentSession, "what is current outlives its handle") {
    clearTo(red);
    if (GENERATE(false, true)) {
        REQUIRE(eglTerminate(display));
        REQUIRE(eglInitialize(display, nullptr, nullptr));
    } else {
        REQUIRE(eglDestroySurface(display, surface));
        REQUIRE(eglDestroyContext(display, context));
    }
    CHECK(readPixel() == red);
    CHECK(failure(eglDestroySurface(display, surface)) == EGL_BAD_SURFACE);
    CHECK(makeCurrent(EGL_NO_SURFACE, EGL_NO_CONTEXT));
    CHECK(failure(makeCurrent(EGL_NO_SURFACE, context)) == EGL_BAD_CONTEXT);
}

TEST_CASE_METHOD(CurrentSession, "a context or surface is current in one thread at a time") {
    clearTo(green);
    EGLContext other = makeContext();
    CHECK(onAnotherThread([&] { return failure(makeCurrent(EGL_NO_SURFACE, context)); }) == EGL_BAD_ACCESS);
    CHECK(onAnotherThread([&] { return failure(makeCurrent(surface, other)); }) == EGL_BAD_ACCESS);
    REQUIRE(eglReleaseThread());
    CHECK(onAnotherThread([&] { return makeCurrent(surface, context) && readPixel() == green && eglReleaseThread(); }));
}

TEST_CASE_METHOD(CurrentSession, "objects are seen by sharing contexts only, and outlive their maker") {
    const GLuint buffer = makeBuffer();
    EGLContext sharing = makeContext({EGL_CONTEXT_MAJOR_VERSION, 3}, context);
    REQUIRE(makeCurrent(surface, makeContext()));
    CHECK(!glIsBuffer(buffer));
    REQUIRE(eglDestroyContext(display, context));
    REQUIRE(makeCurrent(surface, sharing));
    CHECK(glIsBuffer(buffer));
}

TEST_CASE_METHOD(CurrentSession, "a thread may start sharing with a context that is in the middle of its calls") {
    constexpr size_t each = 20000;
    std::atomic<bool> isSharing = false;
    auto theirs = std::async(std::launch::async, [&] {
        makeCurrent(EGL_NO_SURFACE, makeContext({EGL_CONTEXT_MAJOR_VERSION, 3}, context));
        isSharing = true;
        std::vector<GLuint> names(each);
        for (GLuint& name : names) name = makeBuffer();
        eglReleaseThread();
        return names;
    });
    while (!isSharing) {
        const GLuint passing = makeBuffer();
        glDeleteBuffers(1, &passing);
    }
    std::set<GLuint> names;
    for (size_t i = 0; i < each; ++i) names.insert(makeBuffer());
    for (const GLuint name : theirs.get()) names.insert(name);
    CHECK(names.size() == 2 * each);
}

TEST_CASE_METHOD(CurrentSession, "fences signal, through the core calls and the extension's") {
    clearTo(red);
    EGLSync fence = extension<PFNEGLCREATESYNCKHRPROC>("eglCreateSyncKHR")(display, EGL_SYNC_FENCE, nullptr);
    CHECK(onAnotherThread([&] { return eglClientWaitSync(display, fence, 0, EGL_FOREVER); }) ==
          EGL_CONDITION_SATISFIED);
    CHECK(extension<PFNEGLWAITSYNCKHRPROC>("eglWaitSyncKHR")(display, fence, 0));
    EGLint status = 0;
    CHECK(extension<PFNEGLGETSYNCATTRIBKHRPROC>("eglGetSyncAttribKHR")(display, fence, EGL_SYNC_STATUS, &status));
    CHECK(status == EGL_SIGNALED);
    CHECK(eglDestroySync(display, fence));
    CHECK(failure(extension<PFNEGLDESTROYSYNCKHRPROC>("eglDestroySyncKHR")(display, fence)) == EGL_BAD_PARAMETER);
    CHECK(onAnotherThread([&] { return failure(eglCreateSync(display, EGL_SYNC_FENCE, nullptr)); }) == EGL_BAD_MATCH);
}
