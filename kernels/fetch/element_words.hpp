// Reads a vector of elements as words, knowing nothing of what they hold. For .simd.cpp files only.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>

#include "kernels/fetch/fetch.hpp"
#include "kernels/simd/permute.hpp"
#include "kernels/simd/quads.hpp"

namespace lanegl::fetching {

using namespace simd;

// Lane n of member j is bytes 4j to 4j + 3 of element n. Bytes past the element's end hold anything.
template <int words>
using Words = std::array<Uints, words>;

constexpr int wordsIn(int bytes) { return divideRoundingUp(bytes, 4); }

template <int count>
[[gnu::always_inline]] inline Words<count> loadPlanes(Planes planes, size_t element) {
    Words<count> values;
    for (int i = 0; i < count; ++i) values[i] = load<Uints>(planes.words + i * planes.stride + element);
    return values;
}

template <size_t count>
[[gnu::always_inline]] inline void storePlanes(Planes planes, size_t element, const std::array<Uints, count>& values) {
    for (size_t i = 0; i < count; ++i) store(planes.words + i * planes.stride + element, values[i]);
}

// Takes the words of two elements from each quad of `first` and of `second`, where they lie in words 0-1 and 2-3.
template <int words>
[[gnu::always_inline]] inline Words<words> unzipQuads(Floats first, Floats second) {
    Words<words> result{as<Uints>(shuffleQuads<0, 2, 0, 2>(first, second))};
    if constexpr (words == 2) result[1] = as<Uints>(shuffleQuads<1, 3, 1, 3>(first, second));
    return result;
}

// Each quad of the result is filled with values of type Part, the i-th from addressOf(quad, i).
template <class Part, class Function>
[[gnu::always_inline]] inline Floats assembleQuads(Function addressOf) {
    using Quad [[gnu::vector_size(16)]] = Part;
    Quad parts[quads];
    for (int quad = 0; quad < quads; ++quad) {
        const auto part = [&](int i) __attribute__((always_inline)) {
            Part value;
            std::memcpy(&value, addressOf(quad, i), sizeof value);
            return value;
        };
        if constexpr (sizeof(Part) == 4)
            parts[quad] = Quad{part(0), part(1), part(2), part(3)};
        else
            parts[quad] = Quad{part(0), part(1)};
    }
    return loadQuads([&](int quad) { return &parts[quad]; });
}

// Elements at any addresses, by one load each. The load is no wider than it has to be, so as to touch no other cache
// line.
template <int words>
struct Scattered {
    static constexpr int reach = words == 3 ? 16 : 4 * words;  // bytes read from the start of each element

    template <class Function>
    [[gnu::always_inline]] static Words<words> read(Function addressOf) {
        if constexpr (words == 1) {
            return {as<Uints>(assembleQuads<uint32_t>([&](int quad, int i) { return addressOf(4 * quad + i); }))};
        } else if constexpr (words == 2) {
            return unzipQuads<2>(assembleQuads<double>([&](int quad, int i) { return addressOf(4 * quad + i); }),
                                 assembleQuads<double>([&](int quad, int i) { return addressOf(4 * quad + 2 + i); }));
        } else {
            const Floats4 all = loadRecords(addressOf);
            Words<words> result;
            for (int j = 0; j < words; ++j) result[j] = as<Uints>(all[j]);
            return result;
        }
    }
};

// The readers below take consecutive elements at a stride known at compile time. Each says whether it `suits` that
// stride, and its `reach`: the bytes that it reads from the start of the last element. None reads before the first.

template <int stride, int words>
struct Repeated {
    static constexpr bool suits = stride == 0;
    static constexpr int reach = 4 * words;

    static Words<words> read(const std::byte* first) {
        Words<words> result;
        for (int j = 0; j < words; ++j) {
            uint32_t word;
            std::memcpy(&word, first + 4 * j, 4);
            result[j] = word;
        }
        return result;
    }
};

// One load holds every element. An element must be no larger than the stride.
template <int stride, int words>
struct Adjacent {
    static constexpr bool suits = words == 1 && (stride == 1 || stride == 2 || stride == 4);
    static constexpr int reach = stride;

    static Words<1> read(const std::byte* first) {
        if constexpr (stride == 4)
            return {load<Uints>(first)};
        else
            return {loadWidened<stride>(first)};
    }
};

// A window of two vectors holds several elements, and one instruction picks a word of each.
template <int stride, int words>
struct Windowed {
    static constexpr int step = std::max(stride / 4, 1);
    static constexpr int perWindow = std::min((2 * lanes - words) / step + 1, lanes);
    static constexpr int windows = divideRoundingUp(lanes, std::max(perWindow, 1));
    // Beyond this, a load for each element is as quick.
    static constexpr bool suits = canPickWords && stride % 4 == 0 && windows <= 4 && windows * words <= 12;
    static constexpr int reach = 4 * words;

    // The word at which a vector is loaded. The second of a window ends where the window's last element does.
    static constexpr int startOf(int vector) {
        const int firstElement = vector / 2 * perWindow;
        const int lastElement = std::min(firstElement + perWindow, lanes) - 1;
        const int second = lastElement * step + words - lanes;
        return vector % 2 ? second : std::min(firstElement * step, second);
    }

    static constexpr auto sourcesOf(int word) {
        return tabulate<WordSource, lanes>([=](int lane) {
            const int window = lane / perWindow, position = lane * step + word;
            const int inFirst = position - startOf(2 * window);
            return WordSource{window, inFirst < lanes ? inFirst : lanes + position - startOf(2 * window + 1)};
        });
    }

    [[gnu::always_inline]] static Words<words> read(const std::byte* first) {
        Uints vectors[2 * windows];
        for (int vector = 0; vector < 2 * windows; ++vector) vectors[vector] = load<Uints>(first + 4 * startOf(vector));
        Words<words> result;
        unrolled<words>([&]<int j>() __attribute__((always_inline)) {
            result[j] = pickWords<sourcesOf(j), windows>([&](int vector) { return vectors[vector]; });
        });
        return result;
    }
};

// A quad holds four elements or two, and a byte shuffle moves them to word boundaries.
template <int stride, int words>
struct SharingQuads {
    static constexpr int perQuad = words == 1 && stride <= 4 ? 4 : 2;
    static constexpr bool suits = words <= 2 && stride + 4 * words <= 16;
    static constexpr int reach = 16 - (perQuad - 1) * stride;

    [[gnu::always_inline]] static Floats alignedFrom(const std::byte* first) {
        const Floats raw = loadQuads([&](int quad) { return first + 4 * stride * quad; });
        if constexpr (stride * perQuad == 16) return raw;
        constexpr int slot = 16 / perQuad;
        static constexpr auto sources =
            tabulate<uint8_t, 4 * lanes>([](int byte) { return (byte % 16 / slot * stride + byte % slot) % 16; });
        return as<Floats>(shuffleQuadBytes(as<Uints>(raw), sources));
    }

    [[gnu::always_inline]] static Words<words> read(const std::byte* first) {
        if constexpr (perQuad == 4)
            return {as<Uints>(alignedFrom(first))};
        else
            return unzipQuads<words>(alignedFrom(first), alignedFrom(first + 2 * stride));
    }
};

template <int stride, int words>
struct Spaced {
    static constexpr int reach = Scattered<words>::reach;

    [[gnu::always_inline]] static Words<words> read(const std::byte* first) {
        return Scattered<words>::read([&](int lane) { return first + lane * stride; });
    }
};

template <int stride, int words>
constexpr auto bestReader() {
    if constexpr (Repeated<stride, words>::suits)
        return Repeated<stride, words>();
    else if constexpr (Adjacent<stride, words>::suits)
        return Adjacent<stride, words>();
    else if constexpr (Windowed<stride, words>::suits)
        return Windowed<stride, words>();
    else if constexpr (SharingQuads<stride, words>::suits)
        return SharingQuads<stride, words>();
    else
        return Spaced<stride, words>();
}

template <int stride, int words>
using Reader = decltype(bestReader<stride, words>());

}  // namespace lanegl::fetching
