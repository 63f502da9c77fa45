// Which context of desktop OpenGL a request gets (EGL 1.5, section 3.7.1).
#include "session.hpp"
#include "support/catch.hpp"
#include "support/environment.hpp"

namespace lanegl::test {
namespace {

constexpr EGLint core = EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT, legacy = EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT;
constexpr GLenum profileMask = 0x9126, multisample = 0x809D;

struct DesktopSession : Session {
    DesktopSession() { REQUIRE(eglBindAPI(EGL_OPENGL_API)); }

    EGLContext ask(EGLint major, EGLint minor, EGLint profile = core) const {
        return makeContext({EGL_CONTEXT_MAJOR_VERSION, major, EGL_CONTEXT_MINOR_VERSION, minor,
                            EGL_CONTEXT_OPENGL_PROFILE_MASK, profile});
    }
    GLint profileOf(EGLContext context) const {
        REQUIRE(makeCurrent(EGL_NO_SURFACE, context));
        return glInteger(profileMask);
    }
};

}  // namespace

TEST_CASE_METHOD(DesktopSession, "versions before 3.1 have the fixed-function calls, and later ones on request") {
    CHECK(profileOf(makeContext({})) == legacy);
    CHECK(profileOf(ask(3, 0)) == legacy);
    CHECK(profileOf(ask(3, 1)) == core);
    CHECK(profileOf(ask(3, 2)) == core);
    CHECK(profileOf(ask(3, 3, legacy)) == legacy);
    CHECK(glString(GL_VERSION).starts_with("3.3 "));
    CHECK(failure(ask(3, 3, 0)) == EGL_BAD_MATCH);
    CHECK(failure(ask(2, 7)) == EGL_BAD_MATCH);
}

TEST_CASE_METHOD(DesktopSession, "a newer version is reported only when the user has said so") {
    const ScopedVariable version("LANEGL_GL_VERSION", "4.1");
    REQUIRE(makeCurrent(EGL_NO_SURFACE, ask(4, 0)));
    CHECK(glString(GL_VERSION).starts_with("4.1 "));
    CHECK(glInteger(GL_MAJOR_VERSION) * 10 + glInteger(GL_MINOR_VERSION) == 41);
    CHECK(glString(GL_SHADING_LANGUAGE_VERSION).starts_with("3.30 "));
    CHECK(failure(ask(4, 2)) == EGL_BAD_MATCH);
}

TEST_CASE_METHOD(DesktopSession, "one function serves each context by its own API") {
    EGLContext desktop = ask(3, 3);
    REQUIRE(makeCurrent(EGL_NO_SURFACE, desktop));
    CHECK(glIsEnabled(multisample));
    REQUIRE(eglBindAPI(EGL_OPENGL_ES_API));
    CHECK(failure(makeContext({EGL_CONTEXT_MAJOR_VERSION, 3}, desktop)) == EGL_BAD_CONTEXT);
    REQUIRE(makeCurrent(EGL_NO_SURFACE, makeContext()));
    CHECK(!glIsEnabled(multisample));
    CHECK(glGetError() == GL_INVALID_ENUM);
}

}  // namespace lanegl::test
