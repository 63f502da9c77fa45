#include "image/mip_level.hpp"

#include <algorithm>
#include <array>
#include <lanegl/system.hpp>

#include "image/alpha.hpp"
#include "image/codec.hpp"
#include "image/ktx2/ktx2.hpp"
#include "image/scratch.hpp"
#include "kernels/texel/texel.hpp"
#include "platform/float_mode.hpp"

namespace lanegl::scene::image {
namespace {

// Room for rows that stay in the cache. Rows a large power of two apart would compete for the same few sets of it.
class Band {
public:
    explicit Band(Size size)
        : width(size.width), stride(size_t(width) * Bitmap::channels + 64), storage(stride * size.height) {}

    Rows top(int count) const { return {storage.bytes.data(), stride, {width, count}}; }

private:
    int width;
    size_t stride;
    Scratch storage;
};

// Makes a level from bands of level 0, which come in order.
class Reducer {
public:
    Reducer(Size size, Size largestBand, int level, bool isSrgb, bool hasAlpha)
        : format(*findTexelFormat(isSrgb ? GL_SRGB8_ALPHA8 : GL_RGBA8)),
          hasAlpha(hasAlpha),
          result{newBitmap(sizeOfLevel(size, level))} {
        for (int between = 1; between < level; ++between) steps.emplace_back(sizeOfLevel(largestBand, between));
    }

    void add(Rows rows) {
        for (int y = 0; hasAlpha && result.isOpaque && y < rows.size.height; ++y) result.isOpaque = isOpaque(rows[y]);
        for (const Band& step : steps) rows = halve(rows, step.top(sizeOfLevel(rows.size, 1).height));
        const int count = sizeOfLevel(rows.size, 1).height;
        halve(rows, rowsOf(result.bitmap).part(rowsDone, count));
        rowsDone += count;
    }

    MipLevel finish() && { return std::move(result); }

private:
    Rows halve(const Rows& from, const Rows& to) const {
        const FloatMode mode;
        const TexelBox source{.format = format,
                              .texels = reinterpret_cast<const std::byte*>(from.first),
                              .width = from.size.width,
                              .height = from.size.height,
                              .depth = 1,
                              .rowBytes = from.stride};
        for (int y = 0; y < to.size.height; ++y) texels.halveRow(source, y, 0, std::as_writable_bytes(to[y]).data());
        return to;
    }

    const TexelKernels& texels = kernels<TexelKernels>(selectedIsa());
    const TexelFormat& format;
    bool hasAlpha;
    std::vector<Band> steps;  // for the levels between
    MipLevel result;
    int rowsDone = 0;
};

// While one band is read, another thread may reduce the one before.
MipLevel reduceInBands(RowReader& reader, Size size, int level, bool isSrgb) {
    constexpr int pixelsInBand = 1 << 17;
    const int rowMultiple = std::max(1 << level, 16);  // a JPEG's blocks, and the widest vector of scanlines
    const Size bandSize{size.width, std::max(pixelsInBand / size.width / rowMultiple, 1) * rowMultiple};
    const std::array bands{Band(bandSize), Band(bandSize)};
    const int count = (size.height + bandSize.height - 1) / bandSize.height;
    const auto rowsIn = [&](int band) {
        return bands[band % 2].top(std::min(bandSize.height, size.height - band * bandSize.height));
    };
    Reducer reducer(size, bandSize, level, isSrgb, reader.hasAlpha());
    reader.read(rowsIn(0));
    for (int band = 1; band < count; ++band)
        parallelFor(2, [&](size_t stage) { stage == 0 ? reader.read(rowsIn(band)) : reducer.add(rowsIn(band - 1)); });
    reducer.add(rowsIn(count - 1));
    return std::move(reducer).finish();
}

// Where a level's height is odd, each row of the next overlaps its neighbours, so that no band stands alone.
bool suitsBands(Size size, int level) { return level > 0 && size.height % (1 << level) == 0; }

MipLevel reduceWhole(Bitmap whole, int level, bool isSrgb) {
    Reducer reducer(whole.size(), whole.size(), level, isSrgb, true);
    reducer.add(rowsOf(whole));
    return std::move(reducer).finish();
}

MipLevel decodeStoredLevels(const ktx2::Texture& texture, Size size, int level, bool isSrgb) {
    const auto decodeLevel = [&](int stored) {
        const std::unique_ptr<RowReader> reader = texture.readLevel(stored);
        Bitmap bitmap = newBitmap(sizeOfLevel(size, stored));
        reader->read(rowsOf(bitmap));
        return bitmap;
    };
    const int last = texture.levelCount() - 1;
    MipLevel result;
    if (level <= last) {
        result.smallerLevels.resize(last - level);
        parallelFor(last - level + 1, [&](size_t i) {
            (i == 0 ? result.bitmap : result.smallerLevels[i - 1]) = decodeLevel(level + int(i));
        });
    } else if (const Size smallest = sizeOfLevel(size, last); suitsBands(smallest, level - last)) {
        result = reduceInBands(*texture.readLevel(last), smallest, level - last, isSrgb);
    } else {
        result = reduceWhole(decodeLevel(last), level - last, isSrgb);
    }
    // The texels cannot tell, since the answer must be the same whichever levels are decoded.
    result.isOpaque = !texture.hasAlpha();
    return result;
}

}  // namespace

MipLevel decodeMipLevel(File file, int level, bool isSrgb) {
    const Size size = measure(file);
    const Codec& codec = codecFor(file);
    if (&codec == &ktx2Codec) return decodeStoredLevels(ktx2::Texture(file), size, level, isSrgb);
    if (codec.readRows && suitsBands(size, level))
        if (const auto reader = codec.readRows(file)) return reduceInBands(*reader, size, level, isSrgb);
    Bitmap whole = decode(file);
    if (level > 0) return reduceWhole(std::move(whole), level, isSrgb);
    const bool isWholeOpaque = isOpaque(whole.bytes());
    return {std::move(whole), isWholeOpaque};
}

}  // namespace lanegl::scene::image
