// Which rows of the format tables a context may use, given its dialect and extensions.
#pragma once

#include "kernels/texel/client_layout.hpp"
#include "kernels/texel/compressed_format.hpp"

namespace lanegl::core {

struct ContextState;

// The formats of a dialect in which pixels of any layout go into any internal format of their kind. Other dialects have
// only the UploadRules.
struct OpenFormats {
    // Each takes fewer names than the one before.
    enum class Use { Image, Renderbuffer, Storage };

    // Null for a name that the use does not take, and for a specific compressed format.
    const TexelFormat* (*stored)(const ContextState& gl, GLenum internalFormat, Use use);
    // These two refuse what does not go together.
    const ClientLayout& (*layout)(GLenum format, GLenum type);
    void (*requireUploadable)(const ClientLayout& layout, const TexelFormat& stored);
};

// S3TC, RGTC and BPTC, which follow other rules than ETC and ASTC.
inline bool isDesktopFormat(const CompressedFormat& format) {
    using enum CompressionFamily;
    return format.family != Etc1 && format.family != Etc2 && format.family != Astc;
}

// Both names are sized. Their images are stored as RGBA8.
inline bool isBgra(GLenum internalFormat) { return internalFormat == GL_BGRA_EXT || internalFormat == GL_BGRA8_EXT; }

bool isColorRenderable(const ContextState& gl, const TexelFormat& format);
// INVALID_OPERATION if the colour mask would split the channels of a shared exponent.
void requireMaskSuits(const ContextState& gl, int drawBuffer, const TexelFormat& format);

bool isFilterable(const ContextState& gl, const TexelFormat& format);
bool isAvailable(const ContextState& gl, const CompressedFormat& format);

// These give null where the context has no such thing.
const UploadRule* availableUploadRule(const ContextState& gl, GLenum internalFormat, GLenum format, GLenum type);
const CompressedFormat* availableCompressedFormat(const ContextState& gl, GLenum name);
// One that texImage and texSubImage can fill with plain pixels: S3TC, RGTC and BPTC, in OpenGL ES.
const CompressedFormat* compressedFormatForPixels(const ContextState& gl, GLenum name);
// One that decides how its images are stored, whatever pixels they are given.
const TexelFormat* textureFormat(const ContextState& gl, GLenum name);
const TexelFormat* sizedTextureFormat(const ContextState& gl, GLenum name);
const TexelFormat* renderbufferFormat(const ContextState& gl, GLenum name);

// INVALID_OPERATION, as its specification has it, for a call that would have to encode ASTC.
void refuseAstcEncoding(const ContextState& gl, GLenum internalFormat);

// Whether any upload that the context allows names this internal format.
bool isTextureFormat(const ContextState& gl, GLenum internalFormat);

// INVALID_ENUM unless each of the two occurs in some upload that the context allows, or in some upload of colours.
void requireKnownLayout(const ContextState& gl, GLenum format, GLenum type);
void requireKnownColorLayout(const ContextState& gl, GLenum format, GLenum type);

// The layout that holds a colour format's fields unchanged, under the names that the dialect has for it.
const ClientLayout& nativeLayout(const ContextState& gl, const TexelFormat& format);

}  // namespace lanegl::core
