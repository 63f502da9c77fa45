#include <map>

#include "fetch/guarded_bytes.hpp"
#include "kernels/texel/client_layout.hpp"
#include "kernels/texel/texel.hpp"
#include "support/catch.hpp"
#include "texel/oracle.hpp"

namespace lanegl::test {
namespace {

using Bytes = std::vector<std::byte>;

// OpenGL ES 3.0, tables 3.4 to 3.8.
SpecFormat specOf(const ClientLayout& layout) {
    using enum Encoding;
    const std::map<GLenum, std::string> integerRoles = {
        {GL_RED_INTEGER, "r"}, {GL_RG_INTEGER, "rg"}, {GL_RGB_INTEGER, "rgb"}, {GL_RGBA_INTEGER, "rgba"}};
    const std::map<GLenum, std::string> roles = {{GL_RED, "r"},
                                                 {GL_RG, "rg"},
                                                 {GL_RGB, "rgb"},
                                                 {GL_RGBA, "rgba"},
                                                 {GL_BGRA_EXT, "bgra"},
                                                 {GL_SRGB_EXT, "rgb"},
                                                 {GL_SRGB_ALPHA_EXT, "rgba"},
                                                 {GL_LUMINANCE, "l"},
                                                 {GL_ALPHA, "a"},
                                                 {GL_LUMINANCE_ALPHA, "la"},
                                                 {GL_DEPTH_COMPONENT, "d"}};
    const bool isInteger = integerRoles.contains(layout.format);
    const auto each = [&](Encoding encoding, int bits) {
        std::string text;
        for (const char role : (isInteger ? integerRoles : roles).at(layout.format))
            text += role + std::to_string(bits);
        return SpecFormat(GL_NONE, encoding, text);
    };
    switch (layout.type) {
        case GL_UNSIGNED_BYTE: return each(isInteger ? Uint : Unorm, 8);
        case GL_UNSIGNED_SHORT: return each(isInteger ? Uint : Unorm, 16);
        case GL_UNSIGNED_INT: return each(isInteger ? Uint : Unorm, 32);
        case GL_BYTE: return each(isInteger ? Int : Snorm, 8);
        case GL_SHORT: return each(isInteger ? Int : Snorm, 16);
        case GL_INT: return each(Int, 32);
        case GL_FLOAT: return each(Float, 32);
        case GL_UNSIGNED_SHORT_5_6_5: return specFormat(GL_RGB565);
        case GL_UNSIGNED_SHORT_4_4_4_4: return specFormat(GL_RGBA4);
        case GL_UNSIGNED_SHORT_5_5_5_1: return specFormat(GL_RGB5_A1);
        case GL_UNSIGNED_INT_2_10_10_10_REV: return specFormat(isInteger ? GL_RGB10_A2UI : GL_RGB10_A2);
        case GL_UNSIGNED_INT_10F_11F_11F_REV: return specFormat(GL_R11F_G11F_B10F);
        case GL_UNSIGNED_INT_5_9_9_9_REV: return specFormat(GL_RGB9_E5);
        case GL_UNSIGNED_INT_24_8: return specFormat(GL_DEPTH24_STENCIL8);
        case GL_FLOAT_32_UNSIGNED_INT_24_8_REV: return specFormat(GL_DEPTH32F_STENCIL8);
        default: return each(Float, 16);
    }
}

SpecFormat withoutSrgb(SpecFormat format) {
    if (format.encoding == Encoding::Srgb) format.encoding = Encoding::Unorm;
    return format;
}

Bytes randomTexels(const SpecFormat& format, size_t count, std::mt19937& random) {
    Bytes texels(count * format.bytes);
    for (size_t i = 0; i < count; ++i) format.fillWithinOne(&texels[i * format.bytes], random);
    return texels;
}

// Both rows end at a page that cannot be touched.
Bytes converted(Isa isa, const Conversion& conversion, const Bytes& source) {
    const size_t count = source.size() / conversion.from.bytes, size = count * conversion.to.bytes;
    static const GuardedBytes from(1 << 16), to(1 << 16);
    std::ranges::copy(source, from.last(source.size()).data());
    kernels<TexelKernels>(isa).convertRows(conversion, {from.last(source.size()).data(), to.last(size).data(), count});
    return {to.last(size).begin(), to.last(size).end()};
}

// Whether a texel is the nearest that its format has to a value of at most 1 in size.
bool holds(const SpecFormat& format, const std::byte* texel, const Rgba& wanted) {
    const Rgba got = format.decode(texel);
    return std::ranges::all_of(format.fields, [&](const SpecFormat::Field& field) {
        const size_t role = std::string_view("rgbald").find(field.role), channel = role < 4 ? role : 0;
        if (role == std::string_view::npos) return true;
        const bool isSigned =
            format.encoding == Encoding::Snorm || (format.encoding == Encoding::Float && field.bits >= 16);
        const double value = isSigned || format.isInteger() ? wanted[channel] : std::max(wanted[channel], 0.0);
        double step = format.isInteger() ? 0 : 1 / (std::ldexp(1, field.bits - isSigned) - 1);
        if (format.encoding == Encoding::Float)
            step = std::ldexp(1, field.bits == 32 ? -24 : -1 - std::min(field.bits - 5, 10));
        if (format.encoding == Encoding::Srgb) step *= 2.35;
        return std::abs(got[channel] - value) <= step / 2 + 3e-7 * (field.role != 'd' || field.bits == 32) + 1e-15;
    });
}

void checkConversion(const Conversion& conversion, const SpecFormat& from, const SpecFormat& to, std::mt19937& random) {
    CAPTURE(from.text, to.text, from.name, to.name);
    REQUIRE(conversion.from.bytes == from.bytes);
    const size_t count = 1 + random() % 150;
    const Bytes source = randomTexels(from, count, random);
    for (const Isa isa : runnableIsas()) {
        const Bytes result = converted(isa, conversion, source);
        size_t right = 0;
        for (size_t i = 0; i < count; ++i) {
            Rgba wanted = from.decode(&source[i * from.bytes]);
            for (int channel = 0; conversion.premultiply && channel < 3; ++channel) wanted[channel] *= wanted[3];
            right += holds(to, &result[i * to.bytes], wanted);
        }
        REQUIRE(right == count);
    }
}

template <class To, class From>
std::vector<To> convertedAs(Isa isa, const Conversion& conversion, const std::vector<From>& values) {
    const auto source = std::as_bytes(std::span(values));
    const Bytes bytes = converted(isa, conversion, {source.begin(), source.end()});
    std::vector<To> result(bytes.size() / sizeof(To));
    std::memcpy(result.data(), bytes.data(), bytes.size());
    return result;
}

TEST_CASE("the tables have the rows of OpenGL ES 3.0", "[texel]") {
    const auto rulesThatNeed = [](UploadNeeds needs) {
        return std::ranges::count(uploadRules(), needs, &UploadRule::needs);
    };
    CHECK(rulesThatNeed(UploadNeeds::Es3) == 67);     // table 3.2
    CHECK(rulesThatNeed(UploadNeeds::Nothing) == 8);  // table 3.3
    CHECK(rulesThatNeed(UploadNeeds::Norm16) == 8);
    for (const UploadRule& rule : uploadRules())
        CHECK(findUploadRule(rule.internalFormat, rule.format, rule.type) == &rule);
    CHECK(findUploadRule(GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT));
    CHECK(findUploadRule(GL_SRGB8, GL_RGB, GL_UNSIGNED_BYTE));
    CHECK_FALSE(findUploadRule(GL_RGBA8, GL_RGB, GL_UNSIGNED_BYTE));
    CHECK_FALSE(findUploadRule(GL_RGBA32F, GL_RGBA, GL_HALF_FLOAT));
    CHECK_FALSE(findClientLayout(GL_RGBA, GL_UNSIGNED_SHORT_5_6_5));
    CHECK_FALSE(findTexelFormat(GL_RGBA));

    // Table 3.13.
    CHECK(std::ranges::count(texelFormats(), Renderable::Core, &TexelFormat::renderable) == 28);
    CHECK(findTexelFormat(GL_RGB9_E5)->filterable == Filterable::Core);
    CHECK(findTexelFormat(GL_R32F)->filterable == Filterable::WithFloatLinear);
}

TEST_CASE("every legal upload keeps its values", "[texel]") {
    std::mt19937 random(1);
    for (const UploadRule& rule : uploadRules()) {
        const ClientLayout& layout = *findClientLayout(rule.format, rule.type);
        const SpecFormat stored = withoutSrgb(specFormat(rule.stored));
        checkConversion({layout.texel, *findTexelFormat(rule.stored)}, specOf(layout), stored, random);
        if (!stored.isInteger())
            checkConversion({layout.texel, *findTexelFormat(rule.stored), true}, specOf(layout), stored, random);
    }
}

TEST_CASE("rows at any spacing and alignment convert as each does alone, and the gaps stay as they were", "[texel]") {
    const Isa isa = GENERATE(from_range(runnableIsas()));
    const GLenum format = GENERATE(GL_RED, GL_RGB, GL_RGBA, GL_BGRA_EXT);
    const Conversion conversion = {findClientLayout(format, GL_UNSIGNED_BYTE)->texel,
                                   *findTexelFormat(format == GL_RED ? GL_R8 : GL_RGBA8)};
    std::mt19937 random(4);
    for (size_t width = 1; width < 140; ++width) {
        constexpr int height = 3;
        const size_t fromRow = width * conversion.from.bytes, toRow = width * conversion.to.bytes;
        const auto gap = [&] { return random() % 2 * (random() % 40); };
        const auto fromStep = ptrdiff_t(fromRow + gap()), toStep = ptrdiff_t(toRow + gap());
        const bool isFlipped = width % 3 == 0;
        CAPTURE(isa, format, width, fromStep, toStep);
        Bytes source(height * fromStep), result(height * toStep + 32, std::byte(0xa5)), wanted = result;
        std::ranges::generate(source, [&] { return std::byte(random()); });

        const std::byte* first = &source[isFlipped ? (height - 1) * fromStep : 0];
        const RowPairs rows = {first, &result[width % 32], width, height, isFlipped ? -fromStep : fromStep, toStep};
        kernels<TexelKernels>(isa).convertRows(conversion, rows);

        for (int y = 0; y < height; ++y) {
            const Bytes row(first + y * rows.fromStep, first + y * rows.fromStep + fromRow);
            std::ranges::copy(conversion.isCopy() ? row : converted(isa, conversion, row),
                              &wanted[width % 32 + y * toStep]);
        }
        REQUIRE(std::ranges::equal(result, wanted));
    }
}

TEST_CASE("every format reads back in its natural layout, as RGBA and as BGRA", "[texel]") {
    std::mt19937 random(2);
    for (const SpecFormat& spec : specFormats()) {
        if (spec.has('d')) continue;
        const TexelFormat& format = *findTexelFormat(spec.name);
        const GLenum wideType = spec.encoding == Encoding::Int ? GL_INT : spec.isInteger() ? GL_UNSIGNED_INT : GL_FLOAT;
        for (const ClientLayout* layout :
             {naturalLayout(format), findClientLayout(spec.isInteger() ? GL_RGBA_INTEGER : GL_RGBA, wideType),
              spec.isInteger() ? nullptr : findClientLayout(GL_RGBA, GL_UNSIGNED_BYTE),
              spec.isInteger() ? nullptr : findClientLayout(GL_BGRA_EXT, GL_UNSIGNED_BYTE)})
            if (layout) checkConversion({format, layout->texel}, withoutSrgb(spec), specOf(*layout), random);
    }
}

TEST_CASE("copies between stored formats keep the channels that both have", "[texel]") {
    std::mt19937 random(3);
    const std::vector<GLenum> names = {
        GL_RGBA8, GL_RGB8,           GL_RG8,        GL_SRGB8_ALPHA8,         GL_RGB565, GL_RGB10_A2, GL_RGB16F,
        GL_R32F,  GL_LUMINANCE8_EXT, GL_ALPHA8_EXT, GL_LUMINANCE8_ALPHA8_EXT};
    for (const GLenum from : names) {
        for (const GLenum to : names) {
            checkConversion({*findTexelFormat(from), *findTexelFormat(to)}, withoutSrgb(specFormat(from)),
                            withoutSrgb(specFormat(to)), random);
            if (from != GL_SRGB8_ALPHA8)
                checkConversion({*findTexelFormat(from), *findTexelFormat(to), false, true}, specFormat(from),
                                specFormat(to), random);
        }
    }
}

TEST_CASE("depth is clamped and stencil is carried along", "[texel]") {
    const Isa isa = GENERATE(from_range(runnableIsas()));
    const TexelFormat &floats = *findTexelFormat(GL_DEPTH32F_STENCIL8), &packed = *findTexelFormat(GL_DEPTH24_STENCIL8);
    const auto bits = [](float value) { return std::bit_cast<uint32_t>(value); };
    const std::vector<uint32_t> source = {bits(-2), 0xabcd07, bits(1.5f), 200, bits(NAN), 1};
    CHECK(convertedAs<uint32_t>(isa, {floats, floats}, source) == std::vector<uint32_t>{0, 7, bits(1), 200, 0, 1});
    CHECK(convertedAs<uint32_t>(isa, {floats, packed}, source) == std::vector<uint32_t>{7, 0xffffff00 + 200, 1});
    CHECK(convertedAs<uint8_t>(isa, {floats, *findTexelFormat(GL_STENCIL_INDEX8)}, source) ==
          std::vector<uint8_t>{7, 200, 1});
}

TEST_CASE("depth becomes the nearest float, and one aspect can be written alone", "[texel]") {
    const Isa isa = GENERATE(from_range(runnableIsas()));
    const TexelFormat &wide = *findTexelFormat(GL_DEPTH32F_STENCIL8), &packed = *findTexelFormat(GL_DEPTH24_STENCIL8);
    const TexelFormat& floats = findClientLayout(GL_DEPTH_COMPONENT, GL_FLOAT)->texel;
    std::mt19937 random(5);
    for (size_t count = 1; count < 150; count += 3) {
        std::vector<uint32_t> texels(count), merged(count, 0x12345678), wantedTexels(count);
        std::vector<float> wanted(count);
        for (size_t i = 0; i < count; ++i) {
            texels[i] = uint32_t(random());
            wanted[i] = float((texels[i] >> 8) / 16777215.0);
            wantedTexels[i] = 0x12345600 | (texels[i] & 0xff);
        }
        const auto pairs = convertedAs<uint64_t>(isa, {packed, wide}, texels);
        REQUIRE(convertedAs<float>(isa, {packed, floats}, texels) == wanted);
        REQUIRE(convertedAs<float>(isa, {wide, floats}, pairs) == wanted);
        kernels<TexelKernels>(isa).convertRows(
            {.from = wide, .to = packed, .aspects = Aspects::StencilOnly},
            {std::as_bytes(std::span(pairs)).data(), std::as_writable_bytes(std::span(merged)).data(), count});
        REQUIRE(merged == wantedTexels);
    }
}

// The share of texel i of the next level that source texel `at` covers.
double overlap(int size, int i, int at) {
    const double span = double(size) / std::max(size / 2, 1);
    return std::max(std::min(at + 1.0, (i + 1) * span) - std::max<double>(at, i * span), 0.0) / span;
}

Rgba meanUnder(const SpecFormat& format, const TexelBox& box, int x, int y, int z) {
    Rgba mean{};
    for (int k = 0; k < box.depth; ++k) {
        for (int j = 0; j < box.height; ++j) {
            for (int i = 2 * x; i < std::min(2 * x + 4, box.width); ++i) {
                const double share = overlap(box.width, x, i) * overlap(box.height, y, j) * overlap(box.depth, z, k);
                if (share == 0) continue;
                const Rgba value =
                    format.decode(box.texels + k * box.sliceBytes + j * box.rowBytes + size_t(i) * format.bytes);
                for (int channel = 0; channel < 4; ++channel) mean[channel] += share * value[channel];
            }
        }
    }
    return mean;
}

TEST_CASE("a mipmap texel is the mean of the area it covers", "[texel]") {
    std::mt19937 random(4);
    const SpecFormat& spec = specFormat(GENERATE(GL_RGBA8, GL_RGB8, GL_SRGB8_ALPHA8, GL_RGB565, GL_R8_SNORM, GL_RGBA16F,
                                                 GL_RGB32F, GL_LUMINANCE8_ALPHA8_EXT));
    const GuardedBytes from(1 << 16), to(1 << 16);
    for (const auto [width, height, depth] :
         {std::array{150, 4, 1}, {2, 2, 1}, {1, 6, 1}, {6, 1, 1}, {261, 5, 1}, {4, 4, 4}, {3, 2, 7}, {1, 1, 2}}) {
        CAPTURE(spec.text, width, height, depth);
        const Bytes texels = randomTexels(spec, size_t(width) * height * depth, random);
        std::ranges::copy(texels, from.last(texels.size()).data());
        const size_t rowBytes = size_t(width) * spec.bytes;
        const TexelBox box = {*findTexelFormat(spec.name),
                              from.last(texels.size()).data(),
                              width,
                              height,
                              depth,
                              rowBytes,
                              rowBytes * height};
        const int count = std::max(width / 2, 1), y = std::max(height / 2, 1) - 1, z = std::max(depth / 2, 1) - 1;
        for (const Isa isa : runnableIsas()) {
            std::byte* row = to.last(size_t(count) * spec.bytes).data();
            kernels<TexelKernels>(isa).halveRow(box, y, z, row);
            int right = 0;
            for (int x = 0; x < count; ++x)
                right += holds(spec, row + size_t(x) * spec.bytes, meanUnder(spec, box, x, y, z));
            REQUIRE(right == count);
        }
    }
}

}  // namespace
}  // namespace lanegl::test
