// Texture lookups on the ISA that LANEGL_ISA selects. An item is one pixel's lookup.
#include <benchmark/benchmark.h>

#include <bit>
#include <cmath>
#include <random>

#include "kernels/sample/sampler.hpp"

namespace lanegl {
namespace {

struct Case {
    GLenum format = GL_RGBA8, target = GL_TEXTURE_2D;
    int size = 1024;
    GLenum minFilter = GL_LINEAR_MIPMAP_LINEAR;
    float texelsPerPixel = 1.5f;
    bool isDense = false;  // every quad is from another triangle, at a scale of its own
    LodSource lod = LodSource::Quads;
    float anisotropy = 1;
};

class Texture {
public:
    explicit Texture(const Case& test) {
        sampler.target = test.target;
        sampler.format = findTexelFormat(test.format);
        sampler.levelCount = int(std::bit_width(unsigned(test.size)));
        sampler.state.minFilter = test.minFilter;
        sampler.state.magFilter = test.minFilter == GL_NEAREST ? GL_NEAREST : GL_LINEAR;
        sampler.state.maxAnisotropy = test.anisotropy;
        if (sampler.format->depth.bits) sampler.state.compareMode = GL_COMPARE_REF_TO_TEXTURE;
        for (int index = 0; index < sampler.levelCount; ++index) addLevel(sampler.levels[index], test.size >> index);
        kernels<SampleKernels>(selectedIsa()).prepare(sampler);
    }

    Sampler sampler;

private:
    void addLevel(TextureLevel& level, int size) {
        constexpr int padding = 64;
        const int rowBytes = size * sampler.format->bytes + padding;
        level = {size, size, sampler.target == GL_TEXTURE_3D ? size : 1, rowBytes, size_t(rowBytes) * size};
        for (int face = 0; face < (sampler.target == GL_TEXTURE_CUBE_MAP ? 6 : 1); ++face)
            level.faces[face] =
                &images.emplace_back(padding + level.sliceBytes * level.depth, std::byte(0x38))[padding];
    }

    std::vector<std::vector<std::byte>> images;
};

using Arguments = std::array<Row, sampleLodRow + 1>;

// The quads of a 64x64 tile in order, on a slightly turned surface.
std::vector<Arguments> tileOf(const Case& test) {
    std::mt19937 random(1);
    std::uniform_real_distribution<float> unit;
    std::vector<Arguments> batches(64 * 64 / batchLanes);
    const bool isCube = test.target == GL_TEXTURE_CUBE_MAP;
    const float step = test.texelsPerPixel / float(test.size) * (isCube ? 2.0f : 1.0f);
    for (int quad = 0; quad < 32 * 32; ++quad) {
        const float scale = test.isDense ? std::exp2(3 * unit(random) - 1) : 1;
        for (int member = 0; member < 4; ++member) {
            const int column = quad % 32 * 2, row = quad / 32 * 2, right = member % 2, up = member / 2;
            const float x = (float(column) + float(right) * scale) * step * test.anisotropy;
            const float y = (float(row) + float(up) * scale) * step;
            const float values[] = {0.1f + 0.98f * x + 0.2f * y, 0.2f + 0.98f * y - 0.02f * x,
                                    isCube ? 1 : 0.3f + 0.1f * x, 0.5f, std::log2(test.texelsPerPixel)};
            const int pixel = 4 * quad + member;
            for (int i = 0; i <= sampleLodRow; ++i)
                batches[pixel / batchLanes][i].lanes[pixel % batchLanes] = std::bit_cast<uint32_t>(values[i]);
        }
    }
    return batches;
}

void sample(benchmark::State& state, const Case& test) {
    const Texture texture(test);
    const std::vector<Arguments> batches = tileOf(test);
    const Lookup lookup = {test.lod};
    Row results[4];
    for ([[maybe_unused]] const auto iteration : state) {
        for (const Arguments& arguments : batches)
            texture.sampler.sample(texture.sampler, lookup, arguments.data(), results, batchLanes);
        benchmark::DoNotOptimize(results);
    }
    state.SetItemsProcessed(state.iterations() * int64_t(batches.size()) * batchLanes);
}

BENCHMARK_CAPTURE(sample, rgba8_nearest, {.minFilter = GL_NEAREST});
BENCHMARK_CAPTURE(sample, rgba8_bilinear, {.minFilter = GL_LINEAR});
BENCHMARK_CAPTURE(sample, rgba8_magnified, {.texelsPerPixel = 0.6f});
BENCHMARK_CAPTURE(sample, rgba8_trilinear, {});
BENCHMARK_CAPTURE(sample, rgba8_dense_mesh, {.isDense = true});
BENCHMARK_CAPTURE(sample, rgba8_wrapping_often, {.size = 16});
BENCHMARK_CAPTURE(sample, rgba8_anisotropic_4, {.anisotropy = 4});
BENCHMARK_CAPTURE(sample, rgba8_volume, {.target = GL_TEXTURE_3D, .size = 128});
BENCHMARK_CAPTURE(sample, rgba8_cube, {.target = GL_TEXTURE_CUBE_MAP, .size = 512});
BENCHMARK_CAPTURE(sample, rgba8_cube_at_edges, {.target = GL_TEXTURE_CUBE_MAP, .size = 4, .lod = LodSource::Explicit});
BENCHMARK_CAPTURE(sample, srgb8_trilinear, {.format = GL_SRGB8_ALPHA8});
BENCHMARK_CAPTURE(sample, rgb565_trilinear, {.format = GL_RGB565});
BENCHMARK_CAPTURE(sample, r8_bilinear, {.format = GL_R8, .minFilter = GL_LINEAR});
BENCHMARK_CAPTURE(sample, rgba16f_bilinear, {.format = GL_RGBA16F, .minFilter = GL_LINEAR});
BENCHMARK_CAPTURE(sample, rgba32f_nearest, {.format = GL_RGBA32F, .minFilter = GL_NEAREST});
BENCHMARK_CAPTURE(sample, depth24_compared, {.format = GL_DEPTH_COMPONENT24, .minFilter = GL_LINEAR});

}  // namespace
}  // namespace lanegl
