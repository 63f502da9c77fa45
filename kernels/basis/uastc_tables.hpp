// The modes, partitions and endpoint ranges of UASTC (Khronos Data Format Specification 1.4, chapter 25).
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include "kernels/texel/bptc_tables.hpp"

namespace lanegl::uastc {

using bptc::Partition;

inline constexpr Partition oneSubset[] = {bptc::oneSubset};

inline constexpr Partition twoSubsets[30] = {
    "AaBbaabbaabbaabb", "AaaBaaabaaabaaab", "BAaabaaabaaabaaa", "AaaBaabbaabbabbb", "BbbbbbbAbbbabbaa",
    "AaBbabbbabbbbbbb", "BbbAbbaabaaaaaaa", "BbbbbbbAbbaabaaa", "AaaaaaaaaaaBaabb", "BbAabaaaaaaaaaaa",
    "AaaaaaaBabbbbbbb", "BbbbbbbbbbbAbaaa", "BbbAbaaaaaaaaaaa", "BbbbbbbbAaaaaaaa", "AaaaBbbbbbbbbbbb",
    "BbbbbbbbbbbbAaaa", "BAaabbbabbbbbbbb", "BbbbbbbbAbbbaaab", "ABbbaabbaaabaaaa", "AaBbaaabaaaaaaaa",
    "AaaaBaaabbaabbba", "BbbbbbbbAbbbaabb", "BAaabbaabbaabbba", "AaBbaaabaaabaaaa", "BbbbAbbbabbbaabb",
    "ABbaabbaabbaabba", "BbbbAaaaaaaabbbb", "BAbababababababa", "BbbbAaaabbbbaaaa", "BAabaabbabbabbaa",
};

inline constexpr Partition twoSubsetsOfMode7[19] = {
    "AaaaBbbbaaaaaaaa", "AaBaaabaaabaaaba", "BbAabbaabaaaaaaa", "AaaaaaaBaabbaabb", "BbbbbbbbAaaabbbb",
    "ABaaabaaabaaabaa", "AaaBaabbbbbbbbbb", "ABbbaabbaabbaabb", "BbAaaaaaaabbbbaa", "ABbbabbbaaaaaaaa",
    "AaaaaaaaBbbabbba", "BbAaaaaaaaaabbaa", "ABbbaabbaaaaaaaa", "AaaaaaaBbbbbbbbb", "BbbbbbbbbbbbAbba",
    "BbAabbaabbaabaaa", "BbbbbbbbbAaabaaa", "AaBbabbabbaabaaa", "BbbbAbbbaaaaaaaa",
};

inline constexpr Partition threeSubsets[11] = {
    "AaaaaaaaBbCcbbcc", "BbbbbbbbAaaaCccc", "BbbbAaaaaaaaCccc", "BbbbCcccAaaaaaaa",
    "BbCAbbcabbcabbca", "ABbCabbcabbcabbc", "ACBbacbbacbbacbb", "CAaacaaacBbbcbbb",
    "CABccabccabccabc", "BbbbAaaaCcccbbbb", "AaCcaaBbaabbaacc",
};

// The values that a channel of an endpoint can have: a digit of the base (3 for a trit, 5 for a quint, 1 for none) and
// some bits. The last two members are C and B in ASTC's table of unquantization parameters, where "a" is the lowest
// bit.
struct Range {
    unsigned base;
    int bits;
    int step = 0;
    std::string_view spread{};

    // To 8 bits.
    constexpr int unquantized(int digit, int low) const {
        if (base == 1) return low << (8 - bits) | low >> (2 * bits - 8);
        int spreadBits = 0;
        for (const char letter : spread) spreadBits = spreadBits << 1 | (letter == '0' ? 0 : low >> (letter - 'a') & 1);
        const int mirror = low & 1 ? 0x1ff : 0;
        return (mirror & 0x80) | ((digit * step + spreadBits) ^ mirror) >> 2;
    }
};

inline constexpr Range range12{3, 2, 93, "b000b0bb0"};
inline constexpr Range range16{1, 4};
inline constexpr Range range32{1, 5};
inline constexpr Range range40{5, 3, 26, "cb0000cbc"};
inline constexpr Range range48{3, 4, 22, "dcb000dcb"};
inline constexpr Range range160{5, 5, 6, "edcb0000e"};
inline constexpr Range range192{3, 6, 5, "fedcb000f"};
inline constexpr Range range256{1, 8};

// What an endpoint holds. Each is also its number of channels.
enum Channels { Solid, LuminanceAlpha = 2, Rgb, Rgba };

// Which channel has weights of its own.
enum class SecondPlane { None, Selected, Alpha };

struct Mode {
    uint32_t code;
    int codeBits;
    int hintBits;  // that help to transcode to other compressed formats
    Channels channels;
    Range range;
    int weightBits;
    SecondPlane secondPlane = SecondPlane::None;
    int subsets = 1;
    std::span<const Partition> partitions = oneSubset;
};

inline constexpr Mode modes[19] = {
    {0x01, 4, 15, Rgb, range192, 4},
    {0x35, 6, 15, Rgb, range256, 2},
    {0x1d, 5, 15, Rgb, range16, 3, SecondPlane::None, 2, twoSubsets},
    {0x03, 5, 15, Rgb, range12, 2, SecondPlane::None, 3, threeSubsets},
    {0x13, 5, 15, Rgb, range40, 2, SecondPlane::None, 2, twoSubsets},
    {0x0b, 5, 15, Rgb, range256, 3},
    {0x1b, 5, 15, Rgb, range160, 2, SecondPlane::Selected},
    {0x07, 5, 15, Rgb, range40, 2, SecondPlane::None, 2, twoSubsetsOfMode7},
    {0x17, 5, 0, Solid, range256, 0},
    {0x0f, 5, 23, Rgba, range16, 2, SecondPlane::None, 2, twoSubsets},
    {0x02, 3, 17, Rgba, range48, 4},
    {0x00, 2, 17, Rgba, range48, 2, SecondPlane::Selected},
    {0x06, 3, 17, Rgba, range192, 3},
    {0x1f, 5, 23, Rgba, range256, 1, SecondPlane::Selected},
    {0x0d, 5, 23, Rgba, range256, 2},
    {0x05, 7, 23, LuminanceAlpha, range256, 4},
    {0x15, 6, 23, LuminanceAlpha, range256, 2, SecondPlane::None, 2, twoSubsets},
    {0x25, 6, 23, LuminanceAlpha, range256, 2, SecondPlane::Alpha},
    {0x09, 4, 15, Rgb, range32, 5},
};

inline constexpr int longestCode = 7;

}  // namespace lanegl::uastc
