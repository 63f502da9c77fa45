#pragma once

#include <array>
#include <bitset>
#include <vector>

#include "kernels/blend/blend.hpp"
#include "pipeline/record/records.hpp"
#include "pipeline/tiles/known_bits.hpp"

namespace lanegl {

// One worker's copy of a tile of the target. An image is loaded only if it is used before it is cleared, and stored
// only if it has changed. So a tile of background, cleared as it was in the last frame, costs nothing.
class TileImages {
public:
    explicit TileImages(Isa isa) : blend(kernels<BlendKernels>(isa)) {}

    // Before any worker uses the target.
    static void prepare(const TargetLayout& layout);
    // Before several share a tile. They neither learn from its image nor tell it.
    static void forgetKnownBits(const TargetLayout& layout, int tile);

    void useTarget(const TargetLayout& next, size_t tiles);
    // The tile is named by its first pixel. Only `rows` of it are loaded, drawn or stored.
    void open(int firstX, int firstY, int tileLayer, const Rect& rows);
    void close();
    // For a target that may be compressed: its texel, if all of a whole tile has the same; and the end of a tile that
    // is.
    std::optional<uint32_t> solidDepth() const;
    void closeCompressed();

    const TilePlanes& toRead(int image);
    const TilePlanes& toWrite(int image, const TexelWords& bits = everyBit);
    // Spares loading an image of which every texel in bounds() is about to be replaced.
    void skipLoad(int image) { present[image] = true; }
    // The part of the target that is open, counted from the tile's first pixel.
    Rect bounds() const { return withinTile(openArea, x, y); }

    bool isTouchedBy(const Rect& area) const { return !area.intersection(openArea).isEmpty(); }
    void clear(const ClearRecord& clear);
    void resolve(const ResolveRecord& resolve);

private:
    KnownBits::Stored* storedBitsOf(int image) const;
    ImageWindow window(int image, const Rect& area) const;
    bool covers(int image, const Rect& area) const;
    void clearMaskedBits(const ClearRecord& clear);
    void store(int image, const Rect& area);

    const BlendKernels& blend;
    const TargetLayout* layout = nullptr;
    size_t tilesInRound = 0;
    std::vector<Row> memory;
    std::array<TilePlanes, TargetLayout::mostImages> planes{};
    std::bitset<TargetLayout::mostImages> present, changed;
    std::array<KnownBits, TargetLayout::mostImages> known;  // whether or not the planes are present
    int x = 0, y = 0, layer = 0;
    Rect openArea;
    bool isShared = false;
};

}  // namespace lanegl
