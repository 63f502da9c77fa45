// glBitmap and glDrawPixels, which both become rectangles in window coordinates.
#include <cmath>

#include "desktop/pixel_formats.hpp"
#include "gl/textures/pixel_memory.hpp"
#include "legacy/drawing.hpp"
#include "legacy/planning.hpp"
#include "legacy/rows.hpp"

namespace lanegl::legacy {
namespace {

void requireImageSize(GLsizei width, GLsizei height) {
    requireNotNegative("width", width);
    requireNotNegative("height", height);
    if (std::max(width, height) > maxImageSize)
        fail(GL_INVALID_VALUE, "width and height must be at most MAX_TEXTURE_SIZE (", maxImageSize, ")");
}

// A whole number, or one so far away that nothing placed there is seen.
int toPixel(float coordinate) { return int(std::fmin(std::fmax(coordinate, -2 * maxImageSize), 2 * maxImageSize)); }

void addRectangle(VertexBatch& batch, const Rect& rectangle, int x, int y, float depth) {
    const Rect seen =
        Rect{rectangle.left + x, rectangle.bottom + y, rectangle.right + x, rectangle.top + y}.intersection(
            {0, 0, maxImageSize, maxImageSize});
    if (seen.isEmpty()) return;
    static constexpr AttributeValues unused{};
    for (const int row : {seen.bottom, seen.top})
        for (const int column : {seen.left, seen.right}) batch.addVertex({float(column), float(row), depth, 1}, unused);
    batch.primitives.append(GL_TRIANGLE_STRIP, batch.vertexCount() - 4, 4);
}

// The set bits, as rectangles that do not overlap. Drawing those takes no texture, and discards no fragment.
struct Bitmap {
    CountedVector<Rect> rectangles;
    float xOrigin, yOrigin, xMove, yMove;
};

// OpenGL 2.1, section 3.6.4.
CountedVector<Rect> unpackBitmap(LegacyState& gl, int width, int height, const GLubyte* pointer) {
    if (width == 0 || height == 0) return {};
    const PixelStorage& storage = gl.images.unpack;
    const size_t rowBits = storage.rowLength > 0 ? storage.rowLength : width;
    const size_t rowBytes = roundUp(int64_t(rowBits + 7) / 8, storage.alignment);
    const auto bitAt = [&](int x, int y) {
        return (size_t(storage.skipRows) + y) * rowBytes * 8 + storage.skipPixels + x;
    };
    const std::byte* bytes = unpackedBytes(gl, PixelPointer<const void>{pointer}, bitAt(width - 1, height - 1) / 8 + 1);
    if (!bytes) return {};
    const auto isSet = [&](int x, int y) {
        const size_t bit = bitAt(x, y);
        return hasBit(uint32_t(bytes[bit / 8]), int(storage.lsbFirst ? bit % 8 : 7 - bit % 8));
    };

    CountedVector<Rect> rectangles;
    std::vector<size_t> latestFrom(width, SIZE_MAX);  // by the column in which it starts
    for (int y = 0; y < height; ++y)
        for (int x = 0; x < width; ++x) {
            const int left = x;
            while (x < width && isSet(x, y)) ++x;
            if (x == left) continue;
            size_t& below = latestFrom[left];
            if (below != SIZE_MAX && rectangles[below].top == y && rectangles[below].right == x) {
                ++rectangles[below].top;
            } else {
                below = rectangles.size();
                rectangles.push_back({left, y, x, y + 1});
            }
        }
    return rectangles;
}

// The bitmaps of a string join one batch.
void drawBitmap(LegacyState& gl, const Bitmap& bitmap) {
    requireNoOpenPrimitive(gl);
    if (!gl.batchHoldsBitmaps) settle(gl);
    requireFixedFunction(gl, "glBitmap");
    if (!gl.fixed.raster.isValid) return;
    // A whole position that has been through the matrices may fall just short.
    constexpr float slack = 1e-4f;
    Vec4& window = gl.fixed.raster.window;
    const int x = toPixel(std::floor(window[0] + slack - bitmap.xOrigin));
    const int y = toPixel(std::floor(window[1] + slack - bitmap.yOrigin));
    for (const Rect& rectangle : bitmap.rectangles) {
        gl.batchHoldsBitmaps = true;
        addRectangle(gl.batch, rectangle, x, y, window[2]);
        drawBatchIfFull(gl);
    }
    window[0] += bitmap.xMove;
    window[1] += bitmap.yMove;
}

void bitmap(LegacyState& gl, GLsizei width, GLsizei height, GLfloat xOrigin, GLfloat yOrigin, GLfloat xMove,
            GLfloat yMove, const GLubyte* bits) {
    requireImageSize(width, height);
    listedAsItIs<drawBitmap>(gl, {unpackBitmap(gl, width, height, bits), xOrigin, yOrigin, xMove, yMove});
}

void drawImage(LegacyState& gl, const std::shared_ptr<TextureObject>& texture) {
    requireFixedFunction(gl, "glDrawPixels");
    if (!texture || !gl.fixed.raster.isValid) return;
    const Image& image = *texture->baseImage().storage;
    if (!image.format.isColor() && !drawTarget(gl).depth.image) fail(GL_INVALID_OPERATION, "there is no depth buffer");
    // The first pixel whose center is not short of the position.
    const Vec4& window = gl.fixed.raster.window;
    const int x = toPixel(std::ceil(window[0] - 0.5f)), y = toPixel(std::ceil(window[1] - 0.5f));
    VertexBatch batch;
    addRectangle(batch, {0, 0, image.shape.width, image.shape.height}, x, y, window[2]);
    if (batch.isEmpty()) return;

    DrawPlan plan = planWindowDraw(gl);
    plan.key.imageFormat = image.format.isColor() ? GL_RGBA : GL_DEPTH_COMPONENT;
    plan.imageCorner = {float(x), float(y), 0, 0};
    TextureUnit& unit = gl.images.units[imageUnit];
    const ScopedValue binding(unit.textures[texture->target->index()], texture);
    const ScopedValue noSampler(unit.sampler, nullptr);
    drawInWindow(gl, plan, arraysOf(gl, batch), batch.primitives);
}

// Null if there are no pixels.
std::shared_ptr<TextureObject> unpackImage(LegacyState& gl, Size size, GLenum format, GLenum type,
                                           const PixelSource& pixels) {
    if (isOneOf(format, GL_STENCIL_INDEX, GL_DEPTH_STENCIL)) refuse("glDrawPixels of stencil values", GL_INVALID_ENUM);
    refuseIfAbsent(format);
    refuseIfAbsent(type);
    const ClientLayout& layout = pixelLayout(format, type);
    const GLenum internalFormat = format == GL_DEPTH_COMPONENT ? GL_DEPTH_COMPONENT32F
                                  : type == GL_UNSIGNED_BYTE   ? GL_RGBA8
                                                               : GL_RGBA32F;
    const TexelFormat& stored = *findTexelFormat(internalFormat);
    requireSameKind(layout, stored);
    const auto rows = unpackedRows(gl, pixels, layout, size, Dimensions::Two);
    if (!rows || size.isEmpty()) return nullptr;
    const auto image = allocateImage(gl.renderer(), stored, shapeOf(size), Contents::ToBeWritten);
    transfer::upload(gl.renderer(), *rows, *image, {}, size, false);

    auto texture = std::make_shared<TextureObject>();
    texture->reservation.raiseTo(sizeof(TextureObject));
    texture->setTarget(textureTarget(gl, GL_TEXTURE_2D));
    texture->sampling.minFilter = texture->sampling.magFilter = GL_NEAREST;
    texture->define(0, 0, {image, internalFormat});
    return texture;
}

void drawPixels(LegacyState& gl, GLsizei width, GLsizei height, GLenum format, GLenum type, const PixelSource& pixels) {
    requireImageSize(width, height);
    listed<drawImage>(gl, unpackImage(gl, {width, height}, format, type, pixels));
}

}  // namespace

std::vector<EntryPoint> pixelEntryPoints() {
    return {LANEGL_ENTRY(glBitmap, bitmap), LANEGL_ENTRY(glDrawPixels, drawPixels)};
}

}  // namespace lanegl::legacy
