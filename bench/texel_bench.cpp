// Codecs and row kernels on the ISA that LANEGL_ISA selects, in cache. An item is one texel written.
#include <benchmark/benchmark.h>

#include <random>

#include "kernels/texel/client_layout.hpp"
#include "kernels/texel/texel.hpp"

namespace lanegl {
namespace {

constexpr int width = 1024;
constexpr size_t rowBytes = size_t(16) * width;

// Times work(kernels, source, destination), with four rows of any format on either side.
template <class Function>
void measure(benchmark::State& state, int texels, Function work) {
    std::mt19937 random(1);
    std::vector<Row> source(4 * rowBytes / sizeof(Row)), destination = source;
    for (Row& row : source)
        for (uint32_t& word : row.lanes)
            word = (uint32_t(random()) & 0x3fffffff) | 0x20000000;  // as floats, all normal
    const TexelKernels& table = kernels<TexelKernels>(selectedIsa());
    for ([[maybe_unused]] const auto iteration : state) {
        work(table, source.data(), destination.data());
        benchmark::ClobberMemory();
    }
    state.SetItemsProcessed(state.iterations() * texels);
}

std::byte* bytesOf(Row* rows) { return reinterpret_cast<std::byte*>(rows); }

void unpackAndPack(benchmark::State& state, GLenum name) {
    const TexelFormat& format = *findTexelFormat(name);
    const TexelCodec codec = kernels<TexelKernels>(selectedIsa()).codec(format);
    measure(state, batchLanes, [&](const TexelKernels&, Row* words, Row* rgba) {
        codec.unpack(format, words, rgba, batchLanes);
        codec.pack(format, rgba, words, batchLanes);
    });
}

void upload(benchmark::State& state, GLenum name, GLenum format, GLenum type, bool premultiply = false) {
    const Conversion conversion = {findClientLayout(format, type)->texel, *findTexelFormat(name), premultiply};
    measure(state, width, [&](const TexelKernels& table, Row* from, Row* to) {
        table.convertRows(conversion, {bytesOf(from), bytesOf(to), width});
    });
}

void halve(benchmark::State& state, GLenum name, int sourceWidth) {
    const TexelFormat& format = *findTexelFormat(name);
    measure(state, sourceWidth / 2, [&](const TexelKernels& table, Row* from, Row* to) {
        table.halveRow({format, bytesOf(from), sourceWidth, 2, 1, rowBytes, 0}, 0, 0, bytesOf(to));
    });
}

void decode(benchmark::State& state, GLenum name) {
    const CompressedFormat& format = *findCompressedFormat(name);
    measure(state, compressedBlockSize * width, [&](const TexelKernels& table, Row* from, Row* to) {
        table.decodeBlockRow(format, bytesOf(from), width, compressedBlockSize, bytesOf(to), rowBytes);
    });
}

BENCHMARK_CAPTURE(unpackAndPack, rgba8, GL_RGBA8);
BENCHMARK_CAPTURE(unpackAndPack, srgb8, GL_SRGB8_ALPHA8);
BENCHMARK_CAPTURE(unpackAndPack, rgba16f, GL_RGBA16F);
BENCHMARK_CAPTURE(unpackAndPack, rgb565, GL_RGB565);
BENCHMARK_CAPTURE(upload, rgba8, GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE);
BENCHMARK_CAPTURE(upload, rgba8_premultiplied, GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, true);
BENCHMARK_CAPTURE(upload, rgb8, GL_RGB8, GL_RGB, GL_UNSIGNED_BYTE);
BENCHMARK_CAPTURE(upload, rgba16f_from_floats, GL_RGBA16F, GL_RGBA, GL_FLOAT);
BENCHMARK_CAPTURE(upload, depth24, GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT);
BENCHMARK_CAPTURE(halve, rgba8, GL_RGBA8, width);
BENCHMARK_CAPTURE(halve, rgba8_odd, GL_RGBA8, width - 1);
BENCHMARK_CAPTURE(halve, srgb8, GL_SRGB8_ALPHA8, width);
BENCHMARK_CAPTURE(decode, etc2_rgba, GL_COMPRESSED_RGBA8_ETC2_EAC);
BENCHMARK_CAPTURE(decode, dxt1, GL_COMPRESSED_RGB_S3TC_DXT1_EXT);
BENCHMARK_CAPTURE(decode, dxt5, GL_COMPRESSED_RGBA_S3TC_DXT5_EXT);

}  // namespace
}  // namespace lanegl
