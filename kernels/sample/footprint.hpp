// From coordinates to the addresses and weights of texels in one surface (OpenGL ES 3.0, section 3.8.10.2).
#pragma once

#include <bit>

#include "kernels/sample/coordinate.hpp"
#include "kernels/sample/wrap_fixup.hpp"
#include "kernels/simd/products.hpp"

namespace lanegl::simd::inline LANEGL_KERNEL_ISA {

// The level of each lane, or one for all of them, which needs no permutes.
struct EachLevel {
    Ints index;
    [[gnu::always_inline]] Ints operator()(const SamplerPlan::LevelTable& table) const { return lookUp(table, index); }
};

struct OneLevel {
    int index;
    [[gnu::always_inline]] Ints operator()(const SamplerPlan::LevelTable& table) const { return table[index]; }
};

// The position along one axis, under whichever of the two filters each lane's level of detail calls for.
class Filtering {
public:
    [[gnu::always_inline]] Filtering() = default;  // always linear
    [[gnu::always_inline]] Filtering(const SamplerPlan& plan, const SampleCoordinates& at, int lane)
        : isMixed(plan.minifiesLinearly != plan.magnifiesLinearly) {
        if (!isMixed) return;
        const Mask isMinified = asMask(load<Floats>(*at.lod, lane) > 0.0f);
        isLinear = plan.minifiesLinearly ? isMinified : ~isMinified;
    }

    [[gnu::always_inline]] Ints position(const Coordinate& coordinate, Ints size) const {
        const Ints linear = coordinate.linear(size);
        if (isMixed) [[unlikely]]
            return choose(isLinear, linear, coordinate.nearest(size));
        return linear;
    }

    [[gnu::always_inline]] TexelPair pair(const Coordinate& coordinate, Ints size) const {
        return isMixed ? coordinate.pairAt(position(coordinate, size), size) : coordinate.linearPair(size);
    }

private:
    bool isMixed = false;
    Mask isLinear{true};
};

// Where lanes may be minified, or where none is.
inline bool isAlwaysLinear(const SamplerPlan& plan, bool isMinified) {
    return plan.magnifiesLinearly && (plan.minifiesLinearly || !isMinified);
}

// The wrap that a linear filter's locator may be specialized for.
inline GLenum fixedWrapOf(const Sampler& sampler, bool isMinified) {
    return isAlwaysLinear(sampler.plan, isMinified) ? sharedWrapOf(sampler) : GL_NONE;
}

// With fewer lanes, finding that they are all in the interior costs more than it saves.
inline bool triesInterior(const Sampler& sampler, const SampleCoordinates& at, int count) {
    return count >= batchLanes / 2 && isAlwaysLinear(sampler.plan, at.isMinified) && stagesOf(sampler).isIndexable;
}

// Takes fixed-point positions.
[[gnu::always_inline]] inline std::array<Ints, 2> bilinearWeights(Ints x, Ints y) {
    constexpr int fraction = wholeWeight - 1;
    const auto fractionTwice = [](Ints position) {
        return shuffleBytes<0, 1, 0, 1, 4, 5, 4, 5, 8, 9, 8, 9, 12, 13, 12, 13>(position) & (fraction * 0x10001);
    };
    const Ints columns = (fractionTwice(x) ^ fraction) + 1, up = fractionTwice(y);
    const Ints upper = scalePairs(columns, up + up);
    return {columns - upper, upper};
}

[[gnu::always_inline]] inline WideLanes advanced(const SamplerPlan& plan, const WideLanes& start,
                                                 const WideLanes& texels) {
    return {start[0] + (texels[0] << plan.texelShift), start[1] + (texels[1] << plan.texelShift)};
}

[[gnu::always_inline]] inline void storeAddresses(const SamplerPlan& plan, const WideLanes& start, Ints texel,
                                                  Addresses& to) {
    WideLanes addresses = advanced(plan, start, widen(texel));
    store(static_cast<void*>(&to[0]), addresses[0]);
    store(static_cast<void*>(&to[lanes / 2]), addresses[1]);
}

[[gnu::always_inline]] inline void setIndexed(Footprint& footprint, const std::byte* texels, int rowBytes, Ints indices,
                                              const std::array<Ints, 2>& weights) {
    footprint.weights = weights;
    store(footprint.indices.data(), indices);
    footprint.rows = {texels, texels + rowBytes};
    footprint.addressing = Addressing::Indexed;
}

// For each lane, the 2D image that it reads: a level, or one slice or face of it.
struct Surface {
    WideLanes start;
    Ints width, height, rowTexels;
};

template <class Level>
[[gnu::always_inline]] inline Surface surfaceOf(const SamplerPlan& plan, const Level& level) {
    return {widen(level(plan.addressLow), level(plan.addressHigh)), level(plan.width), level(plan.height),
            level(plan.rowTexels)};
}

template <class Level>
[[gnu::always_inline]] inline Surface sliceOf(const SamplerPlan& plan, const Level& level, Ints slice) {
    Surface surface = surfaceOf(plan, level);
    WideLanes index = widen(slice), texels = widen(level(plan.sliceTexels));
    surface.start =
        advanced(plan, surface.start, {productOfWords(index[0], texels[0]), productOfWords(index[1], texels[1])});
    return surface;
}

[[gnu::always_inline]] inline void locatePairs(const SamplerPlan& plan, const Surface& surface, const TexelPair& x,
                                               const TexelPair& y, bool repeatsInT, Footprint& footprint) {
    const Ints rowStart = y.first * surface.rowTexels;
    storeAddresses(plan, surface.start, rowStart + x.first, footprint.corners[0]);
    store(footprint.rowStep.data(),
          choose(y.first == surface.height - 1, repeatsInT ? -rowStart : Ints(0), surface.rowTexels));
    footprint.weights = bilinearWeights(x.position, y.position);
    footprint.addressing = Addressing::Stepped;
}

template <bool isLinear>
[[gnu::always_inline]] inline void locateInSurface(const SamplerPlan& plan, const Surface& surface, const Coordinate& s,
                                                   const Coordinate& t, const Filtering& filtering,
                                                   Footprint& footprint, WrapFixup& fixup, int lane) {
    if constexpr (isLinear) {
        TexelPair x = filtering.pair(s, surface.width), y = filtering.pair(t, surface.height);
        locatePairs(plan, surface, x, y, t.repeats(), footprint);
        if (s.repeats()) fixup.note(lane, footprint, x.first, x.first == surface.width - 1);
    } else {
        const Ints x = s.nearestTexel(surface.width), y = t.nearestTexel(surface.height);
        storeAddresses(plan, surface.start, y * surface.rowTexels + x, footprint.corners[0]);
        store(footprint.rowStep.data(), surface.rowTexels);
        footprint.addressing = Addressing::Stepped;
    }
}

// Takes a fixed-point position between the slices of a 3D texture.
[[gnu::always_inline]] inline void setSliceFraction(VectorFootprints& footprints, Ints z) {
    const Floats fraction = footprints.fraction = toFloats(z & (wholeWeight - 1)) * (1.0f / wholeWeight);
    footprints.hasSecond = xsimd::any(fraction > 0.0f);
}

// Which levels the lanes of a batch read.
enum class Mipmaps {
    None,    // the base level
    Shared,  // the same one or two
    Own,
};

// The finer level that all lanes have, or -1.
inline int findSharedLevel(const SamplerPlan& plan, const Row& lod, int count) {
    // The level never falls as the level of detail rises.
    Floats least = load<Floats>(lod, 0), most = least;
    for (int lane = lanes; lane < count; lane += lanes) {
        least = lesser(least, load<Floats>(lod, lane));
        most = greater(most, load<Floats>(lod, lane));
    }
    const Ints first = chooseLevels(plan, std::bit_cast<float>(lod.lanes[0])).finer;
    const Ints differences = (chooseLevels(plan, least).finer ^ first) | (chooseLevels(plan, most).finer ^ first);
    return xsimd::none(differences != 0) ? first.get(0) : -1;
}

// Calls locate(level, footprint) for the one or two levels that a vector needs.
template <Mipmaps mipmaps, class Function>
[[gnu::always_inline]] inline void locateLevels(const SamplerPlan& plan, const SampleCoordinates& at, int lane,
                                                VectorFootprints& footprints, Function locate, int sharedLevel = 0) {
    if constexpr (mipmaps == Mipmaps::None) {
        footprints.hasSecond = false;
        locate(OneLevel{0}, footprints.first);
    } else {
        MipLevels levels = chooseLevels(plan, load<Floats>(*at.lod, lane));
        const bool hasSecond = footprints.hasSecond = xsimd::any(levels.fraction > 0.0f);
        footprints.fraction = levels.fraction;
        const auto level = [&](int step) __attribute__((always_inline)) {
            if constexpr (mipmaps == Mipmaps::Shared)
                return OneLevel{sharedLevel + step};
            else
                return EachLevel{levels.finer + step};
        };
        locate(level(0), footprints.first);
        if (hasSecond) locate(level(1), footprints.second);
    }
}

}  // namespace lanegl::simd::inline LANEGL_KERNEL_ISA
