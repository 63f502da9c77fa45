// copyTexImage2D and copyTexSubImage (OpenGL ES 3.0, section 3.8.5).
#include "gl/context/context_state.hpp"
#include "gl/framebuffers/reading.hpp"
#include "gl/textures/calls.hpp"
#include "gl/textures/format_rules.hpp"
#include "gl/textures/texture_image.hpp"

namespace lanegl::core {
namespace {

bool isUnsizedColor(GLenum name) { return isOneOf(name, GL_RGBA, GL_RGB, GL_LUMINANCE_ALPHA, GL_LUMINANCE, GL_ALPHA); }

// Table 3.16: a copy may drop channels, but not make them up.
bool hasChannelsFor(const TexelFormat& from, const TexelFormat& to) {
    const bool isLuminance = isOneOf(to.base, GL_LUMINANCE, GL_LUMINANCE_ALPHA);
    for (int channel = 0; channel < 4; ++channel) {
        if (to.color[channel].bits > 0 && from.color[isLuminance && channel < 3 ? 0 : channel].bits == 0) return false;
    }
    return true;
}

bool hasSizesOf(const TexelFormat& from, const TexelFormat& to) {
    return std::ranges::equal(from.color, to.color,
                              [](Channel a, Channel b) { return b.bits == 0 || a.bits == b.bits; });
}

[[noreturn]] void failCopy(const TexelFormat& from, GLenum internalFormat, const char* rule) {
    fail(GL_INVALID_OPERATION, "a read buffer of format ", Hex{from.name}, " cannot be copied to internal format ",
         Hex{internalFormat}, ": ", rule);
}

void requireCopyable(const TexelFormat& from, const TexelFormat& to, GLenum internalFormat) {
    if (!to.isColor() || to.hasSharedExponent()) failCopy(from, internalFormat, "no buffer can");
    if (from.kind != to.kind) failCopy(from, internalFormat, "their channels are of different types");
    if (from.isSrgb != to.isSrgb) failCopy(from, internalFormat, "only one of them is sRGB");
    if (!hasChannelsFor(from, to)) failCopy(from, internalFormat, "the buffer lacks a channel");
}

GLenum unsizedCopyType(const ContextState& gl, const TexelFormat& from, GLenum internalFormat) {
    if (from.kind == ChannelKind::Float) return from.color[0].bits > 16 ? GL_FLOAT : GL_HALF_FLOAT_OES;
    if (!gl.has(Feature::Es3)) return GL_NONE;
    return internalFormat == GL_RGB && from.color[0].bits <= 5 ? GL_UNSIGNED_SHORT_5_6_5 : nativeLayout(gl, from).type;
}

// Table 3.17: an unsized format takes its precision from the buffer. The older dialects keep only whether it is float.
const TexelFormat& unsizedCopyFormat(const ContextState& gl, const TexelFormat& from, GLenum internalFormat) {
    const GLenum type = unsizedCopyType(gl, from, internalFormat);
    if (const UploadRule* rule = availableUploadRule(gl, internalFormat, internalFormat, type))
        return *findTexelFormat(rule->stored);
    if (from.color[0].bits > 8) failCopy(from, internalFormat, "it needs a sized format");
    return *findTexelFormat(findUploadRule(internalFormat, internalFormat, GL_UNSIGNED_BYTE)->stored);
}

void refuseFeedbackLoop(const ContextState& gl, const ReadSource& source, const DefinedImage& destination, int slice) {
    if (gl.follows(rule::noFeedbackLoops) && source.image == destination.storage && source.slice == slice)
        fail(GL_INVALID_OPERATION, "the image to be written is the one that the read framebuffer reads");
}

void copyTexSubImage(ContextState& gl, Dimensions dimensions, GLenum target, GLint level, Place place, Box box) {
    const TextureImage site(gl, dimensions, target, level);
    const DefinedImage& defined = site.requireContains(place, {box.width, box.height});
    const ReadSource source = colorSource(gl);
    if (defined.compressed) failCopy(source.image->format, defined.internalFormat, "it is compressed");
    requireCopyable(source.image->format, defined.storage->format, defined.internalFormat);
    refuseFeedbackLoop(gl, source, defined, place.z);
    copyBox(gl.renderer(), source, box, *defined.storage, place);
}

}  // namespace

void copyTexImage2D(ContextState& gl, GLenum target, GLint level, GLenum internalFormat, GLint x, GLint y,
                    GLsizei width, GLsizei height, GLint border) {
    const TextureImage site(gl, Dimensions::Two, target, level);
    refuseAstcEncoding(gl, internalFormat);
    const TexelFormat* sized = sizedTextureFormat(gl, internalFormat);
    if (!sized && !isUnsizedColor(internalFormat)) failEnum("internalFormat", internalFormat);
    site.requireDefinable(gl, {width, height}, border);

    const ReadSource source = colorSource(gl);
    const TexelFormat& from = source.image->format;
    const TexelFormat& format = sized ? *sized : unsizedCopyFormat(gl, from, internalFormat);
    requireCopyable(from, format, internalFormat);
    if (sized && !hasSizesOf(from, format)) failCopy(from, internalFormat, "their channels differ in size");
    refuseFeedbackLoop(gl, source, site.image(), 0);
    const Box box{x, y, width, height};
    site.define({imageOfBox(gl.renderer(), source, box, site.image().storage, format), internalFormat});
}

void copyTexSubImage2D(ContextState& gl, GLenum target, GLint level, GLint xOffset, GLint yOffset, GLint x, GLint y,
                       GLsizei width, GLsizei height) {
    copyTexSubImage(gl, Dimensions::Two, target, level, {xOffset, yOffset}, {x, y, width, height});
}

void copyTexSubImage3D(ContextState& gl, GLenum target, GLint level, GLint xOffset, GLint yOffset, GLint zOffset,
                       GLint x, GLint y, GLsizei width, GLsizei height) {
    gl.require(Feature::Es3);
    copyTexSubImage(gl, Dimensions::Three, target, level, {xOffset, yOffset, zOffset}, {x, y, width, height});
}

}  // namespace lanegl::core
