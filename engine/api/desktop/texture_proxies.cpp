// A proxy target takes a description in place of an image, and keeps it if such an image could be made.
#include "desktop/texture_calls.hpp"
#include "gl/textures/format_rules.hpp"

namespace lanegl::desktop {
namespace {

constexpr struct Proxy {
    GLenum name, target;
} proxies[] = {
    {GL_PROXY_TEXTURE_1D, GL_TEXTURE_1D},
    {GL_PROXY_TEXTURE_2D, GL_TEXTURE_2D},
    {GL_PROXY_TEXTURE_3D, GL_TEXTURE_3D},
    {GL_PROXY_TEXTURE_1D_ARRAY, GL_TEXTURE_1D_ARRAY},
    {GL_PROXY_TEXTURE_2D_ARRAY, GL_TEXTURE_2D_ARRAY},
    {GL_PROXY_TEXTURE_RECTANGLE, GL_TEXTURE_RECTANGLE},
    {GL_PROXY_TEXTURE_CUBE_MAP, GL_TEXTURE_CUBE_MAP},
    {GL_PROXY_TEXTURE_2D_MULTISAMPLE, GL_TEXTURE_2D_MULTISAMPLE},
    {GL_PROXY_TEXTURE_2D_MULTISAMPLE_ARRAY, GL_TEXTURE_2D_MULTISAMPLE_ARRAY},
};

// With no format, if the internal format is neither compressed nor `uncompressed`.
LevelDescription describe(const ContextState& gl, const TextureTarget& target, GLenum internalFormat,
                          const TexelFormat* uncompressed, Size size) {
    const CompressedFormat* compressed = availableCompressedFormat(gl, internalFormat);
    const TexelFormat* format = compressed ? findTexelFormat(compressed->stored) : uncompressed;
    if (compressed) requireSuits(target, *compressed);
    if (format) requireSuits(gl, target, *format);
    return {shapeOf(storedSize(target, size)), internalFormat, format, compressed};
}

}  // namespace

const TextureTarget* targetOfProxy(const ContextState& gl, GLenum name) {
    const Proxy* proxy = std::ranges::find(proxies, name, &Proxy::name);
    return proxy == std::end(proxies) ? nullptr : &textureTarget(gl, proxy->target);
}

bool wouldFit(const ContextState& gl, const TextureTarget& target, int level, Size size, const TexelFormat& format) {
    requireNotNegative("width", size.width);
    requireNotNegative("height", size.height);
    requireNotNegative("depth", size.depth);
    const Size largest = largestSize(target, level);
    if (size.width > largest.width || size.height > largest.height || size.depth > largest.depth) return false;
    if (target.isCube() && size.width != size.height) return false;
    const int copies = target.isMultisampled() ? maxSamples : target.faces;
    return size_t(size.width) * size.height * size.depth * copies * format.bytes <= gl.renderer().budget()->size();
}

bool tryImageOnProxy(ContextState& gl, Dimensions dimensions, GLenum name, GLint level, GLenum internalFormat,
                     Size size, GLint border) {
    const TextureTarget* proxied = targetOfProxy(gl, name);
    if (!proxied) return false;
    const TextureTarget& target = storageTarget(gl, dimensions, proxied->name);
    requireLevel(target, level);
    requireNoBorder(border);
    const LevelDescription image = describe(gl, target, internalFormat, textureFormat(gl, internalFormat), size);
    if (!image.format) fail(GL_INVALID_VALUE, "internalFormat cannot be ", Hex{internalFormat});
    const bool fits = wouldFit(gl, target, level, size, *image.format);
    desktopOf(gl).proxies[{name, level}] = fits ? image : LevelDescription();
    return true;
}

bool tryStorageOnProxy(ContextState& gl, Dimensions dimensions, GLenum name, GLsizei levels, GLenum internalFormat,
                       Size size) {
    const TextureTarget* proxied = targetOfProxy(gl, name);
    if (!proxied) return false;
    const TextureTarget& target = storageTarget(gl, dimensions, proxied->name);
    const LevelDescription base = describe(gl, target, internalFormat, sizedTextureFormat(gl, internalFormat), size);
    if (!base.format) failEnum("internalFormat", internalFormat);
    const bool fits = wouldFit(gl, target, 0, size, *base.format);
    requireLevelCount(target, levels, size);
    for (int level = 0; level < target.levelLimit(); ++level) {
        LevelDescription image = base;
        image.shape = target.reduced(base.shape, level);
        desktopOf(gl).proxies[{name, level}] = fits && level < levels ? image : LevelDescription();
    }
    return true;
}

}  // namespace lanegl::desktop
