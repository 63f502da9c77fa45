#include <fmt/ranges.h>

#include <lanegl/scene/frame.hpp>

#include "api/option_checks.hpp"
#include "formats/strings.hpp"
#include "formats/writing.hpp"
#include "image/encoders.hpp"

namespace lanegl::scene {
namespace {

using File = std::vector<std::byte>;

// From -1 at 0 to 1 at 255, and opaque where there is a normal.
image::Bitmap bitmapOf(const Image<float, 3>& normals) {
    image::Bitmap bitmap(normals.size());
    uint8_t* out = bitmap.bytes().data();
    for (const float* in = normals.values().data(); out != std::to_address(bitmap.bytes().end()); in += 3) {
        const bool isCovered = in[0] != 0 || in[1] != 0 || in[2] != 0;
        for (int c = 0; c < 3; ++c)
            *out++ = isCovered ? uint8_t(std::max(0.0f, std::min(in[c] * 127.5f + 128, 255.0f))) : 0;
        *out++ = isCovered ? 255 : 0;
    }
    return bitmap;
}

class Encoder {
public:
    Encoder(std::string_view format, Pass pass, int quality)
        : format(inLowerCase(std::string(format))), pass(pass), quality(quality) {}

    template <class Value, size_t channels>
    File operator()(const Image<Value, channels>& image) const {
        require(bool(image), "the frame has no {} pass", passNames[int(pass)]);
        return format == "npy" ? image::encodeNpy(image) : asPicture(image);
    }

private:
    File asPicture(const Image<uint8_t, 4>& colors) const {
        requireFormat({"png", "jpg", "jpeg", "webp"});
        if (format == "png") return image::encodePng(colors.size(), colors.values());
        checkQuality(quality);
        if (format == "webp") return image::encodeWebp(colors, quality);
        // The albedo is black where there is nothing.
        for (size_t i = 3; pass == Pass::Color && i < colors.values().size(); i += 4)
            require(colors.values()[i] == 255, "{} has no alpha, so the background must be opaque", format);
        return image::encodeJpeg(colors.size(), colors.values(), quality);
    }

    File asPicture(const Image<uint8_t>& mask) const {
        requireFormat({"png"});
        return image::encodeGreyPng(mask.size(), mask.values());
    }

    File asPicture(const Image<float>& depth) const {
        requireFormat({"exr"});
        return image::encodeExr(depth.size(), depth.values());
    }

    template <class Other>
    File asPicture(const Other& vectors) const {
        if constexpr (Other::channels == 3) {
            if (pass != Pass::Position) {
                requireFormat({"png"});
                return image::encodeDataPng(bitmapOf(vectors));
            }
        }
        requireFormat({});
        return {};
    }

    void requireFormat(std::initializer_list<std::string_view> pictures) const {
        require(std::ranges::count(pictures, format) > 0, "the {} pass can be saved as {}{}npy, but not as \"{}\"",
                passNames[int(pass)], fmt::join(pictures, ", "), std::empty(pictures) ? "" : " or ", printable(format));
    }

    std::string format;
    Pass pass;
    int quality;
};

}  // namespace

File Frame::encode(std::string_view format, Pass pass, int quality) const {
    const Encoder encoder(format, pass, quality);
    switch (pass) {
        case Pass::Color: return encoder(color);
        case Pass::Depth: return encoder(depth);
        case Pass::Normal: return encoder(normal);
        case Pass::Mask: return encoder(mask);
        case Pass::Albedo: return encoder(albedo);
        case Pass::Id: return encoder(id);
        case Pass::Position: return encoder(position);
        case Pass::Uv: return encoder(uv);
        case Pass::ModelNormal: return encoder(modelNormal);
    }
    throw std::invalid_argument("there is no such pass");
}

void Frame::save(const std::filesystem::path& path, Pass pass, int quality) const {
    const File file = encode(path.extension().native().substr(path.has_extension()), pass, quality);
    concerning(path.native(), [&] { writeFileAtomically(path, file); });
}

}  // namespace lanegl::scene
