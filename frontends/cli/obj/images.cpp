#include "cli/obj/images.hpp"

#include <algorithm>

namespace lanegl::cli::obj {
namespace {

using image::Bitmap;

constexpr size_t green = 1;

double meanOf(const Bitmap& bitmap, size_t channel) {
    const std::span<const uint8_t> bytes = bitmap.bytes();
    uint64_t sum = 0;
    for (size_t i = channel; i < bytes.size(); i += Bitmap::channels) sum += bytes[i];
    return double(sum) / double(bitmap.size().pixels());
}

// The nearest pixel of `bitmap` to the centre of one in an image of another size.
const uint8_t* pixelAt(const Bitmap& bitmap, int x, int y, image::Size size) {
    const auto [width, height] = bitmap.size();
    return &bitmap.row((2 * y + 1) * height /
                       (2 * size.height))[(2 * x + 1) * width / (2 * size.width) * Bitmap::channels];
}

}  // namespace

size_t Images::load(std::string_view library, std::string_view file) {
    const std::string name = fmt::format("{} (in {})", printable(file), printable(library));
    const Bytes contents = concerning(name, [&] { return source.load(source.locate(file, library)); });
    const auto [place, isNew] = loaded.try_emplace(contents.data(), images.size());
    if (isNew) images.push_back({name, contents});
    return place->second;
}

size_t Images::combine(size_t base, size_t layer, Channel channel) {
    const auto [place, isNew] = combined.try_emplace({base, layer, channel}, images.size());
    if (!isNew) return place->second;

    const Bitmap under = decode(base);
    const Bitmap over = decode(layer);
    const size_t from = channel == Alpha && meanOf(over, Alpha) < 255 ? size_t(Alpha) : green;
    const image::Size size{std::max(under.size().width, over.size().width),
                           std::max(under.size().height, over.size().height)};
    texels.spend(size.pixels());
    Bitmap result(size);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            uint8_t* const pixel = &result.row(y)[x * Bitmap::channels];
            std::copy_n(pixelAt(under, x, y, size), Bitmap::channels, pixel);
            pixel[channel] = pixelAt(over, x, y, size)[from];
        }
    }
    images.push_back({images[base].name, Bytes(image::encodePng(result))});
    return place->second;
}

size_t Images::white() {
    if (whiteImage) return *whiteImage;
    Bitmap bitmap({1, 1});
    std::ranges::fill(bitmap.bytes(), 255);
    images.push_back({"a texture", Bytes(image::encodePng(bitmap))});
    return whiteImage.emplace(images.size() - 1);
}

bool Images::holdsNormals(size_t image) {
    if (!areNormals.contains(image)) {
        const Bitmap bitmap = decode(image);
        areNormals[image] = meanOf(bitmap, Blue) > meanOf(bitmap, green) + 32;
    }
    return areNormals[image];
}

Bitmap Images::decode(size_t image) {
    return concerning(images[image].name, [&] {
        texels.spend(image::measure(images[image].file.span()).pixels());
        return image::decode(images[image].file.span());
    });
}

}  // namespace lanegl::cli::obj
