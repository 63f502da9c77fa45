// libavif stores the samples without loss, and the colours that they stand for come from ITU-T H.273.
#include <avif/avif.h>

#include <cstring>
#include <glm/glm.hpp>
#include <random>

#include "image/codec.hpp"
#include "model_files/models.hpp"
#include "support/catch.hpp"

namespace lanegl::scene::test {
namespace {

using Catch::Matchers::StartsWith;

// Luma, blue and red chroma, and alpha.
using Samples = std::array<int, 4>;

class AvifPicture {
public:
    AvifPicture(Size size, int depth, avifPixelFormat layout, avifPlanesFlags planes = AVIF_PLANES_YUV)
        : picture(avifImageCreate(size.width, size.height, depth, layout), avifImageDestroy) {
        picture->matrixCoefficients = AVIF_MATRIX_COEFFICIENTS_BT709;
        REQUIRE(avifImageAllocatePlanes(picture.get(), planes) == AVIF_RESULT_OK);
    }

    avifImage* operator->() const { return picture.get(); }

    template <class SamplesAt>
    std::vector<std::byte> encode(const SamplesAt& samplesAt) const {
        for (uint32_t y = 0; y < picture->height; ++y)
            for (uint32_t x = 0; x < picture->width; ++x) store(x, y, samplesAt(int(x), int(y)));
        const std::unique_ptr<avifEncoder, void (*)(avifEncoder*)> encoder(avifEncoderCreate(), avifEncoderDestroy);
        encoder->codecChoice = AVIF_CODEC_CHOICE_AOM;
        encoder->speed = AVIF_SPEED_FASTEST;
        encoder->minQuantizer = encoder->maxQuantizer = AVIF_QUANTIZER_LOSSLESS;
        encoder->minQuantizerAlpha = encoder->maxQuantizerAlpha = AVIF_QUANTIZER_LOSSLESS;
        avifRWData output{};
        REQUIRE(avifEncoderWrite(encoder.get(), picture.get(), &output) == AVIF_RESULT_OK);
        const std::span bytes = std::as_bytes(std::span(output.data, output.size));
        std::vector<std::byte> file(bytes.begin(), bytes.end());
        avifRWDataFree(&output);
        return file;
    }

private:
    void store(size_t x, size_t y, const Samples& samples) const {
        avifPixelFormatInfo layout;
        avifGetPixelFormatInfo(picture->yuvFormat, &layout);
        const size_t bytes = picture->depth > 8 ? 2 : 1;
        const auto write = [&](uint8_t* plane, size_t stride, size_t column, size_t row, int value) {
            if (plane) std::memcpy(plane + row * stride + column * bytes, &value, bytes);
        };
        write(picture->yuvPlanes[0], picture->yuvRowBytes[0], x, y, samples[0]);
        for (const int chroma : {1, 2})
            write(picture->yuvPlanes[chroma], picture->yuvRowBytes[chroma], x >> layout.chromaShiftX,
                  y >> layout.chromaShiftY, samples[chroma]);
        write(picture->alphaPlane, picture->alphaRowBytes, x, y, samples[3]);
    }

    std::unique_ptr<avifImage, void (*)(avifImage*)> picture;
};

glm::dvec4 bt709(const Samples& samples, int depth, avifRange range) {
    const double most = (1 << depth) - 1, unit = 1 << (depth - 8);
    const bool isFull = range == AVIF_RANGE_FULL;
    const double y = isFull ? samples[0] / most : (samples[0] / unit - 16) / 219;
    const auto chroma = [&](int sample) { return (sample - 128 * unit) / (isFull ? most : 224 * unit); };
    const double red = y + 1.5748 * chroma(samples[2]), blue = y + 1.8556 * chroma(samples[1]);
    const double green = (y - 0.2126 * red - 0.0722 * blue) / 0.7152;
    return 255.0 * glm::clamp(glm::dvec4(red, green, blue, samples[3] / most), 0.0, 1.0);
}

double errorOf(const Rgba8& pixel, const glm::dvec4& expected) {
    double worst = 0;
    for (int c = 0; c < 4; ++c) worst = std::max(worst, std::abs(pixel[c] - expected[c]));
    return worst;
}

std::vector<std::byte> flatAvif(Size size) {
    return AvifPicture(size, 8, AVIF_PIXEL_FORMAT_YUV400).encode([](int, int) { return Samples{77}; });
}

// Leaves the AV1 frame as it is.
std::vector<std::byte> claiming(Size size, std::vector<std::byte> file) {
    const size_t place = image::asText(file).find("ispe") + 8;
    for (int i = 0; i < 8; ++i) file.at(place + i) = std::byte((i < 4 ? size.width : size.height) >> (24 - i % 4 * 8));
    return file;
}

TEST_CASE("an AVIF's colours follow its matrix, at every depth, range and chroma layout", "[avif]") {
    const int depth = GENERATE(8, 10, 12);
    const avifPixelFormat layout = GENERATE(AVIF_PIXEL_FORMAT_YUV444, AVIF_PIXEL_FORMAT_YUV422,
                                            AVIF_PIXEL_FORMAT_YUV420, AVIF_PIXEL_FORMAT_YUV400);
    const avifRange range = GENERATE(AVIF_RANGE_FULL, AVIF_RANGE_LIMITED);
    const bool hasAlpha = GENERATE(false, true);
    CAPTURE(depth, layout, range, hasAlpha);
    constexpr Size size{13, 71};
    const int unit = 1 << (depth - 8);
    const bool isGrey = layout == AVIF_PIXEL_FORMAT_YUV400;
    const auto samplesAt = [&](int x, int y) {
        return Samples{(20 + 3 * y) * unit + x, (isGrey ? 128 : 110) * unit, (isGrey ? 128 : 160) * unit,
                       hasAlpha ? 19 * x * unit + y / 4 : 256 * unit - 1};
    };
    const AvifPicture picture(size, depth, layout, hasAlpha ? AVIF_PLANES_ALL : AVIF_PLANES_YUV);
    picture->yuvRange = range;

    const image::Bitmap bitmap = image::decode(picture.encode(samplesAt));
    REQUIRE(bitmap.size() == size);
    double worst = 0;
    for (int y = 0; y < size.height; ++y)
        for (int x = 0; x < size.width; ++x)
            worst = std::max(worst, errorOf(pixelAt(bitmap, x, y), bt709(samplesAt(x, y), depth, range)));
    CHECK(worst < 2.5);  // libyuv's coefficients have six bits of fraction
}

TEST_CASE("every byte comes back from a lossless AVIF", "[avif]") {
    std::mt19937 random(1);
    std::vector<Rgba8> texels(size_t(5) * 131);
    for (Rgba8& texel : texels) texel = std::bit_cast<Rgba8>(uint32_t(random()));
    const AvifPicture picture({5, 131}, 8, AVIF_PIXEL_FORMAT_YUV444, AVIF_PLANES_ALL);
    picture->matrixCoefficients = AVIF_MATRIX_COEFFICIENTS_IDENTITY;
    const image::Bitmap bitmap = image::decode(picture.encode([&](int x, int y) {
        const Rgba8 texel = texels[y * 5 + x];
        return Samples{texel[1], texel[2], texel[0], texel[3]};
    }));
    CHECK(std::ranges::equal(std::as_bytes(bitmap.bytes()), std::as_bytes(std::span(texels))));
}

TEST_CASE("an AVIF's chroma is interpolated alike in every row", "[avif]") {
    const int depth = GENERATE(8, 10, 12);
    constexpr int height = 200, period = 12;
    const image::Bitmap bitmap =
        image::decode(AvifPicture({4, height}, depth, AVIF_PIXEL_FORMAT_YUV420).encode([&](int, int y) {
            return Samples{128 << (depth - 8), (80 + y % period / 2 * 16) << (depth - 8), 128 << (depth - 8)};
        }));
    CHECK(pixelAt(bitmap, 1, 2) != pixelAt(bitmap, 1, 3));
    for (int y = 1; y + period < height - 1; ++y) {
        CAPTURE(depth, y);
        REQUIRE(pixelAt(bitmap, 1, y) == pixelAt(bitmap, 1, y + period));
    }
}

TEST_CASE("an AVIF's premultiplied colours are divided by alpha", "[avif]") {
    const AvifPicture picture({2, 2}, 8, AVIF_PIXEL_FORMAT_YUV444, AVIF_PLANES_ALL);
    picture->alphaPremultiplied = AVIF_TRUE;
    const image::Bitmap bitmap = image::decode(picture.encode([](int, int) { return Samples{40, 128, 128, 85}; }));
    CHECK(errorOf(pixelAt(bitmap, 1, 1), {120, 120, 120, 85}) <= 1);
}

TEST_CASE("an AVIF is turned anticlockwise and then mirrored", "[avif]") {
    enum Mirror { None = -1, TopAndBottom, LeftAndRight };
    const int turns = GENERATE(0, 1, 2, 3);
    const Mirror mirror = GENERATE(None, TopAndBottom, LeftAndRight);
    CAPTURE(turns, mirror);
    Size size{5, 3};
    const AvifPicture picture(size, 8, AVIF_PIXEL_FORMAT_YUV400);
    picture->transformFlags = AVIF_TRANSFORM_IROT | (mirror == None ? AVIF_TRANSFORM_NONE : AVIF_TRANSFORM_IMIR);
    picture->irot = {uint8_t(turns)};
    picture->imir = {uint8_t(mirror == LeftAndRight)};
    glm::ivec2 mark(1, 0);
    const auto file = picture.encode([&](int x, int y) { return Samples{glm::ivec2(x, y) == mark ? 255 : 0}; });

    for (int turn = 0; turn < turns; ++turn) {
        mark = {mark.y, size.width - 1 - mark.x};
        size = {size.height, size.width};
    }
    if (mirror == TopAndBottom) mark.y = size.height - 1 - mark.y;
    if (mirror == LeftAndRight) mark.x = size.width - 1 - mark.x;
    CHECK(image::measure(file) == size);
    const image::Bitmap bitmap = image::decode(file);
    REQUIRE(bitmap.size() == size);
    CHECK(pixelAt(bitmap, mark.x, mark.y) == Rgba8{255, 255, 255, 255});
}

TEST_CASE("an AVIF that is cut short anywhere is refused", "[avif]") {
    const std::vector<std::byte> file = flatAvif({9, 9});
    for (size_t length = 12; length < file.size(); ++length) {
        CAPTURE(length);
        REQUIRE_THROWS_WITH(image::decode(std::span(file).first(length)), StartsWith("AVIF: "));
    }
}

TEST_CASE("an AVIF's size is refused from its header", "[avif]") {
    const std::vector<std::byte> file = flatAvif({9, 9});
    CHECK(image::measure(claiming({image::maxSide, image::maxSide}, file)).width == image::maxSide);
    const Size size = GENERATE(Size{image::maxSide + 1, 1}, Size{1, 100'000}, Size{20'000, 20'000});
    CHECK_THROWS_AS(image::measure(claiming(size, file)), image::LimitError);
}

TEST_CASE("a large AV1 frame cannot hide behind a small header", "[avif]") {
    const std::vector<std::byte> file = flatAvif({1100, 1000});
    CHECK(pixelAt(image::decode(file), 1099, 999) == Rgba8{77, 77, 77, 255});
    CHECK_THROWS_WITH(image::decode(claiming({11, 10}, file)), StartsWith("AVIF: the image is damaged"));
}

}  // namespace
}  // namespace lanegl::scene::test
