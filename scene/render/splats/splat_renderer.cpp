#include "render/splats/splat_renderer.hpp"

#include <cstring>

#include "pose/normals.hpp"
#include "render/gbuffer.hpp"
#include "render/rows.hpp"
#include "render/splats/tiles.hpp"

namespace lanegl::scene {
namespace {

// A mesh may cover some of a pixel but not its centre, and is then as deep as beside it. Infinite if there is none.
float meshDepthAt(const Image<float>& depths, int x, int y) {
    if (depths(x, y) != 0) return depths(x, y);
    float nearest = std::numeric_limits<float>::infinity();
    for (int row = std::max(y - 1, 0); row <= std::min(y + 1, depths.size().height - 1); ++row)
        for (int column = std::max(x - 1, 0); column <= std::min(x + 1, depths.size().width - 1); ++column)
            if (depths(column, row) != 0) nearest = std::min(nearest, depths(column, row));
    return nearest;
}

template <class Value, size_t channels, class Values>
void setPixel(Image<Value, channels>& image, int x, int y, Values values) {
    for (size_t i = 0; image && i < channels; ++i) image.row(y)[x * channels + i] = Value(values[int(i)]);
}

// Writes a splat into the passes as if it were a mesh.
class SurfaceWriter {
public:
    SurfaceWriter(const SortedSplats& sorted, const Shot& shot, Frame& frame)
        : sorted(sorted), shot(shot), frame(frame) {}

    void write(int x, int y, uint32_t number) const {
        const double depth = sorted.splats[number].depth;
        float& nearest = frame.depth.row(y)[x];
        if (nearest != 0 && nearest <= depth * shot.camera.unit) return;
        nearest = float(depth * shot.camera.unit);

        const SortedSplats::Copy& copy = sorted.copyOf(number);
        const Splats& splats = *copy.part->primitive.splats;
        const glm::dvec3 point = pixels.pointAt({x + 0.5, y + 0.5}, depth);
        setPixel(frame.id, x, y, std::array{copy.node});
        setPixel(frame.uv, x, y, glm::vec2(0));
        if (frame.position) setPixel(frame.position, x, y, toScene * glm::dvec4(point, 1));
        if (frame.albedo) setPixel(frame.albedo, x, y, albedoOf(splats.color(number - copy.first)));
        if (!frame.normal && !frame.modelNormal) return;
        const glm::dvec3 normal = normalOf(copy, number, pixels.hasPerspective ? -point : glm::dvec3(0, 0, 1));
        setPixel(frame.normal, x, y, shot.convention == Convention::OpenCV ? normal * glm::dvec3(1, -1, -1) : normal);
        setPixel(frame.modelNormal, x, y, glm::dmat3(toScene) * normal / shot.camera.unit);
    }

private:
    static glm::vec4 albedoOf(glm::vec3 color) {
        const auto byte = [](float value) { return value > 0 ? std::min(value, 1.0f) * 255 + 0.5f : 0; };
        return {byte(color.r), byte(color.g), byte(color.b), 255};
    }

    // The splat's shortest axis, on the side of the eye.
    static glm::dvec3 normalOf(const SortedSplats::Copy& copy, size_t number, glm::dvec3 toEye) {
        const Splats& splats = *copy.part->primitive.splats;
        const glm::vec3 scale = splats.scale(number - copy.first);
        const int shortest = std::min({2, 1, 0}, [&](int a, int b) { return scale[a] < scale[b]; });
        const glm::dvec3 axis = splats.axes(number - copy.first)[shortest];
        const glm::dvec3 normal = normalMatrix(glm::dmat3(copy.modelView)) * axis;
        const double side = glm::dot(normal, toEye);
        return glm::normalize(side == 0 ? toEye : side > 0 ? normal : -normal);
    }

    const SortedSplats& sorted;
    const Shot& shot;
    Frame& frame;
    PixelMapping pixels{shot.camera.projection, frame.depth.size()};
    glm::dmat4 toScene = glm::inverse(shot.camera.view);
};

}  // namespace

void SplatRenderer::drawColor(image::Bitmap& drawn, const Image<float>& depths) const {
    const auto rowIn = [&](const SplatTile& tile, int y) {
        return &drawn.row(tile.top + y)[tile.left * sizeof(Rgba8)];
    };
    const TileVisitor loadMeshes = [&](SplatTile& tile, Size part) {
        std::memset(tile.pixels, 0, sizeof tile.pixels);
        for (int y = 0; y < part.height; ++y) std::memcpy(tile.pixels[y], rowIn(tile, y), part.width * sizeof(Rgba8));
        for (int y = 0; y < SplatTile::side; ++y)
            for (int x = 0; x < SplatTile::side; ++x)
                tile.meshDepths[y][x] =
                    tile.pixels[y][x] == 0 ? 0
                                           : float(meshDepthAt(depths, tile.left + x, tile.top + y) / shot.camera.unit);
    };
    const TileVisitor store = [&](SplatTile& tile, Size part) {
        for (int y = 0; y < part.height; ++y) std::memcpy(rowIn(tile, y), tile.pixels[y], part.width * sizeof(Rgba8));
    };
    if (drawn) return drawSplatTiles(sorted, SplatTarget::ColorAmongMeshes, deadline, loadMeshes, store);
    drawn = image::Bitmap(size);
    drawSplatTiles(sorted, SplatTarget::Color, deadline, nullptr, store);
}

void SplatRenderer::drawSurfaces(Passes stored, Frame& frame) const {
    forEachStoredPass(frame, [&]<class Value, size_t channels>(Pass pass, Image<Value, channels>& image) {
        if (image || !stored.has(pass)) return;
        image = Image<Value, channels>(size);
        forEachRow(size, [&](int y) { std::ranges::fill(image.row(y), 0); });
    });
    const SurfaceWriter writer(sorted, shot, frame);
    drawSplatTiles(sorted, SplatTarget::Surface, deadline, nullptr, [&](const SplatTile& tile, Size part) {
        for (int y = 0; y < part.height; ++y)
            for (int x = 0; x < part.width; ++x)
                if (tile.pixels[y][x] != SplatTile::noSplat)
                    writer.write(tile.left + x, tile.top + y, tile.pixels[y][x]);
    });
}

}  // namespace lanegl::scene
