// An image that is written here symbol by symbol, as the BasisLZ appendices of the KTX 2.0 specification say.
#include <algorithm>
#include <bit>
#include <lanegl/system.hpp>
#include <set>

#include "model_files/ktx2_file.hpp"
#include "model_files/models.hpp"
#include "support/catch.hpp"
#include "support/environment.hpp"

namespace lanegl::scene::test {
namespace {

void putHighestFirst(BitWriter& writer, size_t code, int length) {
    while (length-- > 0) writer.put(code >> length, 1);
}

// A canonical Huffman code for the given symbols, of which the first few are a bit shorter than the rest.
struct Code {
    std::set<size_t> symbols;

    int longLength() const { return int(std::bit_width(symbols.size() - 1)); }
    size_t shortCount() const { return (size_t(1) << longLength()) - symbols.size(); }
    size_t rankOf(size_t symbol) const { return std::distance(symbols.begin(), symbols.find(symbol)); }
    int lengthOf(size_t symbol) const {
        return symbols.contains(symbol) ? longLength() - (rankOf(symbol) < shortCount() ? 1 : 0) : 0;
    }
    void put(BitWriter& writer, size_t symbol) const {
        const size_t rank = rankOf(symbol);
        putHighestFirst(writer, rank < shortCount() ? rank : rank + shortCount(), lengthOf(symbol));
    }
};

Code codeBelow(size_t count) {
    Code code;
    while (code.symbols.size() < count) code.symbols.insert(code.symbols.size());
    return code;
}

void describe(BitWriter& writer, const Code& code) {
    const Code ofLengths = codeBelow(21);
    const size_t count = *code.symbols.rbegin() + 1;
    writer.put(count, 14).put(21, 5);
    for (const size_t symbol : {17, 18, 19, 20, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15, 16})
        writer.put(ofLengths.lengthOf(symbol), 3);
    for (size_t at = 0, run = 0; at < count; at += run) {
        const int length = code.lengthOf(at);
        for (run = 1; run < 130 && code.lengthOf(at + run) == length;) ++run;
        const auto putRun = [&](size_t symbol, size_t shortest, int bits) {
            ofLengths.put(writer, symbol);
            writer.put(run - shortest, bits);
        };
        if (run < 3 || (length > 0 && (at == 0 || code.lengthOf(at - 1) != length))) {
            ofLengths.put(writer, length);
            run = 1;
        } else if (length == 0) {
            run < 11 ? putRun(17, 3, 3) : putRun(18, 11, 7);
        } else {
            run < 7 ? putRun(19, 3, 2) : putRun(20, 7, 7);
        }
    }
}

struct Endpoint {
    std::array<int, 3> color;
    int intensity;
    int small, large;  // ETC1's modifiers for it
};
// Their channels follow values on both sides of 10 and of 22, where the code changes.
constexpr Endpoint endpoints[] = {{{9, 10, 21}, 7, 47, 183},
                                  {{22, 0, 31}, 0, 2, 8},
                                  {{3, 28, 16}, 3, 13, 42},
                                  {{30, 12, 5}, 5, 24, 80},
                                  {{16, 20, 1}, 1, 5, 17}};
constexpr uint32_t selectors[] = {0xe4e4e4e4, 0xffaa5500, 0x1b6cb1c6, 0x00000003, 0x93ff0027, 0x5a3cc3a5};

std::string endpointCodebook(bool isGrey) {
    const std::array colorCodes{codeBelow(32), codeBelow(40), codeBelow(50)};
    const Code intensityCode = codeBelow(8);
    BitWriter writer;
    for (const Code& code : colorCodes) describe(writer, code);
    describe(writer, intensityCode);
    writer.put(isGrey ? 1 : 0, 1);
    Endpoint last{{16, 16, 16}, 0};
    for (const Endpoint& next : endpoints) {
        intensityCode.put(writer, (next.intensity - last.intensity) & 7);
        for (int c = 0; c < (isGrey ? 1 : 3); ++c)
            colorCodes[last.color[c] <= 9    ? 0
                       : last.color[c] <= 21 ? 1
                                             : 2]
                .put(writer, (next.color[c] - last.color[c]) & 31);
        last = next;
    }
    return writer.bytes;
}

std::string selectorCodebook(bool isRaw) {
    const Code differences = codeBelow(256);
    BitWriter writer;
    writer.put(0, 2).put(isRaw ? 1 : 0, 1);
    if (!isRaw) describe(writer, differences);
    writer.put(selectors[0], 32);
    for (size_t i = 1; i < std::size(selectors); ++i) {
        if (isRaw) writer.put(selectors[i], 32);
        for (int row = 0; !isRaw && row < 4; ++row)
            differences.put(writer, (selectors[i] ^ selectors[i - 1]) >> 8 * row & 255);
    }
    return writer.bytes;
}

enum Prediction : size_t { Left, Above, AboveLeft, Delta };
constexpr size_t group(size_t a, size_t b, size_t c, size_t d) { return a | b << 2 | c << 4 | d << 6; }
constexpr size_t corner = group(Delta, Left, Above, AboveLeft), repeated = group(Delta, Left, Above, Delta),
                 edge = group(AboveLeft, Left, Above, Left), allDeltas = 255, predictionRun = 256;
constexpr size_t history = 6, selectorRun = history + 4, longRun = 63;

const Code predictionCode{{corner, repeated, edge, allDeltas, predictionRun}},
    deltaCode = codeBelow(5), selectorCode = codeBelow(11), runCode{{1, 7, longRun}};

struct Slice {
    Slice& put(const Code& code, size_t symbol) {
        code.put(writer, symbol);
        return *this;
    }
    Slice& predict(size_t symbol) { return put(predictionCode, symbol); }
    Slice& delta(size_t symbol) { return put(deltaCode, symbol); }
    Slice& select(size_t symbol) { return put(selectorCode, symbol); }
    Slice& bits(size_t value, int count) {
        writer.put(value, count);
        return *this;
    }

    BitWriter writer;
};

// 5x4 blocks. The comments give the history of selectors after each row.
std::string colorSlice() {
    Slice slice;
    slice.predict(corner).delta(2).select(5).select(3).predict(repeated).delta(1).select(history + 2);
    slice.select(history + 1).predict(predictionRun).bits(0x10, 5).bits(0, 5).delta(4).select(1);  // 5 0 1 3
    slice.select(selectorRun).put(runCode, 1).delta(3).select(history + 3);                        // 5 3 1 0
    slice.delta(2).select(4).select(history + 1).delta(1).select(selectorRun).put(runCode, longRun).bits(2, 8);
    slice.predict(edge);                                                    // 3 5 1 4
    slice.delta(4).select(history + 3).delta(0).select(2).select(history);  // 3 4 2 5
    return slice.writer.bytes;
}
constexpr int colorEndpoints[20] = {2, 2, 3, 3, 2, 2, 2, 3, 1, 2, 4, 4, 0, 0, 1, 4, 3, 0, 0, 1};
constexpr int colorSelectors[20] = {5, 3, 5, 5, 1, 5, 5, 5, 5, 3, 4, 3, 3, 3, 3, 3, 3, 4, 2, 3};

// Block i has endpoint 2 * (i + 1) and selector i, both wrapped.
std::string alphaSlice() {
    Slice slice;
    for (size_t i = 0; i < 20; ++i) {
        if (i % 5 % 2 == 0 && i / 5 % 2 == 0) slice.predict(allDeltas);
        slice.delta(2).select(i % 6);
    }
    return slice.writer.bytes;
}

Ktx2File fileOf(std::vector<size_t> channelTypes, bool isGrey = false, bool hasRawSelectors = false,
                const std::string& color = colorSlice()) {
    BitWriter tables;
    for (const Code* code : {&predictionCode, &deltaCode, &selectorCode, &runCode}) describe(tables, *code);
    tables.put(selectorRun - history, 13);
    const std::string ofEndpoints = endpointCodebook(isGrey), ofSelectors = selectorCodebook(hasRawSelectors);
    const std::string alpha = channelTypes.size() == 2 ? alphaSlice() : "";
    Ktx2File file{19, 14, {color + alpha}, 0, Ktx2File::etc1s, std::move(channelTypes), 1};
    file.globalData = littleEndian({std::size(endpoints), std::size(selectors)}, 2) +
                      littleEndian({ofEndpoints.size(), ofSelectors.size(), tables.bytes.size(), 0}) +
                      littleEndian({0, 0, color.size(), alpha.empty() ? 0 : color.size(), alpha.size()}) + ofEndpoints +
                      ofSelectors + tables.bytes;
    return file;
}

uint8_t valueOf(const Endpoint& endpoint, int channel, uint32_t selector, int texel) {
    const int stored = endpoint.color[channel];
    const std::array modifiers{-endpoint.large, -endpoint.small, endpoint.small, endpoint.large};
    return uint8_t(std::clamp((stored << 3 | stored >> 2) + modifiers[selector >> 2 * texel & 3], 0, 255));
}

TEST_CASE("ETC1S slices decode as the specification says, in each layout", "[ktx2]") {
    const lanegl::test::ScopedVariable isa("LANEGL_ISA", GENERATE(from_range(systemInfo().runnableIsas)));
    // Each channel is one of the first slice, that of the second, or a constant.
    const auto [types, layout] = GENERATE(
        table<std::vector<size_t>, std::string>({{{0}, "rgb1"}, {{0, 15}, "rgb2"}, {{3}, "rrr1"}, {{3, 4}, "r201"}}));
    const bool isGrey = types[0] == 3, hasRawSelectors = GENERATE(false, true);

    const image::Bitmap got = image::decode(asFile(fileOf(types, isGrey, hasRawSelectors).bytes()));

    REQUIRE(got.size() == Size{19, 14});
    for (int i = 0; i < 19 * 14; ++i) {
        const int x = i % 19, y = i / 19, block = y / 4 * 5 + x / 4, texel = y % 4 * 4 + x % 4;
        const auto first = [&](int channel) {
            return valueOf(endpoints[colorEndpoints[block]], channel, selectors[colorSelectors[block]], texel);
        };
        const uint8_t second = valueOf(endpoints[2 * (block + 1) % 5], isGrey ? 0 : 1, selectors[block % 6], texel);
        const std::map<char, uint8_t> values{{'r', first(0)}, {'g', first(1)}, {'b', first(2)},
                                             {'2', second},   {'0', 0},        {'1', 255}};
        CAPTURE(layout, x, y);
        for (int channel = 0; channel < 4; ++channel) REQUIRE(got(x, y, channel) == values.at(layout[channel]));
    }
}

TEST_CASE("an ETC1S slice that ends early, or predicts from beyond the image, is refused", "[ktx2]") {
    const std::string slice = GENERATE(colorSlice().substr(0, 5), Slice().predict(edge).writer.bytes + colorSlice());
    CHECK_THROWS_WITH(image::decode(asFile(fileOf({0}, false, false, slice).bytes())),
                      "KTX2: the ETC1S data is damaged");
}

TEST_CASE("no change to one bit of an ETC1S file does worse than have it refused", "[ktx2]") {
    const std::string sound = fileOf({0, 15}).bytes();
    constexpr size_t afterSize = 28;
    size_t refused = 0;
    for (size_t bit = 8 * afterSize; bit < 8 * sound.size(); ++bit) {
        std::vector<char> file(sound.begin(), sound.end());  // of the exact size, for AddressSanitizer
        file[bit / 8] = char(file[bit / 8] ^ 1 << bit % 8);
        try {
            const Size size = image::decode(std::as_bytes(std::span(file))).size();
            REQUIRE(size == Size{19, 14});
        } catch (const std::runtime_error& error) {
            REQUIRE(std::string_view(error.what()).starts_with("KTX2: "));
            ++refused;
        }
    }
    CHECK(refused > sound.size());
}

}  // namespace
}  // namespace lanegl::scene::test
