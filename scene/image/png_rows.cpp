#include "image/png_rows.hpp"

#include <algorithm>
#include <cstring>
#include <new>

#include "image/inflate.hpp"
#include "image/scratch.hpp"
#include "kernels/png/png.hpp"

namespace lanegl::scene::image {
namespace {

bool inflatePieces(std::span<const File> pieces, std::span<uint8_t> out) {
    if (pieces.size() == 1) return inflateExactly(pieces[0], out);
    size_t size = 0;
    for (const File piece : pieces) size += piece.size();
    const Scratch joined(size);
    uint8_t* end = joined.bytes.data();
    for (const File piece : pieces) end = std::copy_n(firstByte(piece), piece.size(), end);
    return inflateExactly(std::as_bytes(joined.bytes), out);
}

size_t strideOf(const PngContents& png) { return 1 + size_t(png.size.width) * png.channels * png.channelBytes; }

class PngRows : public RowReader {
public:
    explicit PngRows(PngContents contents)
        : png(std::move(contents)),
          stride(strideOf(png)),
          storage(stride * png.size.height + 2 * Scanlines::padding),
          unread(storage.bytes.subspan(Scanlines::padding, stride * png.size.height)),
          above(size_t(png.size.width) * Bitmap::channels) {}

    bool inflate() {
        if (!inflatePieces(png.stream, unread)) return false;
        for (size_t i = 0; i < unread.size(); i += stride)
            if (PngFilter(unread[i]) > PngFilter::Paeth) return false;
        return true;
    }

    bool hasAlpha() const override { return png.channels % 2 == 0 || !png.palette.empty(); }

    void read(const Rows& rows) override {
        if (png.channelBytes == 2)
            for (int y = 0; y < rows.size.height; ++y) dropLowBytes(unread.subspan(y * stride + 1, stride - 1));
        unfilter({unread.data(), stride, png.size.width, rows.size.height, png.channels}, above.data(), rows.first,
                 rows.stride);
        unread = unread.subspan(rows.size.height * stride);
        std::ranges::copy(rows[rows.size.height - 1], above.begin());
        if (png.palette.empty()) return;
        for (int y = 0; y < rows.size.height; ++y) lookUpColors(rows[y], png.palette.data());
    }

private:
    // Filters never carry from one byte of a sample to the other.
    static void dropLowBytes(std::span<uint8_t> samples) {
        for (size_t i = 0; i < samples.size() / 2; ++i) samples[i] = samples[2 * i];
    }

    static void lookUpColors(std::span<uint8_t> row, const Rgba8* palette) {
        for (size_t i = 0; i < row.size(); i += sizeof(Rgba8)) std::memcpy(&row[i], &palette[row[i]], sizeof(Rgba8));
    }

    const decltype(PngKernels::unfilter) unfilter = kernels<PngKernels>(selectedIsa()).unfilter;
    PngContents png;
    size_t stride;
    Scratch storage;
    std::span<uint8_t> unread;
    std::vector<uint8_t> above;
};

}  // namespace

std::unique_ptr<RowReader> inflatePngRows(PngContents contents) {
    // libdeflate needs room for all the scanlines at once. This is enough for 8,192 pixels a side, at 8 bits.
    constexpr size_t mostBytes = 260 << 20;
    if (strideOf(contents) * contents.size.height > mostBytes) return nullptr;
    auto rows = std::make_unique<PngRows>(std::move(contents));
    return rows->inflate() ? std::move(rows) : nullptr;
}

}  // namespace lanegl::scene::image
