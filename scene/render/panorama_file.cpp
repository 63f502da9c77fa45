#include "render/panorama_file.hpp"

#include <algorithm>
#include <cmath>

#include "image/exr.hpp"
#include "model/error.hpp"
#include "model/parallel.hpp"
#include "render/panorama_builder.hpp"
#include "render/radiance.hpp"

namespace lanegl::scene {
namespace {

// A sun that overflows a half is stored as infinity, and gets the most that a half holds. NaN is black.
float lightOf(float value) {
    constexpr float largestHalf = 65504;
    return value > 0 ? std::isinf(value) ? largestHalf : std::min(value, PanoramaBuilder::brightest) : 0;
}

Panorama decodeExr(const image::ExrFile& file) {
    PanoramaBuilder builder(file.size());
    size_t next = 0;
    pipeline(
        file.blockCount(), [&] { return next < file.blockCount() ? std::optional(next++) : std::nullopt; },
        [&](size_t index) {
            const auto block = std::make_shared<image::ExrBlock>(file.decode(index));
            std::ranges::transform(block->rgb, block->rgb.begin(), lightOf);
            return block;
        },
        [&](const std::shared_ptr<image::ExrBlock>& block) {
            const auto* pixels = reinterpret_cast<const glm::vec3*>(block->rgb.data());
            const size_t width = block->size.width;
            for (int y = 0; y < block->size.height; ++y)
                builder.addRow(block->left, block->top + y, {pixels + y * width, width});
        });
    return std::move(builder).finish();
}

}  // namespace

Panorama decodePanorama(const SharedBytes& file) {
    if (file.text().starts_with(image::exrSignature)) return decodeExr(image::ExrFile(file.span()));
    if (file.text().starts_with("#?")) return decodeRadiance(file.text());
    throw Error("not a Radiance picture (.hdr) or an OpenEXR one (.exr)");
}

}  // namespace lanegl::scene
