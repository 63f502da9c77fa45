// Calls of the core profile that take more in the compatibility profile. The core would refuse that too, but in
// silence.
#include "legacy/rows.hpp"

namespace lanegl::legacy {
namespace {

template <Literal call, class Prototype>
struct Screened;
template <Literal call, class... Arguments>
struct Screened<call, void(Arguments...)> {
    static void run(ContextState&, Arguments... arguments) {
        const auto screen = []<class T>(T argument) {
            if constexpr (std::is_same_v<T, GLenum>) refuseIfAbsent(argument);
        };
        (screen(arguments), ...);
        passToCore<call>(arguments...);
    }
};

template <Literal call, class... Sizes>
struct TexImage {
    static void run(ContextState&, GLenum target, GLint level, GLint internalFormat, Sizes... sizes, GLint border,
                    GLenum format, GLenum type, const void* pixels) {
        if (border == 1) refuse("a texture with a border", GL_INVALID_VALUE);
        for (const GLenum enumerant : {GLenum(internalFormat), format, type}) refuseIfAbsent(enumerant);
        passToCore<call>(target, level, internalFormat, sizes..., border, format, type, pixels);
    }
};

}  // namespace

#define LANEGL_SCREENED(call) LANEGL_ENTRY(call, Screened<#call, decltype(call)>::run)

std::vector<EntryPoint> screenedEntryPoints() {
    return {
        LANEGL_SCREENED(glClampColor),
        LANEGL_SCREENED(glPointParameterf),
        LANEGL_SCREENED(glPointParameterfv),
        LANEGL_SCREENED(glPointParameteri),
        LANEGL_SCREENED(glPointParameteriv),
        LANEGL_ENTRY(glTexImage1D, TexImage<"glTexImage1D", GLsizei>::run),
        LANEGL_ENTRY(glTexImage2D, TexImage<"glTexImage2D", GLsizei, GLsizei>::run),
        LANEGL_ENTRY(glTexImage3D, TexImage<"glTexImage3D", GLsizei, GLsizei, GLsizei>::run),
        LANEGL_SCREENED(glTexParameterf),
        LANEGL_SCREENED(glTexParameterfv),
        LANEGL_SCREENED(glTexParameteri),
        LANEGL_SCREENED(glTexParameteriv),
    };
}

}  // namespace lanegl::legacy
