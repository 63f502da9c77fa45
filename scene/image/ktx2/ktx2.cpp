#include "image/ktx2/ktx2.hpp"

#include <zstd.h>

#include <algorithm>
#include <lanegl/system.hpp>

#include "image/alpha.hpp"
#include "image/inflate.hpp"
#include "image/ktx2/slice.hpp"
#include "image/mip_level.hpp"
#include "image/scratch.hpp"
#include "kernels/texel/client_layout.hpp"
#include "kernels/texel/texel.hpp"
#include "platform/float_mode.hpp"

namespace lanegl::scene::image::ktx2 {
namespace {

constexpr int blockSide = 4;

Size blocksOf(Size size) {
    return {(size.width + blockSide - 1) / blockSide, (size.height + blockSide - 1) / blockSide};
}

// Shares rows of blocks among the threads, and finishes each while it is in the cache.
class LevelReader : public RowReader {
public:
    bool hasAlpha() const final { return container.hasAlpha(); }

    void read(const Rows& rows) final {
        // Threads that fill one huge page would each have it cleared.
        constexpr int pixelsInTask = 1 << 19;
        const int taskHeight = std::max(pixelsInTask / rows.size.width / blockSide, 1) * blockSide;
        parallelFor((rows.size.height + taskHeight - 1) / taskHeight, [&](size_t task) {
            const int top = int(task) * taskHeight, bottom = std::min(top + taskHeight, rows.size.height);
            for (int y = top; y < bottom; y += blockSide)
                readBlockRow((rowsDone + y) / blockSide, rows.part(y, std::min(blockSide, bottom - y)));
        });
        rowsDone += rows.size.height;
    }

protected:
    explicit LevelReader(const Container& container) : container(container) {}

    virtual void decode(size_t blockRow, const BlockRowTarget& to) const = 0;

    const Isa isa = selectedIsa();
    const BasisKernels& basis = kernels<BasisKernels>(isa);

private:
    void readBlockRow(size_t blockRow, const Rows& rows) const {
        const BlockRowTarget target{reinterpret_cast<std::byte*>(rows.first), rows.stride, rows.size.width,
                                    rows.size.height};
        decode(blockRow, target);
        const ChannelMapping asDecoded = {'r', 'g', 'b', container.channels == 4 ? 'a' : '1'};
        if (container.mapping != asDecoded) basis.mapChannels(container.mapping, target);
        for (int y = 0; container.isPremultiplied && y < rows.size.height; ++y) unpremultiply(rows[y]);
    }

    const Container& container;
    int rowsDone = 0;
};

class Etc1sReader final : public LevelReader {
public:
    Etc1sReader(const Container& container, int level, const Codebooks& codebooks)
        : LevelReader(container), codebooks(codebooks), blocks(blocksOf(sizeOfLevel(container.size, level))) {
        parallelFor(container.channels == 4 ? 2 : 1,
                    [&](size_t i) { slices[i] = decodeSlice(codebooks.slices[level][i], blocks, codebooks); });
    }

private:
    void decode(size_t blockRow, const BlockRowTarget& to) const override {
        const auto& [color, alpha] = slices;
        const size_t first = blockRow * blocks.width;
        basis.decodeEtc1s({codebooks.palettes.data(), codebooks.selectors.data(), &color[first],
                           alpha.empty() ? nullptr : &alpha[first]},
                          to);
    }

    const Codebooks& codebooks;
    Size blocks;
    std::array<std::vector<Etc1sBlock>, 2> slices;
};

// The bytes of a level, without their supercompression.
class Inflated {
public:
    Inflated(const Container& container, int level, size_t length) : bytes(container.levels[level]) {
        if (container.supercompression != Supercompression::None) {
            const std::span<uint8_t> out = storage.emplace(length).bytes;
            if (container.supercompression == Supercompression::Zlib) {
                if (!inflateExactly(bytes, out)) refuse(format, "the zlib data is damaged");
            } else if (ZSTD_decompress(out.data(), length, bytes.data(), bytes.size()) != length) {
                refuse(format, "the Zstandard data is damaged");
            }
            bytes = std::as_bytes(out);
        }
        if (bytes.size() < length) refuse(format, "a level has too few bytes for its size");
    }

    const std::byte* at(size_t offset) const { return &bytes[offset]; }

private:
    std::optional<Scratch> storage;
    File bytes;
};

class UastcReader final : public LevelReader {
public:
    UastcReader(const Container& container, int level)
        : LevelReader(container),
          blocks(blocksOf(sizeOfLevel(container.size, level))),
          bytes(container, level, blocks.pixels() * uastcBlockBytes) {}

private:
    void decode(size_t blockRow, const BlockRowTarget& to) const override {
        basis.decodeUastc(bytes.at(blockRow * blocks.width * uastcBlockBytes), to);
    }

    Size blocks;
    Inflated bytes;
};

class ByteReader final : public LevelReader {
public:
    ByteReader(const Container& container, int level)
        : LevelReader(container),
          stored(findClientLayout(layouts[container.channels - 1], GL_UNSIGNED_BYTE)->texel),
          bytes(container, level, sizeOfLevel(container.size, level).pixels() * container.channels) {}

private:
    static constexpr GLenum layouts[] = {GL_RED, GL_RG, GL_RGB, GL_RGBA};

    void decode(size_t blockRow, const BlockRowTarget& to) const override {
        const FloatMode mode;
        const size_t rowBytes = size_t(to.width) * stored.bytes;
        kernels<TexelKernels>(isa).convertRows({stored, *findTexelFormat(GL_RGBA8)},
                                               {.from = bytes.at(blockRow * blockSide * rowBytes),
                                                .to = to.first,
                                                .width = size_t(to.width),
                                                .height = to.height,
                                                .fromStep = ptrdiff_t(rowBytes),
                                                .toStep = ptrdiff_t(to.rowBytes)});
    }

    const TexelFormat& stored;
    Inflated bytes;
};

}  // namespace

Texture::Texture(File file) : container(readContainer(file)) {
    if (container.encoding == Encoding::Etc1s) codebooks = readCodebooks(container);
}

std::unique_ptr<RowReader> Texture::readLevel(int level) const {
    if (codebooks) return std::make_unique<Etc1sReader>(container, level, *codebooks);
    if (container.encoding == Encoding::Uastc) return std::make_unique<UastcReader>(container, level);
    return std::make_unique<ByteReader>(container, level);
}

}  // namespace lanegl::scene::image::ktx2

namespace lanegl::scene::image {

const Codec ktx2Codec = {
    .recognizes = [](File file) { return asText(file).starts_with(ktx2::signature); },
    .measure = [](File file) { return ktx2::readContainer(file).size; },
    .decode = [](File file, Bitmap& bitmap) { ktx2::Texture(file).readLevel(0)->read(rowsOf(bitmap)); },
};

}  // namespace lanegl::scene::image
