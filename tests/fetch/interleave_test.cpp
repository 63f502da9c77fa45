#include <cstring>

#include "guarded_bytes.hpp"
#include "kernels/fetch/fetch.hpp"
#include "support/catch.hpp"

namespace lanegl::test {
namespace {

// The records end `spare` bytes before a guard page, so together the counts give every alignment.
bool writesExactlyItsRecords(const FetchKernels& fetch, int components, size_t count, size_t spare, bool bypassCache) {
    static const GuardedBytes input(1 << 17), output(1 << 17);
    const size_t planeWords = roundUp(count, maxLanes), margin = 64;
    const std::span<uint32_t> words = input.lastOf<uint32_t>(components * planeWords);
    std::vector<const uint32_t*> planes(components);
    for (int c = 0; c < components; ++c) planes[c] = words.data() + (components - 1 - c) * planeWords;

    const std::span<std::byte> out = output.last(margin + 4 * count * components + spare);
    std::memset(out.data(), 0xaa, out.size());
    std::vector<std::byte> expected(out.begin(), out.end());
    for (size_t i = 0; i < count * components; ++i)
        std::memcpy(&expected[margin + 4 * i], planes[i % components] + i / components, 4);

    fetch.interleave(planes.data(), components, count, out.data() + margin, bypassCache);
    fetch.finishStreaming();
    return std::memcmp(out.data(), expected.data(), out.size()) == 0;
}

TEST_CASE("interleave writes its records and nothing else", "[fetch]") {
    const Isa isa = GENERATE(from_range(runnableIsas()));
    const int components = GENERATE(range(1, 14), 16, 31, 127, 128);
    const bool bypassCache = GENERATE(false, true);

    for (const size_t count : {0, 1, 5, 16, 17, 63, 64, 200}) {
        const size_t toAlignment = -(4 * count * components) % 64;
        for (const size_t spare : {size_t(0), size_t(4), size_t(bypassCache ? 32 : 1), toAlignment}) {
            CAPTURE(isaName(isa), components, bypassCache, count, spare);
            REQUIRE(writesExactlyItsRecords(kernels<FetchKernels>(isa), components, count, spare, bypassCache));
        }
    }
}

}  // namespace
}  // namespace lanegl::test
