// KTX 2.0, "ETC1S Slice Decoding".
#include "image/ktx2/slice.hpp"

#include <algorithm>

namespace lanegl::scene::image::ktx2 {
namespace {

constexpr size_t shortestRun = 3;

// Where a block's endpoint comes from.
enum Prediction : uint32_t { Left, Above, AboveLeft, Delta };

// Each group of 2x2 blocks has a byte of predictions: two bits a block, row by row.
class PredictionReader {
public:
    explicit PredictionReader(const HuffmanCode& code) : code(code) {}

    uint8_t next(BitStream& stream) {
        constexpr uint32_t runSymbol = 256;
        if (repeats == 0) {
            const uint32_t symbol = code.decode(stream);
            if (symbol != runSymbol) return last = uint8_t(symbol);
            repeats = stream.takeChunked(4) + shortestRun;
        }
        --repeats;
        return last;
    }

private:
    const HuffmanCode& code;
    uint8_t last = 0;
    size_t repeats = 0;
};

// A symbol names a selector, or a place in a history of those in recent use, or starts a run of the history's first.
class SelectorReader {
public:
    explicit SelectorReader(const Codebooks& codebooks)
        : codes(codebooks.codes),
          count(codebooks.selectors.size()),
          history(std::max(codes.historySize, 1u)),
          nextPlace(history.size() / 2) {}

    uint16_t next(BitStream& stream) {
        if (repeats == 0) {
            const uint32_t symbol = codes.selectors.decode(stream);
            if (symbol < count) return remember(uint16_t(symbol));
            if (symbol - count < codes.historySize) return recall(symbol - count);
            if (symbol - count > codes.historySize) refuseDamagedStream();
            constexpr uint32_t longRunSymbol = 63;
            const uint32_t run = codes.selectorRuns.decode(stream);
            repeats = (run == longRunSymbol ? stream.takeChunked(7) : run) + shortestRun;
        }
        --repeats;
        return history[0];
    }

private:
    // New selectors take turns in the second half of the history.
    uint16_t remember(uint16_t selector) {
        history[nextPlace] = selector;
        if (++nextPlace == history.size()) nextPlace /= 2;
        return selector;
    }

    // One that is used again moves halfway to the front.
    uint16_t recall(size_t place) {
        std::swap(history[place], history[place / 2]);
        return history[place / 2];
    }

    const SliceCodes& codes;
    size_t count;
    std::vector<uint16_t> history;
    size_t nextPlace;
    size_t repeats = 0;
};

}  // namespace

std::vector<Etc1sBlock> decodeSlice(File bytes, Size blocks, const Codebooks& codebooks) {
    BitStream stream(bytes);
    PredictionReader predictions(codebooks.codes.predictions);
    SelectorReader selectors(codebooks);
    const size_t width = blocks.width, endpointCount = codebooks.palettes.size();
    std::vector<uint8_t> groups((width + 1) / 2);
    std::vector<Etc1sBlock> slice(blocks.pixels());
    size_t endpoint = 0;
    for (size_t y = 0, at = 0; at < slice.size(); ++y) {
        for (size_t x = 0; x < width; ++x, ++at) {
            if (x % 2 == 0 && y % 2 == 0) groups[x / 2] = predictions.next(stream);
            const uint32_t prediction = groups[x / 2] >> (y % 2 * 4 + x % 2 * 2) & 3;
            if (prediction == Delta) {
                endpoint += codebooks.codes.endpointDeltas.decode(stream);
                if (endpoint >= endpointCount) endpoint -= endpointCount;
                if (endpoint >= endpointCount) refuseDamagedStream();
            } else {
                const size_t left = prediction != Above, up = prediction != Left;
                if (x < left || y < up) refuseDamagedStream();
                endpoint = slice[at - up * width - left].endpoint;
            }
            slice[at] = {uint16_t(endpoint), selectors.next(stream)};
        }
        stream.checkNotPastEnd();
    }
    return slice;
}

}  // namespace lanegl::scene::image::ktx2
