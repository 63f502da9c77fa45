// The setup and raster kernels alone, on one tile, so that they can be tested where the engine is not built.
#include "kernels/raster/raster.hpp"

#include <bit>
#include <cmath>
#include <memory>
#include <numeric>
#include <random>
#include <ranges>
#include <vector>

#include "kernels/setup/setup.hpp"
#include "support/catch.hpp"
#include "support/digest.hpp"

namespace lanegl {
namespace {

constexpr int vertexCount = 3 * batchLanes, vertexBytes = 32;
constexpr float halfTile = 0.5f * tileSize * subpixels;

struct Vertex {
    ScreenPoint at;
    float z, w, varying;
};

// Clusters of three, from much smaller than a pixel to many tiles wide. Positions survive projection exactly.
std::vector<Vertex> randomVertices(unsigned seed) {
    std::mt19937 random(seed);
    const auto within = [&](int reach) { return int(random() % unsigned(2 * reach + 1)) - reach; };
    const int reach = subpixels << (seed % 12), grid = seed % 5 == 0 ? subpixels / 8 : 1;
    std::vector<Vertex> vertices;
    for (ScreenPoint middle{}; vertices.size() < vertexCount;) {
        if (vertices.size() % 3 == 0) middle = {within(int(halfTile)), within(int(halfTile))};
        const auto place = [&](int center) { return (center + within(reach)) / grid * grid + int(halfTile); };
        vertices.push_back({{place(middle.x), place(middle.y)},
                            float(within(1000)) / 1024,
                            float(1 << random() % 3),
                            float(within(1000)) / 256});
    }
    return vertices;
}

// A pixel's center may lie on the horizon of a triangle that covers only a sample. Processors give NaN different signs.
uint32_t withOneNan(uint32_t bits) { return std::isnan(std::bit_cast<float>(bits)) ? ~0u : bits; }

struct Style {
    float lineWidth = 1;
    bool samplesAtCenter = false;
};

// Draws the vertices as a list, into a visibility buffer.
class Tile {
public:
    Tile(Isa isa, PrimitiveKind kind, int samples, const std::vector<Vertex>& vertices, const SampleTests& tests,
         Style style = {})
        : setup(kernels<SetupKernels>(isa)),
          raster(kernels<RasterKernels>(isa)),
          state({.kind = kind,
                 .samples = samples,
                 .clip = wholeTile,
                 .scale = {halfTile, halfTile, 0.5f},
                 .center = {halfTile, halfTile, 0.5f},
                 .keepsClockwise = true,
                 .keepsCounterclockwise = true,
                 .varyings = {1},
                 .vertexBytes = vertexBytes,
                 .samplesAtCenter = style.samplesAtCenter,
                 .lineShape = samples == 1 || style.samplesAtCenter ? LineShape::Aliased : LineShape::Rectangle,
                 .lineWidth = style.lineWidth}) {
        project(vertices);
        const std::vector<uint32_t> primitives = list();
        for (int done = 0, count = int(primitives.size()) - rasterLookAhead; done < count;)
            done += raster.rasterize(draw(), tests, &primitives[done], count - done, {visibility.get()});
    }

    // The first vertex of the primitive in front, or -1.
    int shownAt(int x, int y, int sample) const {
        const uint32_t primitive = visibility->primitives[sample * planeWords + positionInTile(x, y)];
        return primitive ? int(primitiveAt(bytes(), primitive).vertices[0] - recordsAt) / vertexBytes : -1;
    }

    uint32_t depthAt(int x, int y, int sample) const { return depth[sample * planeWords + positionInTile(x, y)]; }

    // Of every depth, and of the varying and the position of each pixel that shows. Empties the visibility buffer.
    uint32_t digest() {
        uint32_t sum =
            std::accumulate(depth.begin(), depth.end(), 0u, [](uint32_t a, uint32_t b) { return a * 31 + b; });
        std::vector<uint32_t> primitives(maxSamples * tilePixels + batchLanes), places(primitives.size());
        Fragments quads = {primitives.data(), places.data(), 0, true};
        raster.collectVisible(*visibility, state.samples, quads);
        for (int quad = 0; quad < quads.count; ++quad) {
            Row coverage, varyings[4], fragCoord[4];
            raster.interpolate(draw(), quads.slice(quad, 1), {&coverage, varyings, fragCoord});
            // Vectors of other widths list quads in another order.
            for (int lane = 0; lane < 4; ++lane)
                if (coverage.lanes[lane])
                    sum += (withOneNan(varyings[0].lanes[lane]) ^ fragCoord[2].lanes[lane]) * (places[quad] | 1);
        }
        return sum;
    }

private:
    static constexpr uint32_t recordsAt = 1024, primitivesAt = recordsAt + (vertexCount + maxLanes) * vertexBytes;

    const std::byte* bytes() const { return heap.data(); }
    ChunkVertices chunk() { return {&heap[recordsAt], points.data(), clipPositions.data()}; }
    TileDraw draw() { return {bytes(), &state, 0, 0, depth.data()}; }

    void project(const std::vector<Vertex>& vertices) {
        for (int first = 0; first < vertexCount; first += batchLanes) {
            std::array<Row, 8> rows{};
            for (int lane = 0; lane < batchLanes; ++lane) {
                const auto [at, z, w, varying] = vertices[first + lane];
                const std::array outputs = {
                    (float(at.x) / halfTile - 1) * w, (float(at.y) / halfTile - 1) * w, z * w, w, varying, varying};
                for (size_t row = 0; row < outputs.size(); ++row)
                    rows[row].lanes[lane] = std::bit_cast<uint32_t>(outputs[row]);
            }
            Projection summary;
            setup.project(state, rows.data(), batchLanes, chunk(), first, summary);
            REQUIRE_FALSE(summary.anyNeedsClipping);
        }
    }

    std::vector<uint32_t> list() {
        std::array<uint16_t, vertexCount + 4 * maxLanes> corners{};
        std::iota(corners.begin(), corners.begin() + vertexCount, 0);
        std::array<uint32_t, vertexCount + maxLanes> numbers;
        std::array<TileRange, vertexCount + maxLanes> tiles;
        const int kept =
            setup.cull(state, chunk(), corners.data(), vertexCount / int(state.kind), {numbers.data(), tiles.data()});
        setup.listPrimitives(state, recordsAt, 0, corners.data(), numbers.data(), kept,
                             reinterpret_cast<Primitive*>(&heap[primitivesAt]));
        std::vector<uint32_t> offsets(kept + rasterLookAhead);
        for (int i = 0; i < kept; ++i) offsets[i] = primitivesAt + i * sizeof(Primitive);
        return offsets;
    }

    const SetupKernels& setup;
    const RasterKernels& raster;
    const SetupState state;
    std::vector<std::byte> heap{primitivesAt + (vertexCount + maxLanes) * sizeof(Primitive)};
    std::array<ScreenPoint, vertexCount + maxLanes> points{};
    std::array<Row, 4 * vertexCount / batchLanes> clipPositions;
    std::vector<uint32_t> depth = std::vector<uint32_t>(size_t(maxSamples) * planeWords, ~0u);
    std::unique_ptr<Visibility> visibility = std::make_unique<Visibility>();
};

// A sample on an edge counts as a hair to the right, and a smaller hair up.
bool covers(const Vertex* triangle, ScreenPoint sample) {
    int sides = 0;
    for (int i = 0; i < 3; ++i) {
        const ScreenPoint from = triangle[i].at, to = triangle[(i + 1) % 3].at;
        const int64_t alongX = to.x - from.x, alongY = to.y - from.y;
        int64_t side = alongX * (sample.y - from.y) - alongY * (sample.x - from.x);
        if (side == 0) side = alongY != 0 ? -alongY : alongX;
        sides += int(side > 0) - int(side < 0);
    }
    return sides == 3 || sides == -3;
}

int lastCovering(const std::vector<Vertex>& vertices, ScreenPoint sample) {
    int first = vertexCount - 3;
    while (first >= 0 && !covers(&vertices[first], sample)) first -= 3;
    return std::max(first, -1);
}

// Calls use(x, y, sample) for all of the tile, and counts how often it is true.
int countSamples(int samples, const auto& use) {
    int count = 0;
    for (int i = 0; i < samples * tilePixels; ++i) count += use(i % tileSize, i / tileSize % tileSize, i / tilePixels);
    return count;
}

TEST_CASE("a sample shows the last triangle that covers it", "[raster]") {
    const int samples = GENERATE(1, maxSamples);
    for (unsigned seed = 0; seed < 12; ++seed) {
        const std::vector<Vertex> vertices = randomVertices(seed);
        for (const Isa isa : runnableIsas()) {
            const Tile tile(isa, PrimitiveKind::Triangle, samples, vertices, {});
            const int wrong = countSamples(samples, [&](int x, int y, int sample) {
                const SamplePosition within = samplePosition(samples, sample);
                return tile.shownAt(x, y, sample) !=
                       lastCovering(vertices, {x * subpixels + within.x, y * subpixels + within.y});
            });
            CAPTURE(samples, seed, isaName(isa));
            REQUIRE(wrong == 0);
        }
    }
}

// OpenGL 3.3, section 3.5.1: the segment, moved by (-e, -e^2), meets the pixel's diamond and does not end in it.
bool exitsDiamond(ScreenPoint from, ScreenPoint to, int x, int y) {
    constexpr double e = 0x1p-17, radius = 0.5 * subpixels;
    double enters = 0, leaves = 1;
    for (const int sign : {1, -1}) {  // the diamond lies between two pairs of diagonals
        const double start = (from.x - (x + 0.5) * subpixels - e) + sign * (from.y - (y + 0.5) * subpixels - e * e);
        const double step = (to.x - from.x) + sign * (to.y - from.y);
        if (step == 0 && std::abs(start) > radius) return false;
        if (step == 0) continue;
        enters = std::max(enters, std::min((-radius - start) / step, (radius - start) / step));
        leaves = std::min(leaves, std::max((-radius - start) / step, (radius - start) / step));
    }
    return enters < leaves && leaves < 1;
}

// Section 3.5.2: each pixel of a thin line that is moved down, or to the left, starts a column or a row of them.
std::vector<int> lastAliasedLines(const std::vector<Vertex>& vertices, int width) {
    std::vector<int> shown(tilePixels, -1);
    for (int first = 0; first < vertexCount; first += 2) {
        ScreenPoint from = vertices[first].at, to = vertices[first + 1].at;
        const int up = std::abs(to.x - from.x) >= std::abs(to.y - from.y), right = 1 - up;
        const int shift = (width - 1) * subpixels / 2;
        for (ScreenPoint* end : {&from, &to}) *end = {end->x - right * shift, end->y - up * shift};
        const auto pixelsBetween = [&](int a, int b) {
            return std::views::iota(std::clamp(std::min(a, b) / subpixels - 2, -width, tileSize),
                                    std::clamp(std::max(a, b) / subpixels + 2, -width, tileSize));
        };
        for (const int y : pixelsBetween(from.y, to.y))
            for (const int x : pixelsBetween(from.x, to.x))
                for (int i = exitsDiamond(from, to, x, y) ? 0 : width; i < width; ++i)
                    if (const unsigned column = x + right * i, row = y + up * i; (column | row) < tileSize)
                        shown[row * tileSize + column] = first;
    }
    return shown;
}

TEST_CASE("a wide aliased line is copies of a thin one that follows the diamond-exit rule", "[raster]") {
    for (const auto& [seed, width] : {std::pair(0, 1), {0, 2}, {1, 3}, {2, 4}, {3, 7}, {5, 2}, {6, 5}, {12, 80}}) {
        const std::vector<Vertex> vertices = randomVertices(seed);
        const std::vector<int> expected = lastAliasedLines(vertices, width);
        for (const Isa isa : runnableIsas()) {
            const Tile tile(isa, PrimitiveKind::Line, 1, vertices, {}, {.lineWidth = float(width)});
            CAPTURE(seed, width, isaName(isa));
            CHECK(countSamples(
                      1, [&](int x, int y, int) { return tile.shownAt(x, y, 0) != expected[y * tileSize + x]; }) == 0);
        }
    }
}

// In subpixels, and negative outside.
double depthInRectangle(const Vertex* line, double width, ScreenPoint sample) {
    const double alongX = line[1].at.x - line[0].at.x, alongY = line[1].at.y - line[0].at.y;
    const double x = sample.x - line[0].at.x, y = sample.y - line[0].at.y, length = std::hypot(alongX, alongY);
    const double ahead = (alongX * x + alongY * y) / length, aside = (alongX * y - alongY * x) / length;
    return length == 0 ? -subpixels : std::min({ahead, length - ahead, width * subpixels / 2 - std::abs(aside)});
}

TEST_CASE("a multisampled line is a rectangle of its width, to within a subpixel", "[raster]") {
    for (const auto& [seed, width] : {std::pair(1, 1.5f), {4, 3.25f}, {9, 90.0f}}) {
        const std::vector<Vertex> vertices = randomVertices(seed);
        for (const Isa isa : runnableIsas()) {
            const Tile tile(isa, PrimitiveKind::Line, maxSamples, vertices, {}, {.lineWidth = width});
            const auto isWrong = [&, width = width](int x, int y, int sample) {
                const SamplePosition within = multisamplePositions[sample];
                const ScreenPoint at = {x * subpixels + within.x, y * subpixels + within.y};
                const int shown = tile.shownAt(x, y, sample);
                for (int later = vertexCount - 2; later > shown; later -= 2)
                    if (depthInRectangle(&vertices[later], width, at) > 1) return true;
                return shown >= 0 && depthInRectangle(&vertices[shown], width, at) < -1;
            };
            CAPTURE(seed, width, isaName(isa));
            CHECK(countSamples(maxSamples, isWrong) == 0);
        }
    }
}

const SampleTests nearest = {
    .testsDepth = true, .writesDepth = true, .depth = Comparison::of(GL_LESS), .depthScale = 0xffffff, .depthShift = 8};

TEST_CASE("with multisampling off, every sample is what a single one would be", "[raster]") {
    const PrimitiveKind kind = GENERATE(PrimitiveKind::Point, PrimitiveKind::Line, PrimitiveKind::Triangle);
    for (const unsigned seed : {0, 1, 3, 5, 8}) {
        const std::vector<Vertex> vertices = randomVertices(seed);
        for (const Isa isa : runnableIsas()) {
            const Tile one(isa, kind, 1, vertices, nearest, {.lineWidth = 2});
            const Tile four(isa, kind, maxSamples, vertices, nearest, {.lineWidth = 2, .samplesAtCenter = true});
            const auto differs = [&](int x, int y, int sample) {
                return four.shownAt(x, y, sample) != one.shownAt(x, y, 0) ||
                       four.depthAt(x, y, sample) != one.depthAt(x, y, 0);
            };
            CAPTURE(kind, seed, isaName(isa));
            CHECK(countSamples(maxSamples, differs) == 0);
        }
    }
}

TEST_CASE("depth and varyings are the same bits on every ISA that fuses", "[raster]") {
    constexpr test::ExpectedDigests expectedDigests = {0x3fbfe330a6687781, 0x9c56c4e6d84aa5cb};
    for (const Isa isa : runnableIsas()) {
        CAPTURE(isaName(isa));
        test::Digest digest;
        for (const PrimitiveKind kind : {PrimitiveKind::Point, PrimitiveKind::Line, PrimitiveKind::Triangle})
            for (unsigned seed = 0; seed < 36; ++seed)
                digest.add(Tile(isa, kind, seed < 24 ? 1 : maxSamples, randomVertices(seed), nearest).digest());
        CHECK(digest.value == expectedDigests.on(isa));
    }
}

}  // namespace
}  // namespace lanegl
