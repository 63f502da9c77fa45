#include "samples.hpp"

#include <numeric>
#include <random>

#include "specification.hpp"

namespace lanegl::test {
namespace {

std::vector<uint32_t> wideValues() {
    std::vector<uint32_t> values;
    const auto addAround = [&](uint64_t centre) {
        for (int step = -2; step <= 2; ++step)
            values.insert(values.end(), {uint32_t(centre + step), uint32_t(step - centre)});
    };
    std::mt19937 random(3);
    for (int power = 0; power <= 32; ++power) addAround(uint64_t(1) << power);
    for (int dropped = 1; dropped <= 8; ++dropped) {
        const auto addTieAfter = [&](uint64_t mantissa) { addAround((2 * mantissa + 1) << (dropped - 1)); };
        for (const uint32_t mantissa : {0x800000, 0x800001, 0xfffffe, 0xffffff}) addTieAfter(mantissa);
        for (int i = 0; i < 50; ++i) addTieAfter(0x800000 | random() >> 9);
    }
    for (int small = 0; small < 300; small += 5) addAround(small);
    for (int i = 0; i < 10000; ++i) {
        const auto word = uint32_t(random());
        values.push_back(int32_t(word) >> (i % 2 ? 0 : random() % 32));
    }
    return values;
}

std::vector<uint32_t> valuesOf(int bits) {
    if (bits == 32) return wideValues();
    std::vector<uint32_t> values(size_t(1) << bits);
    std::iota(values.begin(), values.end(), 0);
    return values;
}

}  // namespace

std::vector<std::byte> sampleElements(const VertexFormat& format) {
    const std::vector<uint32_t> values = valuesOf(specifiedBits(format.type, 0));
    std::vector<std::byte> bytes;
    uint64_t pending = 0;
    int pendingBits = 0;
    for (size_t n = 0; n < values.size(); ++n) {
        for (int c = 0; c < format.size; ++c) {
            const int bits = specifiedBits(format.type, c);
            // An odd factor visits every value of a narrow type, and in another order for each component.
            const uint64_t value = values[(bits == 32 ? n + 1001 * c : n * (74 * c + 1) + c) % values.size()];
            pending |= (value & ((uint64_t(1) << bits) - 1)) << pendingBits;
            for (pendingBits += bits; pendingBits >= 8; pendingBits -= 8, pending >>= 8)
                bytes.push_back(std::byte(pending));
        }
    }
    return bytes;
}

}  // namespace lanegl::test
