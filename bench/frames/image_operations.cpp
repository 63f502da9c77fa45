// Mipmaps, readback, clears and copies.
#include <algorithm>
#include <bit>
#include <cmath>
#include <memory>

#include "frames/operation.hpp"

namespace lanegl::frames {
namespace {

constexpr Size small = {32, 32}, medium = {512, 512}, halfHd = {960, 540};

// A target that holds a quilt, and is bound.
Target quilted(Size size, GLenum format = GL_RGBA8) {
    const Target source = makeTarget(size);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, size.width, size.height, GL_RGBA, GL_UNSIGNED_BYTE,
                    quilt(size).rgba.data());
    Target target = makeTarget(size, {format});
    blit(source, target);
    target.bind();
    return target;
}

Job mipmaps(int side, GLenum format, int count) {
    const Size size = {side, side};
    quilted(size, format);
    const GLuint texture = makeTexture(size, format, std::bit_width(unsigned(side)));
    glCopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 0, 0, side, side);
    return operations(count, [](int) { glGenerateMipmap(GL_TEXTURE_2D); }, [=] { return show(texture, size, 1); });
}

// The parts of a step cover the target.
Job reads(Size size, Size part) {
    quilted(size);
    glPixelStorei(GL_PACK_ROW_LENGTH, size.width);
    const auto picture = std::make_shared<Picture>(size);
    const auto read = [=](int number) {
        const glm::ivec2 corner = cellCorner(number, part, size);
        glReadPixels(corner.x, corner.y, part.width, part.height, GL_RGBA, GL_UNSIGNED_BYTE,
                     &picture->rgba[4 * (size_t(corner.y) * size.width + corner.x)]);
    };
    return operations(int(size.area() / part.area()), read, [=] { return *picture; });
}

Job floatReads(GLenum format) {
    quilted(fullHd, format);
    const auto floats = std::make_shared<std::vector<float>>(4 * fullHd.area());
    const auto read = [=](int) { glReadPixels(0, 0, fullHd.width, fullHd.height, GL_RGBA, GL_FLOAT, floats->data()); };
    return operations(1, read, [=] {
        Picture picture(fullHd);
        std::ranges::transform(*floats, picture.rgba.begin(), [](float value) { return std::lround(255 * value); });
        return picture;
    });
}

void clearAll(int number) {
    glClearColor(1 - float(number % 7) / 8, float(number % 5 + 1) / 6, float(number % 3 + 1) / 4, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
}

Job clears(const Target& target) {
    const Target shown = makeTarget(target.size);
    const auto clear = [=](int number) {
        target.bind();
        clearAll(number);
    };
    return operations(1, clear, [=] {
        blit(target, shown);
        return shown.read();
    });
}

Job scissoredClears() {
    const Target target = makeTarget(medium);
    glEnable(GL_SCISSOR_TEST);
    const auto clear = [](int number) {
        const glm::ivec2 corner = cellCorner(number, small, medium);
        glScissor(corner.x, corner.y, small.width, small.height);
        clearAll(number);
    };
    return operations(runLength, clear, [=] { return target.read(); });
}

Job blits(const Target& from, Size size, GLenum filter) {
    const Target to = makeTarget(size);
    return operations(1, [=](int) { blit(from, to, filter); }, [=] { return to.read(); });
}

Job resolves() {
    const Target samples = makeMultisampledTarget(fullHd);
    makeProgram(coverShader, "in vec2 at; out vec4 color; void main() { color = vec4(fract(8.0 * at), at); }");
    drawCover();
    return blits(samples, fullHd, GL_NEAREST);
}

// `copy` gets the corner in the destination of each part. The destination's texture is bound too.
Job copies(Size size, Size part, void (*copy)(glm::ivec2 corner, Size part)) {
    const Target from = quilted(part), to = makeTarget(size);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from.framebuffer);
    return operations(
        int(size.area() / part.area()), [=](int number) { copy(cellCorner(number, part, size), part); },
        [=] { return show(to.textures[0], size); });
}

void blitUpsideDown(glm::ivec2 corner, Size part) {
    glBlitFramebuffer(0, part.height, part.width, 0, corner.x, corner.y, corner.x + part.width, corner.y + part.height,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

void copyToTexture(glm::ivec2 corner, Size part) {
    glCopyTexSubImage2D(GL_TEXTURE_2D, 0, corner.x, corner.y, 0, 0, part.width, part.height);
}

}  // namespace

Group imageOperations() {
    return {
        "image",
        "Image operation",
        {{"mipmaps_large", "Mipmaps of 2048x2048 RGBA8", [] { return mipmaps(2048, GL_RGBA8, 1); }},
         {"mipmaps_odd", "Mipmaps of 999x999 RGBA8", [] { return mipmaps(999, GL_RGBA8, 1); }},
         {"mipmaps_srgb", "Mipmaps of 1024x1024 sRGB", [] { return mipmaps(1024, GL_SRGB8_ALPHA8, 1); }},
         {"mipmaps_half", "Mipmaps of 1024x1024 RGBA16F", [] { return mipmaps(1024, GL_RGBA16F, 1); }},
         {"mipmaps_small", "Mipmaps of 32x32 RGBA8, 256 times", [] { return mipmaps(32, GL_RGBA8, runLength); }},
         {"read_large", "Reading 1920x1080 RGBA8", [] { return reads(fullHd, fullHd); }},
         {"read_medium", "Reading 256x256 RGBA8", [] { return reads({256, 256}, {256, 256}); }},
         {"read_pixels", "Reading 256 single pixels", [] { return reads({16, 16}, {1, 1}); }},
         {"read_half", "Reading 1920x1080 RGBA16F as floats", [] { return floatReads(GL_RGBA16F); }},
         {"clear_large", "Clearing 1920x1080 colour, depth and stencil", [] { return clears(makeTarget(fullHd)); }},
         {"clear_samples", "Clearing 1920x1080 with four samples",
          [] { return clears(makeMultisampledTarget(fullHd)); }},
         {"clear_medium", "Clearing 256x256", [] { return clears(makeTarget({256, 256})); }},
         {"clear_small", "256 scissored clears of 32x32", scissoredClears},
         {"blit_large", "Blitting 1920x1080", [] { return blits(quilted(fullHd), fullHd, GL_NEAREST); }},
         {"blit_flipped", "Blitting 1920x1080 upside down", [] { return copies(fullHd, fullHd, blitUpsideDown); }},
         {"blit_small", "256 blits of 32x32", [] { return copies(medium, small, blitUpsideDown); }},
         {"blit_nearest", "Doubling to 1920x1080, nearest", [] { return blits(quilted(halfHd), fullHd, GL_NEAREST); }},
         {"blit_up", "Doubling to 1920x1080, linear", [] { return blits(quilted(halfHd), fullHd, GL_LINEAR); }},
         {"blit_down", "Halving 1920x1080, linear", [] { return blits(quilted(fullHd), halfHd, GL_LINEAR); }},
         {"blit_half", "Blitting 1920x1080 RGBA16F to RGBA8",
          [] { return blits(quilted(fullHd, GL_RGBA16F), fullHd, GL_NEAREST); }},
         {"resolve", "Resolving 1920x1080 with four samples", resolves},
         {"copy_large", "`copyTexSubImage2D` of 1920x1080", [] { return copies(fullHd, fullHd, copyToTexture); }},
         {"copy_small", "256 `copyTexSubImage2D` of 32x32", [] { return copies(medium, small, copyToTexture); }}}};
}

}  // namespace lanegl::frames
