#include <numeric>
#include <sstream>

#include "guarded_bytes.hpp"
#include "kernels/fetch/fetch.hpp"
#include "samples.hpp"
#include "specification.hpp"
#include "support/catch.hpp"

namespace lanegl::test {
namespace {

constexpr std::string_view noFault;

// What the specification asks of some elements of an array. Each check returns its first fault, or noFault.
class Expectation {
public:
    Expectation(const VertexFormat& format, const VertexArray& array, std::span<const uint32_t> elements)
        : format(format), array(array), elements(elements), words(format.size * elements.size()) {
        for (size_t n = 0; n < elements.size(); ++n) {
            const size_t start = elements[n] * array.stride;
            if (start + specifiedBytes(format) > array.bytes) continue;
            for (int c = 0; c < format.size; ++c)
                words[c * elements.size() + n] = specifiedWord(format, array.first + start, c);
        }
    }

    std::string checkRange(size_t first) const {
        return check([&](FetchKernel kernel, Planes out) { kernel.range(array, first, elements.size(), out); });
    }

    std::string checkIndexed() const {
        return check(
            [&](FetchKernel kernel, Planes out) { kernel.indexed(array, elements.data(), elements.size(), out); });
    }

private:
    template <class Fetch>
    std::string check(Fetch fetch) const {
        static const std::vector<Isa> isas = runnableIsas();
        static const GuardedBytes room(1 << 21);
        const size_t count = elements.size(), stride = roundUp(count, maxLanes);
        const std::span<uint32_t> planes = room.lastOf<uint32_t>(format.size * stride);
        for (const Isa isa : isas) {
            std::ranges::fill(planes, 0x12345678);
            fetch(kernels<FetchKernels>(isa).select(format), {planes.data(), stride});
            for (size_t i = 0; i < words.size(); ++i) {
                const uint32_t actual = planes[i / count * stride + i % count];
                if (!matches(format, actual, words[i])) return describe(isa, i, actual);
            }
        }
        return {};
    }

    std::string describe(Isa isa, size_t word, uint32_t actual) const {
        std::ostringstream text;
        text << isaName(isa) << ", " << format << ", stride " << array.stride << ", " << array.bytes << " bytes, "
             << elements.size() << " elements: component " << word / elements.size() << " of element "
             << elements[word % elements.size()] << std::hex << " is " << actual << ", not " << words[word];
        return text.str();
    }

    VertexFormat format;
    VertexArray array;
    std::span<const uint32_t> elements;
    std::vector<uint32_t> words;
};

std::string checkBothWays(const VertexFormat& format, const VertexArray& array, uint32_t first, size_t count) {
    std::vector<uint32_t> elements(count);
    std::iota(elements.begin(), elements.end(), first);
    const Expectation expected(format, array, elements);
    return expected.checkRange(first) + expected.checkIndexed();
}

// Reading depends on the size of an element alone, so one format of each size and kind of kernel covers it.
constexpr std::array<VertexFormat, 12> formatOfEachSize = {{{GL_BYTE, 1},
                                                            {GL_UNSIGNED_SHORT, 1},
                                                            {GL_BYTE, 3},
                                                            {GL_UNSIGNED_BYTE, 4},
                                                            {GL_SHORT, 3},
                                                            {GL_SHORT, 4},
                                                            {GL_INT, 3},
                                                            {GL_INT, 4},
                                                            {GL_FLOAT, 1},
                                                            {GL_FLOAT, 2},
                                                            {GL_FLOAT, 3},
                                                            {GL_FLOAT, 4}}};

TEST_CASE("every narrow value, and the edges and a sample of 32-bit ones, decode correctly rounded", "[fetch]") {
    const VertexFormat format = GENERATE(from_range(everyFormat()));
    const std::vector<std::byte> bytes = sampleElements(format);
    const size_t stride = specifiedBytes(format);

    CHECK(checkBothWays(format, {bytes.data(), bytes.size(), stride}, 0, bytes.size() / stride) == noFault);
}

TEST_CASE("every format decodes from an interleaved array", "[fetch]") {
    const VertexFormat format = GENERATE(from_range(everyFormat()));
    const GuardedBytes memory(4096);

    CHECK(checkBothWays(format, {memory.first(4096).data() + 12, 4084, 20}, 3, 100) == noFault);
}

TEST_CASE("no stride, count or alignment reads outside the array", "[fetch]") {
    const VertexFormat format = GENERATE(from_range(formatOfEachSize));
    const GuardedBytes memory(1 << 18);
    std::vector<size_t> strides(50);
    std::iota(strides.begin(), strides.end(), 0);
    strides.insert(strides.end(), {64, 255, 4099});

    for (const size_t stride : strides) {
        std::string faults;
        for (const size_t count : {1, 3, 4, 8, 15, 16, 17, 32, 37}) {
            const size_t bytes = (count - 1) * stride + specifiedBytes(format);
            faults += checkBothWays(format, {memory.first(bytes).data(), bytes, stride}, 0, count);
            faults += checkBothWays(format, {memory.last(bytes).data(), bytes, stride}, 0, count);
        }
        // Wide loads begin to fit as spare bytes are added.
        for (size_t spare = 1; spare < 16; ++spare) {
            const size_t bytes = 16 * stride + specifiedBytes(format) + spare;
            faults += checkBothWays(format, {memory.last(bytes).data(), bytes, stride}, 1, 16);
        }
        REQUIRE(faults == noFault);
    }
}

TEST_CASE("elements that do not lie wholly inside the array are zeros", "[fetch]") {
    const VertexFormat format = GENERATE(from_range(formatOfEachSize));
    const size_t size = specifiedBytes(format);
    const GuardedBytes memory(4096);

    for (const size_t stride : {size_t(0), size_t(1), size, size_t(24), size_t(INT32_MAX)}) {
        for (const size_t bytes : {size_t(0), size - 1, size, 20 * size - 1, size_t(500)}) {
            const VertexArray array{memory.last(bytes).data(), bytes, stride};
            for (const uint32_t first : {0U, 19U, 1U << 31, UINT32_MAX - 63})
                REQUIRE(checkBothWays(format, array, first, 64) == noFault);
        }
    }
    CHECK(checkBothWays(format, {nullptr, 0, size}, 0, 20) == noFault);
    CHECK(checkBothWays(format, {nullptr, 0, size}, 0, 0) == noFault);
}

TEST_CASE("indices may come in any order, and none past the count is read", "[fetch]") {
    const VertexFormat format = GENERATE(from_range(formatOfEachSize));
    const GuardedBytes memory(4096), indexMemory(4096);
    const size_t bytes = 99 * 19 + specifiedBytes(format);
    std::mt19937 random(2);

    for (size_t count = 0; count <= 70; ++count) {
        const std::span<uint32_t> indices = indexMemory.lastOf<uint32_t>(count);
        for (uint32_t& index : indices) index = random() % 64 ? random() % 102 : random();
        REQUIRE(Expectation(format, {memory.last(bytes).data(), bytes, 19}, indices).checkIndexed() == noFault);
    }
}

}  // namespace
}  // namespace lanegl::test
