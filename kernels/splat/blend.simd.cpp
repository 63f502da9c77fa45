// A pixel stops by itself once it is opaque, so how blocks are skipped never changes the picture.
#include <algorithm>
#include <bit>

#include "kernels/simd/permute.hpp"
#include "kernels/splat/ellipses.hpp"
#include "kernels/splat/stages.hpp"

namespace lanegl::simd::inline LANEGL_KERNEL_ISA {
namespace {

using enum SplatTarget;

constexpr int blockSide = SplatTile::blockSide, blockPixels = SplatTile::blockPixels;
constexpr int blocksAcross = SplatTile::blocksAcross;
constexpr float strongestAlpha = 0.99f;

// A pixel is finished once it lets no more than this through.
constexpr float leastTransmittance(SplatTarget target) { return target == Surface ? 0.5f : 1.0f / 1024; }

constexpr float centreOf(int pixel) { return float(pixel) + 0.5f; }

// One vector of a block's pixels. Each quad is a row of the block.
struct Pixels {
    unsigned block;
    int first;

    Floats x() const {
        static constexpr auto centres = tabulate<float, blocksAcross * blockPixels>(
            [](int i) { return centreOf(i / blockPixels * blockSide + i % blockSide); });
        return load<Floats>(&centres[block % blocksAcross * blockPixels]);
    }
    Floats y() const {
        static constexpr auto centres =
            tabulate<float, blocksAcross * blockPixels>([](int i) { return centreOf(i / blockSide); });
        return load<Floats>(&centres[block / blocksAcross * blockPixels + first]);
    }
    // For loadQuads and storeQuads.
    auto in(auto& rows) const {
        return [&rows, *this](int quad) {
            return &rows[block / blocksAcross * blockSide + first / blockSide + quad][block % blocksAcross * blockSide];
        };
    }
};

void forAllPixels(auto visit) {
    for (unsigned block = 0; block < SplatTile::blockCount; ++block)
        for (int first = 0; first < blockPixels; first += lanes) visit(Pixels{block, first});
}

Floats channelOf(Floats words, int channel) { return toFloats((as<Ints>(words) >> 8 * channel) & 0xff); }

Floats meshTransmittance(Floats words) { return (255 - channelOf(words, 3)) * (1.0f / 255); }

// Some splats, measured from a tile's corner: u = across * x + shear * y + u0, and v = down * y + v0.
struct Footprints {
    float shear[lanes], u0[lanes], v0[lanes];
    uint32_t blocks[2][lanes];  // a bit for each that it may touch, in the tile's upper half and its lower

    uint64_t blocksOf(int i) const { return blocks[0][i] | uint64_t(blocks[1][i]) << 32; }
};

// A bit for each block of a row that starts before this place, which is in blocks.
Ints blocksBefore(Floats place) {
    const Ints count = rounded(clamped(place + 0.5f, 0, blocksAcross));
    return truncated(as<Floats>((count + 127) << 23)) - 1;
}

Footprints footprintsIn(const SplatTile& tile, Ellipses ellipses) {
    ellipses.x -= float(tile.left);
    ellipses.y -= float(tile.top);
    Footprints result;
    store(result.shear, -ellipses.across * ellipses.slant);
    store(result.u0, ellipses.across * fused(ellipses.slant, ellipses.y, -ellipses.x));
    store(result.v0, -ellipses.down * ellipses.y);

    constexpr float firstCentre = centreOf(0), lastCentre = centreOf(blockSide - 1);
    const Floats highest = ellipses.y - ellipses.halfHeight, lowest = ellipses.y + ellipses.halfHeight;
    Ints halves[2] = {0, 0};
    for (int row = 0; row < blocksAcross; ++row) {
        const float top = float(row * blockSide) + firstCentre, bottom = float(row * blockSide) + lastCentre;
        const Ints touched = blocksBefore((ellipses.edge(1, top, bottom) - firstCentre) * (1.0f / blockSide)) &
                             ~blocksBefore((ellipses.edge(-1, top, bottom) - lastCentre) * (1.0f / blockSide));
        halves[row / 4] |= choose(lowest > top && highest < bottom, touched, Ints(0)) << row % 4 * 8;
    }
    for (int half = 0; half < 2; ++half) store(result.blocks[half], halves[half]);
    return result;
}

// Returns the blocks that it finds to be finished.
template <SplatTarget target>
[[gnu::always_inline]] inline uint64_t blendOne(SplatTile& tile, const ProjectedSplat& splat, uint32_t number,
                                                const Footprints& footprints, int lane, uint64_t blocks) {
    const Floats across(splat.across), shear(footprints.shear[lane]), u0(footprints.u0[lane]);
    const Floats down(splat.down), v0(footprints.v0[lane]), opacity(splat.opacity), depth(splat.depth);
    const Floats color[] = {splat.color[0], splat.color[1], splat.color[2]};
    uint64_t finished = 0;
    for (; blocks != 0; blocks &= blocks - 1) {
        const unsigned index = std::countr_zero(blocks);
        SplatTile::Block& block = tile.blocks[index];
        Floats::batch_bool_type isAnyOpen(false);
        for (int first = 0; first < blockPixels; first += lanes) {
            const Pixels pixels{index, first};
            const Floats u = fused(shear, pixels.y(), fused(across, pixels.x(), u0)), v = fused(down, pixels.y(), v0);
            const Floats alpha = lesser(opacity * halfToThe(lesser(fused(u, u, v * v), 16)), strongestAlpha);
            const auto before = load<Floats>(block.transmittance + first);
            const auto isOpen = before > leastTransmittance(target);
            Floats weight = choose(isOpen && alpha >= faintestAlpha, alpha * before, Floats(0));
            store(block.transmittance + first, before - weight);
            if constexpr (target == ColorAmongMeshes) {
                const auto isInFront = depth < loadQuads(pixels.in(tile.meshDepths));
                const Floats share = choose(isInFront, Floats(1), meshTransmittance(loadQuads(pixels.in(tile.pixels))));
                float* const toMeshes = tile.transmittanceToMeshes[index] + first;
                store(toMeshes, choose(isInFront, before - weight, load<Floats>(toMeshes)));
                weight *= share;
                isAnyOpen = isAnyOpen || (isOpen && share > 0);
            } else {
                isAnyOpen = isAnyOpen || isOpen;
            }
            if constexpr (target == Surface) {
                uint32_t* const surface = tile.surface[index] + first;
                store(surface, choose(isOpen, Uints(number), load<Uints>(surface)));
            } else {
                for (int i = 0; i < 3; ++i)
                    store(block.color[i] + first, fused(weight, color[i], load<Floats>(block.color[i] + first)));
            }
        }
        finished |= uint64_t(xsimd::none(isAnyOpen)) << index;
    }
    return finished;
}

template <SplatTarget target>
void blendAll(SplatTile& tile, const ProjectedSplat* splats, const uint32_t* numbers, int count) {
    for (int first = 0; first < count && tile.openBlocks != 0; first += lanes) {
        const Footprints footprints = footprintsIn(tile, Ellipses(splats, numbers + first, count - first));
        // Closing blocks after each splat would make the next one's branches wait for its arithmetic.
        const uint64_t open = tile.openBlocks;
        uint64_t finished = 0;
        for (int i = 0; i < std::min(lanes, count - first); ++i) {
            const uint32_t number = numbers[first + i];
            finished |= blendOne<target>(tile, splats[number], number, footprints, i, footprints.blocksOf(i) & open);
        }
        tile.openBlocks = open & ~finished;
    }
}

Uints resolvedColors(const SplatTile& tile, Pixels pixels, bool hasMeshes) {
    const SplatTile::Block& block = tile.blocks[pixels.block];
    const Floats meshes = hasMeshes ? loadQuads(pixels.in(tile.pixels)) : Floats(0);
    const auto toMeshes = load<Floats>(tile.transmittanceToMeshes[pixels.block] + pixels.first);
    const Floats through = load<Floats>(block.transmittance + pixels.first) * meshTransmittance(meshes);
    Ints words = rounded(255 - 255 * through) << 24;
    for (int i = 0; i < 3; ++i) {
        const Floats sum = fused(toMeshes, channelOf(meshes, i), 255 * load<Floats>(block.color[i] + pixels.first));
        words |= rounded(lesser(sum, 255)) << 8 * i;
    }
    return as<Uints>(words);
}

}  // namespace

void clearSplatTile(SplatTile& tile, int width, int height) {
    tile.openBlocks = ~uint64_t(0);
    forAllPixels([&](Pixels pixels) {
        SplatTile::Block& block = tile.blocks[pixels.block];
        for (auto& channel : block.color) store(channel + pixels.first, Floats(0));
        const auto isInside = pixels.x() < float(width) && pixels.y() < float(height);
        store(block.transmittance + pixels.first, choose(isInside, Floats(1), Floats(0)));
        store(tile.transmittanceToMeshes[pixels.block] + pixels.first, Floats(1));
    });
}

void blendSplats(SplatTile& tile, SplatTarget target, const ProjectedSplat* splats, const uint32_t* numbers,
                 int count) {
    constexpr std::array byTarget{blendAll<Color>, blendAll<ColorAmongMeshes>, blendAll<Surface>};
    byTarget[int(target)](tile, splats, numbers, count);
}

void resolveSplatTile(SplatTile& tile, SplatTarget target) {
    forAllPixels([&](Pixels pixels) {
        const auto through = load<Floats>(tile.blocks[pixels.block].transmittance + pixels.first);
        const Uints words = target != Surface ? resolvedColors(tile, pixels, target == ColorAmongMeshes)
                                              : choose(through > leastTransmittance(Surface), Uints(SplatTile::noSplat),
                                                       load<Uints>(tile.surface[pixels.block] + pixels.first));
        storeQuads(as<Floats>(words), pixels.in(tile.pixels));
    });
}

}  // namespace lanegl::simd::inline LANEGL_KERNEL_ISA
