// KTX2 images, which may hold their own mipmap levels.
#pragma once

#include <optional>

#include "image/ktx2/codebooks.hpp"

namespace lanegl::scene::image::ktx2 {

// The file must have passed image::measure, and must outlive this. Several threads may decode at once.
class Texture {
public:
    explicit Texture(File file);

    int levelCount() const { return int(container.levels.size()); }
    bool hasAlpha() const { return container.hasAlpha(); }
    // Every read but the last must take a multiple of 4 rows. This must outlive the reader.
    std::unique_ptr<RowReader> readLevel(int level) const;

private:
    Container container;
    std::optional<Codebooks> codebooks;  // for ETC1S
};

}  // namespace lanegl::scene::image::ktx2
