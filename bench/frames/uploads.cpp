// Getting bytes into buffers and textures.
#include <GLES3/gl3.h>
// This header needs the one above.
#include <GLES2/gl2ext.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <memory>
#include <random>

#include "frames/operation.hpp"

namespace lanegl::frames {
namespace {

using Bytes = std::vector<uint8_t>;

constexpr Size large = {2048, 2048}, medium = {512, 512}, small = {32, 32};

// Buffers hold RGBA8 pictures, so that their bytes can be compared as pictures are.
Picture showBuffer(Size size) {
    Picture picture(size);
    const size_t bytes = picture.rgba.size();
    std::memcpy(picture.rgba.data(), glMapBufferRange(GL_ARRAY_BUFFER, 0, GLsizeiptr(bytes), GL_MAP_READ_BIT), bytes);
    glUnmapBuffer(GL_ARRAY_BUFFER);
    return picture;
}

Job newBuffers(Size size, int count) {
    const auto replace = [bytes = quilt(size).rgba, buffer = GLuint()](int) mutable {
        glDeleteBuffers(1, &buffer);
        buffer = makeBuffer(GL_ARRAY_BUFFER, bytes);
    };
    return operations(count, replace, [=] { return showBuffer(size); });
}

Job bufferParts(Size size, int parts) {
    const Bytes bytes = quilt(size).rgba;
    makeBuffer(GL_ARRAY_BUFFER, Bytes(bytes.size()));
    const auto write = [=, length = GLsizeiptr(bytes.size() / parts)](int number) {
        const GLintptr offset = number % parts * length;
        glBufferSubData(GL_ARRAY_BUFFER, offset, length, &bytes[offset]);
    };
    return operations(parts, write, [=] { return showBuffer(size); });
}

Job mappedBuffer(Size size) {
    const Bytes bytes = quilt(size).rgba;
    makeBuffer(GL_ARRAY_BUFFER, Bytes(bytes.size()));
    const auto write = [=](int) {
        constexpr GLbitfield access = GL_MAP_WRITE_BIT | GL_MAP_INVALIDATE_BUFFER_BIT;
        std::memcpy(glMapBufferRange(GL_ARRAY_BUFFER, 0, GLsizeiptr(bytes.size()), access), bytes.data(), bytes.size());
        glUnmapBuffer(GL_ARRAY_BUFFER);
    };
    return operations(1, write, [=] { return showBuffer(size); });
}

struct Layout {
    GLint stored;
    GLenum format, type;
    int channels;
};

constexpr Layout rgba8 = {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, 4}, rgb8 = {GL_RGB8, GL_RGB, GL_UNSIGNED_BYTE, 3},
                 r8 = {GL_R8, GL_RED, GL_UNSIGNED_BYTE, 1}, rgba32f = {GL_RGBA32F, GL_RGBA, GL_FLOAT, 4},
                 floatsToHalves = {GL_RGBA16F, GL_RGBA, GL_FLOAT, 4};

Bytes quiltIn(Layout layout, Size size) {
    const Bytes rgba = quilt(size).rgba;
    Bytes bytes;
    for (size_t at = 0; at < rgba.size(); ++at) {
        if (int(at % 4) >= layout.channels) continue;
        if (layout.type == GL_FLOAT) {
            const auto parts = std::bit_cast<std::array<uint8_t, 4>>(float(rgba[at]) / 255);
            bytes.insert(bytes.end(), parts.begin(), parts.end());
        } else {
            bytes.push_back(rgba[at]);
        }
    }
    return bytes;
}

// Each texture is made, defined and deleted in its turn.
Job newTextures(Size size, int count, const std::function<void()>& define) {
    const auto texture = std::make_shared<GLuint>();
    const auto replace = [=](int) {
        glDeleteTextures(1, texture.get());
        *texture = makeTexture();
        define();
    };
    return operations(count, replace, [=] { return show(*texture, size); });
}

Job newTextures(Size size, int count, Layout layout) {
    return newTextures(size, count, [=, bytes = quiltIn(layout, size)] {
        glTexImage2D(GL_TEXTURE_2D, 0, layout.stored, size.width, size.height, 0, layout.format, layout.type,
                     bytes.data());
    });
}

// For formats of one byte a texel, in which any bytes are a valid block.
Job newCompressed(Size size, GLenum format) {
    Bytes blocks(size.area());
    std::ranges::generate(blocks, std::minstd_rand(1));
    return newTextures(size, 1, [=] {
        glCompressedTexImage2D(GL_TEXTURE_2D, 0, format, size.width, size.height, 0, GLsizei(blocks.size()),
                               blocks.data());
    });
}

// A driver may decode blocks when they are uploaded, or each time that it samples them.
Job compressedAndShown(Size size, GLenum format) {
    const Target target = makeTarget(size);
    const Job upload = newCompressed(size, format);
    makeProgram(coverShader, copyingShader);
    const auto step = [=](int number) {
        upload.step(number);
        drawCover();
        glFinish();
    };
    return {step, [=] { return target.read(); }};
}

Job textureParts(Size size, Size part, int count) {
    const GLuint texture = makeTexture(size, GL_RGBA8);
    const auto write = [=, bytes = quilt(part).rgba](int number) {
        const glm::ivec2 corner = cellCorner(number, part, size);
        glTexSubImage2D(GL_TEXTURE_2D, 0, corner.x, corner.y, part.width, part.height, GL_RGBA, GL_UNSIGNED_BYTE,
                        bytes.data());
    };
    return operations(count, write, [=] { return show(texture, size); });
}

}  // namespace

Group uploads() {
    constexpr Size million = {1024, 1024};
    return {
        "upload",
        "Upload",
        {{"buffer_large", "A new buffer of 64 MB", [] { return newBuffers({4096, 4096}, 1); }},
         {"buffer_medium", "A new buffer of 1 MB", [] { return newBuffers(medium, 1); }},
         {"buffer_small", "256 new buffers of 4 kB", [] { return newBuffers(small, runLength); }},
         {"buffer_rewrite", "`bufferSubData` of 8 MB", [] { return bufferParts({2048, 1024}, 1); }},
         {"buffer_parts", "256 `bufferSubData` of 256 bytes", [] { return bufferParts({128, 128}, runLength); }},
         {"buffer_mapped", "Mapping and filling 1 MB", [] { return mappedBuffer(medium); }},
         {"rgba8_large", "A new 2048x2048 RGBA8 texture", [] { return newTextures(large, 1, rgba8); }},
         {"rgba8_medium", "A new 512x512 RGBA8 texture", [] { return newTextures(medium, 1, rgba8); }},
         {"rgba8_small", "256 new 32x32 RGBA8 textures", [] { return newTextures(small, runLength, rgba8); }},
         {"rgb8", "A new 2048x2048 RGB8 texture", [] { return newTextures(large, 1, rgb8); }},
         {"r8", "A new 2048x2048 R8 texture", [] { return newTextures(large, 1, r8); }},
         {"rgba32f", "A new 1024x1024 RGBA32F texture", [=] { return newTextures(million, 1, rgba32f); }},
         {"rgba16f", "A new 1024x1024 RGBA16F texture from floats",
          [=] { return newTextures(million, 1, floatsToHalves); }},
         {"etc2", "A new 1024x1024 ETC2 texture", [=] { return newCompressed(million, GL_COMPRESSED_RGBA8_ETC2_EAC); }},
         {"dxt5", "A new 1024x1024 DXT5 texture",
          [=] { return newCompressed(million, GL_COMPRESSED_RGBA_S3TC_DXT5_EXT); }},
         {"dxt5_drawn", "A new 1024x1024 DXT5 texture, drawn once",
          [=] { return compressedAndShown(million, GL_COMPRESSED_RGBA_S3TC_DXT5_EXT); }},
         {"texture_rewrite", "`texSubImage2D` of 1920x1080", [] { return textureParts(fullHd, fullHd, 1); }},
         {"texture_parts", "256 `texSubImage2D` of 32x32", [] { return textureParts(medium, small, runLength); }}}};
}

}  // namespace lanegl::frames
