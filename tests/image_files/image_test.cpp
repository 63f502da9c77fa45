#include <spng.h>

#include <algorithm>
#include <cstdlib>
#include <random>

#include "model_files/models.hpp"
#include "support/catch.hpp"

namespace lanegl::scene::test {
namespace {

std::span<const std::byte> asFile(std::string_view text) { return std::as_bytes(std::span(text)); }

image::Bitmap noise(image::Size size) {
    std::mt19937 random(size.width);
    image::Bitmap bitmap(size);
    std::ranges::generate(bitmap.bytes(), [&] { return uint8_t(random()); });
    return bitmap;
}

TEST_CASE("every byte comes back from a PNG that spng writes, with any filter", "[image]") {
    const bool hasAlpha = GENERATE(false, true);
    const int filters = GENERATE(SPNG_FILTER_CHOICE_NONE, SPNG_FILTER_CHOICE_SUB, SPNG_FILTER_CHOICE_UP,
                                 SPNG_FILTER_CHOICE_AVG, SPNG_FILTER_CHOICE_PAETH, SPNG_FILTER_CHOICE_ALL);
    image::Bitmap bitmap = noise({GENERATE(1, 3, 4, 167), GENERATE(1, 4, 35)});
    std::vector<uint8_t> stored;
    for (size_t i = 0; i < bitmap.bytes().size(); ++i) {
        if (hasAlpha || i % 4 < 3)
            stored.push_back(bitmap.bytes()[i]);
        else
            bitmap.bytes()[i] = 255;
    }
    const std::unique_ptr<spng_ctx, void (*)(spng_ctx*)> encoder(spng_ctx_new(SPNG_CTX_ENCODER), spng_ctx_free);
    spng_ihdr header{uint32_t(bitmap.size().width), uint32_t(bitmap.size().height), 8,
                     uint8_t(hasAlpha ? SPNG_COLOR_TYPE_TRUECOLOR_ALPHA : SPNG_COLOR_TYPE_TRUECOLOR)};
    spng_set_ihdr(encoder.get(), &header);
    spng_set_option(encoder.get(), SPNG_ENCODE_TO_BUFFER, 1);
    spng_set_option(encoder.get(), SPNG_FILTER_CHOICE, filters);
    int status = spng_encode_image(encoder.get(), stored.data(), stored.size(), SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE);
    REQUIRE(status == 0);
    size_t length = 0;
    const std::unique_ptr<void, void (*)(void*)> file(spng_get_png_buffer(encoder.get(), &length, &status), std::free);

    const image::Bitmap decoded = image::decode({static_cast<const std::byte*>(file.get()), length});
    REQUIRE(std::ranges::equal(decoded.bytes(), bitmap.bytes()));
}

TEST_CASE("every byte comes back from a PNG that we write", "[image]") {
    const image::Bitmap bitmap = noise({GENERATE(1, 2, 67), GENERATE(1, 33)});
    const image::Bitmap decoded = image::decode(image::encodePng(bitmap));
    REQUIRE(decoded.size().width == bitmap.size().width);
    REQUIRE(std::ranges::equal(decoded.bytes(), bitmap.bytes()));
}

TEST_CASE("a palette's transparency becomes alpha, and gamma is ignored", "[image]") {
    // One bit a pixel, gamma 1, and the palette (10, 20, 30) with alpha 128, (200, 100, 50).
    using namespace std::string_view_literals;
    const image::Bitmap bitmap =
        image::decode(asFile("\211PNG\15\12\32\12"
                             "\0\0\0\15IHDR\0\0\0\2\0\0\0\1\1\3\0\0\0\316\354\355\311"
                             "\0\0\0\4gAMA\0\1\206\240\61\350\226\137"
                             "\0\0\0\6PLTE\12\24\36\310d\62w\240\263\234"
                             "\0\0\0\1tRNS\200\255\136\133F"
                             "\0\0\0\12IDATx\234cp\0\0\0B\0A\51\67\364\357"
                             "\0\0\0\0IEND\256B\140\202"sv));
    CHECK(pixelAt(bitmap, 0, 0) == Rgba8{10, 20, 30, 128});
    CHECK(pixelAt(bitmap, 1, 0) == Rgba8{200, 100, 50, 255});
}

TEST_CASE("a JPEG keeps its colours and its top row", "[image]") {
    std::vector<Rgba8> texels(64, {200, 40, 10, 255});
    texels.resize(128, {10, 40, 200, 255});
    const image::Bitmap bitmap = image::decode(image::encodeJpeg(bitmapOf(8, texels), 100));
    for (int c = 0; c < 4; ++c) {
        CHECK(pixelAt(bitmap, 3, 0)[c] == Approx(texels.front()[c]).margin(2));
        CHECK(pixelAt(bitmap, 3, 15)[c] == Approx(texels.back()[c]).margin(2));
    }
}

TEST_CASE("an image that is cut short anywhere in its pixels is refused", "[image]") {
    const image::Bitmap bitmap = noise({9, 9});
    constexpr size_t trailer = 12;  // PNG's end chunk
    for (const std::vector<std::byte>& file : {image::encodePng(bitmap), image::encodeJpeg(bitmap, 90)}) {
        for (size_t length = 0; length < file.size() - trailer; ++length) {
            CAPTURE(length);
            REQUIRE_THROWS_AS(image::decode(std::span(file).first(length)), std::runtime_error);
        }
    }
}

TEST_CASE("an image's size is refused from its header", "[image]") {
    CHECK_THROWS_WITH(image::measure(image::encodePng(noise({image::maxSide + 1, 1}))),
                      "the image is 16385x1, but a side must have 1 to 16384 pixels");
    CHECK_THROWS_WITH(image::measure(asFile("%PDF-1.7, and no image at all")),
                      "not a PNG, JPEG, WebP, AVIF, KTX2, GIF, BMP, TIFF or TGA image");
}

}  // namespace
}  // namespace lanegl::scene::test
