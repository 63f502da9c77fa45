// Uploads, reads, mipmaps and blits on all threads, beside a one-thread memcpy of the same frame.
#include <benchmark/benchmark.h>

#include <cstring>
#include <vector>

#include "kernels/texel/client_layout.hpp"
#include "pipeline/transfer/blit.hpp"
#include "pipeline/transfer/compressed.hpp"
#include "pipeline/transfer/transfer.hpp"

namespace lanegl {
namespace {

constexpr transfer::Size frame = {1920, 1080};

Renderer& renderer() {
    static Renderer instance(selectedIsa(), Workers::shared(), std::make_shared<MemoryBudget>());
    return instance;
}

// Bytes that are not all alike, on pages that exist. As floats or halves they are finite.
void fill(std::byte* bytes, size_t count) {
    for (size_t i = 0; i < count; ++i) bytes[i] = std::byte(0x20 + i * 7 % 31);
}

std::shared_ptr<Image> newImage(GLenum format, int width, int height) {
    auto image = std::make_shared<Image>(*findTexelFormat(format), ImageShape{width, height}, nullptr);
    fill(image->texel(0, 0), image->size());
    return image;
}

struct ClientFrame {
    ClientFrame(GLenum format, GLenum type)
        : texel(findClientLayout(format, type)->texel), bytes(size_t(frame.width) * frame.height * texel.bytes) {
        fill(bytes.data(), bytes.size());
    }

    template <class Byte>
    transfer::Rows<Byte> rows() {
        return {texel, bytes.data(), frame.width * texel.bytes, 0};
    }

    const TexelFormat& texel;
    std::vector<std::byte> bytes;
};

// Reports the time of one call, and the pixels that it writes each second.
template <class Operation>
void measure(benchmark::State& state, int pixels, const Operation& operation) {
    for (auto _ : state) {
        operation();
        benchmark::ClobberMemory();
    }
    state.SetItemsProcessed(state.iterations() * pixels);
}

void plainMemcpy(benchmark::State& state) {
    ClientFrame from(GL_RGBA, GL_UNSIGNED_BYTE), to(GL_RGBA, GL_UNSIGNED_BYTE);
    measure(state, frame.width * frame.height,
            [&] { std::memcpy(to.bytes.data(), from.bytes.data(), to.bytes.size()); });
}

void upload(benchmark::State& state, GLenum stored, GLenum format, GLenum type, bool premultiply) {
    ClientFrame from(format, type);
    const auto to = newImage(stored, frame.width, frame.height);
    measure(state, frame.width * frame.height,
            [&] { transfer::upload(renderer(), from.rows<const std::byte>(), *to, {}, frame, premultiply); });
}

void read(benchmark::State& state, GLenum stored, GLenum format, GLenum type) {
    const auto from = newImage(stored, frame.width, frame.height);
    ClientFrame to(format, type);
    measure(state, frame.width * frame.height,
            [&] { transfer::download(renderer(), *from, {}, to.rows<std::byte>(), frame); });
}

void decompress(benchmark::State& state, GLenum name) {
    const CompressedFormat& format = *findCompressedFormat(name);
    std::vector<std::byte> blocks(format.bytesOfSlice(frame.width, frame.height));
    fill(blocks.data(), blocks.size());
    const auto to = newImage(format.stored, frame.width, frame.height);
    measure(state, frame.width * frame.height, [&] {
        transfer::decompress(renderer(), format, blocks.data(), *to, {}, frame);
        renderer().beforeReading(*to);
    });
}

void mipmaps(benchmark::State& state, GLenum format, int size) {
    std::vector<std::shared_ptr<Image>> levels;
    for (int side = size; side > 0; side /= 2) levels.push_back(newImage(format, side, side));
    measure(state, size * size / 3, [&] {
        for (size_t level = 1; level < levels.size(); ++level)
            transfer::halve(renderer(), *levels[level - 1], *levels[level], false);
    });
}

// To a whole RGBA8 frame.
void blit(benchmark::State& state, GLenum format, transfer::Corners source, GLenum filter) {
    const auto from = newImage(format, frame.width, frame.height), to = newImage(GL_RGBA8, frame.width, frame.height);
    const Rect bounds = {0, 0, frame.width, frame.height};
    measure(state, frame.width * frame.height, [&] {
        transfer::blit(renderer(), {{from.get()}, source, bounds},
                       {{to.get()}, {0, 0, frame.width, frame.height}, bounds}, {filter});
    });
}

void inRealTime(benchmark::internal::Benchmark* benchmark) { benchmark->UseRealTime()->Unit(benchmark::kMicrosecond); }

constexpr transfer::Corners upsideDown = {0, frame.height, frame.width, 0};
constexpr transfer::Corners quarter = {0, 0, frame.width / 2, frame.height / 2};

BENCHMARK(plainMemcpy)->Apply(inRealTime);
BENCHMARK_CAPTURE(upload, rgba8, GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, false)->Apply(inRealTime);
BENCHMARK_CAPTURE(upload, rgba8_premultiplied, GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, true)->Apply(inRealTime);
BENCHMARK_CAPTURE(upload, rgb8, GL_RGB8, GL_RGB, GL_UNSIGNED_BYTE, false)->Apply(inRealTime);
BENCHMARK_CAPTURE(upload, floats_to_rgba16f, GL_RGBA16F, GL_RGBA, GL_FLOAT, false)->Apply(inRealTime);
BENCHMARK_CAPTURE(read, rgba8, GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE)->Apply(inRealTime);
BENCHMARK_CAPTURE(read, rgb8_as_rgba, GL_RGB8, GL_RGBA, GL_UNSIGNED_BYTE)->Apply(inRealTime);
BENCHMARK_CAPTURE(read, rgba16f_as_floats, GL_RGBA16F, GL_RGBA, GL_FLOAT)->Apply(inRealTime);
BENCHMARK_CAPTURE(decompress, etc2, GL_COMPRESSED_RGBA8_ETC2_EAC)->Apply(inRealTime);
BENCHMARK_CAPTURE(decompress, dxt5, GL_COMPRESSED_RGBA_S3TC_DXT5_EXT)->Apply(inRealTime);
BENCHMARK_CAPTURE(mipmaps, rgba8_512, GL_RGBA8, 512)->Apply(inRealTime);
BENCHMARK_CAPTURE(mipmaps, rgba8_2048, GL_RGBA8, 2048)->Apply(inRealTime);
BENCHMARK_CAPTURE(mipmaps, rgba8_1999, GL_RGBA8, 1999)->Apply(inRealTime);
BENCHMARK_CAPTURE(mipmaps, srgb_2048, GL_SRGB8_ALPHA8, 2048)->Apply(inRealTime);
BENCHMARK_CAPTURE(blit, flipped, GL_RGBA8, upsideDown, GL_NEAREST)->Apply(inRealTime);
BENCHMARK_CAPTURE(blit, flipped_from_rgba16f, GL_RGBA16F, upsideDown, GL_NEAREST)->Apply(inRealTime);
BENCHMARK_CAPTURE(blit, doubled_nearest, GL_RGBA8, quarter, GL_NEAREST)->Apply(inRealTime);
BENCHMARK_CAPTURE(blit, doubled_linear, GL_RGBA8, quarter, GL_LINEAR)->Apply(inRealTime);

}  // namespace
}  // namespace lanegl
