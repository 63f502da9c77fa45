#include "kernels/fetch/encode.hpp"

#include <bit>
#include <cmath>
#include <cstring>

#include "guarded_bytes.hpp"
#include "samples.hpp"
#include "specification.hpp"
#include "support/catch.hpp"

namespace lanegl::test {
namespace {

// `size` planes of equal length, one after the other.
using Words = std::vector<uint32_t>;

std::vector<std::byte> encodeAll(Isa isa, const VertexFormat& format, Words planes, size_t count) {
    std::vector<std::byte> bytes(count * specifiedBytes(format));
    const Planes values{planes.data(), planes.size() / format.size};
    kernels<EncodeKernels>(isa).select(format)(values, count, bytes.data(), specifiedBytes(format));
    return bytes;
}

Words decodeAll(Isa isa, const VertexFormat& format, const std::vector<std::byte>& bytes) {
    const size_t count = bytes.size() / specifiedBytes(format), stride = roundUp(count, maxLanes);
    Words planes(format.size * stride);
    const VertexArray array{bytes.data(), bytes.size(), specifiedBytes(format)};
    kernels<FetchKernels>(isa).select(format).range(array, 0, count, {planes.data(), stride});
    return planes;
}

// What each component of an element holds after it was given each value.
std::vector<std::array<int64_t, 4>> storedFor(Isa isa, const VertexFormat& format, const Words& values) {
    const size_t stride = roundUp(values.size(), maxLanes);
    Words planes(format.size * stride);
    for (int c = 0; c < format.size; ++c) std::ranges::copy(values, &planes[c * stride]);
    const std::vector<std::byte> bytes = encodeAll(isa, format, planes, values.size());
    std::vector<std::array<int64_t, 4>> stored(values.size());
    for (size_t n = 0; n < values.size(); ++n) {
        for (int c = 0; c < format.size; ++c)
            stored[n][c] = storedValue(format.type, &bytes[n * specifiedBytes(format)], c);
    }
    return stored;
}

// The product needs 56 bits, and a long double has 64 or more.
int64_t nearestStored(const VertexFormat& format, int component, uint32_t word) {
    const auto [smallest, largest] = specifiedRange(format.type, component);
    if (format.integer) return std::clamp<int64_t>(smallest < 0 ? int64_t(int32_t(word)) : word, smallest, largest);
    long double value = std::bit_cast<float>(word);
    if (std::isnan(value)) return 0;
    if (format.type == GL_FIXED)
        value *= 65536;
    else if (format.normalized)
        value = std::max(value, -1.0L) * largest;
    return std::llrint(std::clamp<long double>(value, smallest, largest));
}

// Floats on both sides of the boundaries between stored values, some far outside the range, and seeded others.
Words trialValues(const VertexFormat& format) {
    Words values;
    const auto addAround = [&](double centre) {
        for (const uint32_t sign : {0U, 1U << 31})
            for (const int step : {-1, 0, 1}) values.push_back((std::bit_cast<uint32_t>(float(centre)) + step) ^ sign);
    };
    for (int power = -40; power < 40; ++power) addAround(std::ldexp(1, power));
    for (const double special : {0.0, 1.0 / 6, 5.0 / 6, 1.5, 3e38, double(INFINITY)}) addAround(special);
    const int64_t largest = specifiedRange(format.type, 0).second;
    const double scale = format.type == GL_FIXED ? 65536 : format.normalized ? double(largest) : 1;
    std::mt19937 random(4);
    for (int i = 0; i < 500; ++i) addAround((double(random() % (largest + 1) >> i % 4 * 5) + 0.5) / scale);
    for (const uint32_t edge : {uint32_t(largest), ~uint32_t(largest)})
        values.insert(values.end(), {edge - 1, edge, edge + 1});
    for (int i = 0; i < 500; ++i) values.push_back(int32_t(random()) >> i % 32);
    return values;
}

std::vector<VertexFormat> formatsWhere(bool (*wanted)(const VertexFormat&)) {
    std::vector<VertexFormat> formats = everyFormat();
    std::erase_if(formats, std::not_fn(wanted));
    return formats;
}

bool isQuantized(const VertexFormat& format) { return format.type != GL_FLOAT && format.type != GL_HALF_FLOAT; }

bool survivesRoundTrip(const VertexFormat& format) {
    return specifiedBits(format.type, 0) <= 16 || format.integer || format.type == GL_FLOAT;
}

TEST_CASE("encoding gives the nearest stored value, ties to even, clamped, and 0 for NaN", "[fetch]") {
    const VertexFormat format = GENERATE(from_range(formatsWhere(isQuantized)));
    const Words values = trialValues(format);

    for (const Isa isa : runnableIsas()) {
        const auto stored = storedFor(isa, format, values);
        size_t n = 0;
        const auto isRight = [&](int c) {
            return c >= format.size || stored[n][c] == nearestStored(format, c, values[n]);
        };
        while (n + 1 < values.size() && isRight(0) && isRight(1) && isRight(2) && isRight(3)) ++n;

        CAPTURE(isaName(isa), format, values[n], std::bit_cast<float>(values[n]));
        for (int c = 0; c < format.size; ++c) REQUIRE(stored[n][c] == nearestStored(format, c, values[n]));
    }
}

TEST_CASE("half floats round to nearest even, clamp what is finite and keep what is not", "[fetch]") {
    const Isa isa = GENERATE(from_range(runnableIsas()));
    const auto [value, half] = GENERATE(table<float, int>({{-0.0f, 0x8000},
                                                           {0x1p-25f, 0},
                                                           {0x1.000002p-25f, 1},
                                                           {0x3p-25f, 2},
                                                           {0x1.ffcp-15f, 0x400},
                                                           {0x1.002p0f, 0x3c00},
                                                           {0x1.002002p0f, 0x3c01},
                                                           {0x1.006p0f, 0x3c02},
                                                           {65520, 0x7bff},
                                                           {-1e30f, 0xfbff},
                                                           {-INFINITY, 0xfc00},
                                                           {NAN, 0x7e00}}));
    CAPTURE(isaName(isa), value);
    CHECK(storedFor(isa, {GL_HALF_FLOAT, 1}, {std::bit_cast<uint32_t>(value)})[0][0] == half);
}

TEST_CASE("every value of 16 bits or fewer decodes the same after being encoded again", "[fetch]") {
    const VertexFormat format = GENERATE(from_range(formatsWhere(survivesRoundTrip)));
    const std::vector<std::byte> bytes = sampleElements(format);

    for (const Isa isa : runnableIsas()) {
        const Words once = decodeAll(isa, format, bytes);
        const Words twice = decodeAll(isa, format, encodeAll(isa, format, once, bytes.size() / specifiedBytes(format)));

        CAPTURE(isaName(isa), format);
        REQUIRE(std::ranges::equal(twice, once, [&](uint32_t a, uint32_t b) { return matches(format, a, b); }));
    }
}

TEST_CASE("encoding writes the elements and no other byte", "[fetch]") {
    const VertexFormat format = GENERATE(from_range(everyFormat()));
    const size_t size = specifiedBytes(format), count = 37, margin = 64;
    const GuardedBytes memory(4096);

    for (const Isa isa : runnableIsas()) {
        for (const size_t stride : {size, size + 1}) {
            const std::span<std::byte> out = memory.last(margin + (count - 1) * stride + size);
            std::memset(out.data(), 0xaa, out.size());
            std::vector<std::byte> expected(out.begin(), out.end());
            for (size_t n = 0; n < count; ++n) std::memset(&expected[margin + n * stride], 0, size);

            Row zeros[4] = {};
            kernels<EncodeKernels>(isa).select(format)({zeros[0].lanes}, count, &out[margin], stride);

            CAPTURE(isaName(isa), format, stride);
            REQUIRE(std::ranges::equal(out, expected));
        }
    }
}

}  // namespace
}  // namespace lanegl::test
