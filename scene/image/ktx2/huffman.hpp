// The bit streams and Huffman codes of BasisLZ (KTX 2.0, "BasisLZ/ETC1S Bitstream Specification").
#pragma once

#include <cstring>
#include <vector>

#include "image/codec.hpp"

namespace lanegl::scene::image::ktx2 {

[[noreturn]] void refuseDamagedStream();

// Reads each byte from its lowest bit up. No call takes more than 16 bits.
class BitStream {
public:
    explicit BitStream(File bytes) : bytes(bytes) {}

    // The next bits are the lowest. Past the end they are zeros.
    uint32_t peek() const {
        uint32_t word = 0;
        if (const size_t at = position / 8; at + sizeof word <= bytes.size()) [[likely]]
            std::memcpy(&word, &bytes[at], sizeof word);
        else if (at <= bytes.size())
            word = uint32_t(readLittleEndian(bytes.subspan(at)));
        return word >> position % 8;
    }
    void skip(unsigned count) { position += count; }
    uint32_t take(unsigned count) {
        const uint32_t value = peek() & ((1u << count) - 1);
        skip(count);
        return value;
    }
    // A number in chunks, the lowest first, each followed by a bit that says whether there is another.
    size_t takeChunked(unsigned chunkBits) {
        size_t value = 0;
        for (unsigned shift = 0; shift < 32; shift += chunkBits) {
            value |= size_t(take(chunkBits)) << shift;
            if (take(1) == 0) return value;
        }
        refuseDamagedStream();
    }
    void checkNotPastEnd() const {
        if (position > 8 * bytes.size()) refuseDamagedStream();
    }

private:
    File bytes;
    size_t position = 0;  // in bits
};

// A canonical code, as in Deflate.
class HuffmanCode {
public:
    // Reads the code's description.
    explicit HuffmanCode(BitStream& stream);

    uint32_t decode(BitStream& stream) const {
        const Entry entry = table[stream.peek() & mask];
        if (entry.length == 0) refuseDamagedStream();
        stream.skip(entry.length);
        return entry.symbol;
    }

private:
    struct Entry {
        uint16_t symbol, length;
    };

    // Takes the length of each symbol's code, or 0 if it has none.
    explicit HuffmanCode(std::span<const uint8_t> lengths);
    static std::vector<uint8_t> readLengths(BitStream& stream);

    uint32_t mask;             // of as many bits as the longest code has
    std::vector<Entry> table;  // for every value of those
};

}  // namespace lanegl::scene::image::ktx2
