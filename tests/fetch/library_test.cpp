// <lanegl/fetch.hpp> as a program uses it, beside the other headers that such a program includes.
#include <GLES3/gl3.h>

#include <cfenv>
#include <cstring>
#include <lanegl/fetch.hpp>
#include <lanegl/webgl.hpp>
#include <numeric>

#include "guarded_bytes.hpp"
#include "specification.hpp"
#include "support/catch.hpp"

namespace lanegl::test {
namespace {

using Catch::Matchers::StartsWith;
using Floats = std::vector<float>;

// Three floats, four normalized bytes and two normalized unsigned shorts.
constexpr std::array<uint8_t, 20> vertex = {0,    0,    0x80, 0x3f, 0, 0, 0,    0x40, 0,    0,
                                            0xc0, 0x3f, 0x7f, 0,    0, 0, 0xff, 0x7f, 0xff, 0x3f};
constexpr fetch::Attribute position{3, fetch::FLOAT, false, 20, 0};
constexpr fetch::Attribute normal{4, GL_BYTE, true, 20, 12};
constexpr fetch::Attribute texCoord{2, Context::UNSIGNED_SHORT, true, 20, 16};

Floats decoded(const fetch::Attribute& attribute, fetch::Buffer buffer, size_t count, fetch::Shape shape = {}) {
    Floats values(count * (shape.components ? shape.components : attribute.size));
    fetch::decode(attribute, buffer, {.count = count}, values, shape);
    return values;
}

// The bits that decoding these elements must give.
std::vector<uint32_t> specifiedValues(const fetch::Attribute& attribute, std::span<const std::byte> buffer,
                                      const std::vector<uint32_t>& elements, fetch::Shape shape) {
    const VertexFormat format{attribute.type, attribute.size, attribute.normalized};
    std::vector<uint32_t> words(elements.size() * shape.components);
    for (size_t n = 0; n < elements.size(); ++n) {
        const std::byte* element = &buffer[attribute.offset + elements[n] * attribute.stride];
        for (int c = 0; c < shape.components; ++c) {
            const uint32_t fallback = c == 3 ? 0x3f800000 : 0;
            words[shape.planar ? c * elements.size() + n : n * shape.components + c] =
                c < attribute.size ? specifiedWord(format, element, c) : fallback;
        }
    }
    return words;
}

bool sameBits(std::span<const float> values, const std::vector<uint32_t>& words) {
    return std::ranges::equal(std::as_bytes(values), std::as_bytes(std::span(words)));
}

TEST_CASE("the 20-byte vertex decodes, and encodes to the same bytes", "[fetch]") {
    CHECK(decoded(position, vertex, 1) == Floats{1, 2, 1.5});
    CHECK(decoded(normal, vertex, 1) == Floats{1, 0, 0, 0});
    CHECK(decoded(texCoord, vertex, 1, {.components = 4}) == Floats{0.499992371f, 0.249988556f, 0, 1});

    std::array<uint8_t, 20> encoded{};
    for (const fetch::Attribute& attribute : {position, normal, texCoord})
        fetch::encode(attribute, encoded, {.count = 1}, decoded(attribute, vertex, 1));
    CHECK(encoded == vertex);
}

TEST_CASE("ranges and index lists decode to every shape, and write nothing past it", "[fetch]") {
    const fetch::Attribute attribute{GENERATE(1, 3), fetch::SHORT, true, 7, 5};
    const fetch::Shape shape{.planar = GENERATE(false, true), .components = GENERATE(1, 2, 3, 4)};
    const size_t count = GENERATE(0, 1, 16, 250, 600);
    static const GuardedBytes input(1 << 13), output(1 << 14);
    const std::span<const std::byte> buffer = input.last(5 + (count + 1) * 7 + 2 * attribute.size);
    const std::span<float> out = output.lastOf<float>(count * shape.components);
    std::vector<uint32_t> elements(count);
    CAPTURE(attribute.size, shape.planar, shape.components, count);

    std::iota(elements.begin(), elements.end(), 2);
    fetch::decode(attribute, buffer, {.first = 2, .count = count}, out, shape);
    CHECK(sameBits(out, specifiedValues(attribute, buffer, elements, shape)));

    const auto checkIndexedBy = [&]<class Index>(std::vector<Index> indices) {
        for (size_t n = 0; n < count; ++n) elements[n] = indices[n] = Index((n + sizeof(Index)) * 37 % (count + 2));
        fetch::decodeIndexed(attribute, buffer, indices, out, shape);
        CHECK(sameBits(out, specifiedValues(attribute, buffer, elements, shape)));
    };
    checkIndexedBy(std::vector<uint8_t>(count));
    checkIndexedBy(std::vector<uint16_t>(count));
    checkIndexedBy(std::vector<uint32_t>(count));
}

TEST_CASE("output that is too large for the caches is right too", "[fetch]") {
    const bool planar = GENERATE(false, true);
    const size_t count = 1'500'001;
    std::vector<uint8_t> bytes(3 * count);
    for (size_t i = 0; i < bytes.size(); ++i) bytes[i] = i % 251;

    const Floats values = decoded({3, fetch::UNSIGNED_BYTE}, bytes, count, {.planar = planar});

    size_t wrong = 0;
    for (size_t i = 0; i < bytes.size(); ++i) wrong += values[planar ? i % 3 * count + i / 3 : i] != float(bytes[i]);
    CHECK(wrong == 0);
}

TEST_CASE("values of any shape encode to a range of elements", "[fetch]") {
    const fetch::Shape shape{.planar = GENERATE(false, true), .components = GENERATE(1, 2, 3, 4)};
    const int size = GENERATE(2, 4), count = 300;
    Floats values(size_t(count) * shape.components);
    std::vector<int16_t> buffer(5 * size_t(count + 2), -1), expected = buffer;
    for (int n = 0; n < count; ++n) {
        for (int c = 0; c < shape.components; ++c)
            values[shape.planar ? c * count + n : n * shape.components + c] = float(10 * n + c) - 0.25f;
        for (int c = 0; c < size; ++c) expected[5 * (n + 1) + 1 + c] = c < shape.components ? 10 * n + c : c == 3;
    }

    fetch::encode({size, fetch::SHORT, false, 10, 2}, buffer, {.first = 1, .count = count}, values, shape);

    CHECK(buffer == expected);
}

TEST_CASE("integers are extended when decoded and clamped when encoded", "[fetch]") {
    std::array<int8_t, 3> bytes{};
    fetch::encode({3, fetch::BYTE}, bytes, {.count = 1}, std::array{-1000, -2, 128});
    std::array<int32_t, 4> ints{};
    std::array<uint32_t, 3> uints{};

    fetch::decode({3, fetch::BYTE}, bytes, {.count = 1}, ints, {.components = 4});
    fetch::decode({3, fetch::UNSIGNED_BYTE}, {bytes.data(), 3}, {.count = 1}, uints);

    CHECK(ints == std::array{-128, -2, 127, 1});
    CHECK(uints == std::array{128U, 254U, 127U});
}

TEST_CASE("the caller's floating-point mode neither matters nor changes", "[fetch]") {
    const int rounding = GENERATE(FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO);
    const fetch::Attribute attribute{1, fetch::UNSIGNED_BYTE, true, 1, 0};
    std::vector<uint32_t> elements(256);
    std::iota(elements.begin(), elements.end(), 0);
    const std::vector<uint8_t> bytes(elements.begin(), elements.end());
    const Floats awkward = {0.4f, 0.6f, 1.5f, 2.5f, NAN, 1e30f};
    std::array<uint8_t, 6> encoded{};

    std::fenv_t before;
    std::feholdexcept(&before);
    std::fesetround(rounding);
    feenableexcept(FE_ALL_EXCEPT);
    const Floats values = decoded(attribute, bytes, 256);
    fetch::encode({1, fetch::UNSIGNED_BYTE}, encoded, {.count = 6}, awkward);
    const int roundingAfter = std::fegetround(), raised = std::fetestexcept(FE_ALL_EXCEPT);
    std::fesetenv(&before);

    CHECK(sameBits(values, specifiedValues(attribute, std::as_bytes(std::span(bytes)), elements, {.components = 1})));
    CHECK(encoded == std::array<uint8_t, 6>{0, 1, 2, 2, 0, 255});
    CHECK(roundingAfter == rounding);
    CHECK(raised == 0);
}

TEST_CASE("attributes describe themselves", "[fetch]") {
    CHECK(fetch::elementBytes({3, fetch::HALF_FLOAT}) == 6);
    CHECK(fetch::elementBytes({4, fetch::INT_2_10_10_10_REV}) == 4);
    CHECK(fetch::elementCount(normal, 15) == 0);
    CHECK(fetch::elementCount(normal, 35) == 1);
    CHECK(fetch::elementCount(normal, 36) == 2);
    CHECK(fetch::elementCount({3, fetch::FLOAT}, 47) == 3);
    CHECK(fetch::elementCount({1, fetch::FLOAT, false, 0, SIZE_MAX}, 100) == 0);
    for (const VertexFormat& format : everyFormat())
        REQUIRE(fetch::typeNamed(fetch::typeName(format.type)) == format.type);
    CHECK(fetch::typeName(fetch::FIXED) == "FIXED");
    CHECK(fetch::typeName(fetch::UNSIGNED_INT_2_10_10_10_REV) == "UNSIGNED_INT_2_10_10_10_REV");
    CHECK_THROWS_WITH(fetch::typeNamed("DOUBLE"),
                      StartsWith("'DOUBLE' is not a vertex attribute type; the types are BYTE"));
}

TEST_CASE("a bad layout or a short buffer is an error that explains itself, and nothing is written", "[fetch]") {
    Floats out(8, -5);
    std::vector<int32_t> ints(4);
    std::array<uint8_t, 20> buffer = vertex;
    const auto decodeOne = [&](const fetch::Attribute& attribute, fetch::WritableValues values,
                               fetch::Shape shape = {}) {
        fetch::decode(attribute, vertex, {.count = 1}, values, shape);
    };

    CHECK_THROWS_AS(decodeOne({0, fetch::FLOAT}, out), fetch::Error);
    CHECK_THROWS_WITH(decodeOne({5, fetch::FLOAT}, out), "size must be 1 to 4, not 5");
    CHECK_THROWS_WITH(decodeOne({1, 0x140a}, out), "type 0x140a is not a vertex attribute type");
    CHECK_THROWS_WITH(decodeOne({3, fetch::INT_2_10_10_10_REV}, out), "INT_2_10_10_10_REV needs size 4, not 3");
    CHECK_THROWS_WITH(decodeOne({1, fetch::FLOAT, false, size_t(-4)}, out), StartsWith("stride must be below 2^31"));
    CHECK_THROWS_WITH(decodeOne(position, out, {.components = 5}), "components must be 0 to 4, not 5");
    CHECK_THROWS_WITH(decodeOne(position, ints), "FLOAT is not a plain integer type, so its values must be float");
    CHECK_THROWS_WITH(decodeOne(normal, ints), "the attribute is normalized, so its values must be float");
    CHECK_THROWS_WITH(decodeOne({1, fetch::UNSIGNED_INT}, ints),
                      "the values of UNSIGNED_INT must be float or uint32_t");
    CHECK_THROWS_WITH(decodeOne(normal, std::span(out).first(3)),
                      "an array of 3 values is too short for 1 elements of 4");
    CHECK_THROWS_WITH(fetch::decode(normal, vertex, {.count = 2}, out),
                      "2 elements from number 0 are asked for, but a buffer of 20 bytes holds 1 (of 4 bytes, at offset "
                      "12 and stride 20)");
    CHECK_THROWS_AS(fetch::decode(normal, vertex, {.first = SIZE_MAX, .count = 2}, out), fetch::Error);
    CHECK_THROWS_WITH(fetch::decodeIndexed(normal, vertex, std::array{0U, 1U}, out),
                      StartsWith("indices[1] asks for element 1, but"));
    CHECK_THROWS_WITH(fetch::encode({2, fetch::FLOAT, false, 4}, buffer, {.count = 2}, out),
                      "elements of 8 bytes would overwrite each other at stride 4");
    CHECK_THROWS_AS(fetch::encode(normal, buffer, {.count = 2}, out), fetch::Error);
    CHECK_THROWS_AS(fetch::encode({1, fetch::BYTE}, buffer, {.count = 9}, out), fetch::Error);

    CHECK(out == Floats(8, -5));
    CHECK(buffer == vertex);
}

}  // namespace
}  // namespace lanegl::test
