#include "formats/gltf/meshopt.hpp"

#include <meshoptimizer.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>

#include "formats/gltf/choice.hpp"

namespace lanegl::scene::gltf {
namespace {

// The library only asserts these rules, so they are checked first.
struct Strides {
    size_t step;
    size_t least;
    size_t most;

    void check(const Json& json) const {
        if (const uint64_t stride = json.whole(); stride % step != 0 || stride < least || stride > most)
            json.fail(fmt::format("must be a multiple of {} from {} to {}", step, least, most));
    }
};

struct Mode {
    std::string_view name;
    int (*decode)(void* out, size_t count, size_t stride, const unsigned char* bytes, size_t length);
    Strides strides;
    size_t countStep;
};
constexpr Mode modes[] = {{"ATTRIBUTES", meshopt_decodeVertexBuffer, {4, 4, 256}, 1},
                          {"TRIANGLES", meshopt_decodeIndexBuffer, {2, 2, 4}, 3},
                          {"INDICES", meshopt_decodeIndexSequence, {2, 2, 4}, 1}};

// The library's own octahedral, quaternion and colour filters round differently on each kind of processor.

// Four components, read as signed. They are kept in whole words, which the compiler can vectorize.
template <int bits>
struct Element {
    static constexpr int perWord = 32 / bits;
    static constexpr uint32_t mask = (1 << bits) - 1;
    static constexpr float one = mask >> 1;

    int operator[](int index) const {
        return int32_t(words[index / perWord] << (32 - bits - index % perWord * bits)) >> (32 - bits);
    }
    int unsignedAt(int index) const { return (*this)[index] & mask; }
    void setNearest(int index, float value) {
        // The sum has no bits for a fraction, so its low ones are the nearest integer.
        const uint32_t nearest = std::bit_cast<uint32_t>(value + 0x1.8p23f) & mask;
        const int shift = index % perWord * bits;
        words[index / perWord] = (words[index / perWord] & ~(mask << shift)) | nearest << shift;
    }

    std::array<uint32_t, 4 / perWord> words;
};

// std::max would make a branch.
float positivePart(float value) { return (value + std::abs(value)) / 2; }

template <int bits>
void decodeOctahedral(Element<bits>& element) {
    const float u = element[0], v = element[1], z = element[2] - std::abs(u) - std::abs(v);
    const float x = u - std::copysign(positivePart(-z), u), y = v - std::copysign(positivePart(-z), v);
    const float scale = element.one / std::sqrt(x * x + (y * y + z * z));
    element.setNearest(0, x * scale);
    element.setNearest(1, y * scale);
    element.setNearest(2, z * scale);
}

// The last component holds the range of the others, and in two bits the place of the one that was left out.
void decodeQuaternion(Element<16>& element) {
    const float scale = 1 / std::sqrt(2.0f) / float(element[3] | 3);
    const float x = float(element[0]) * scale, y = float(element[1]) * scale, z = float(element[2]) * scale;
    const float largest = std::sqrt(positivePart(1 - (x * x + (y * y + z * z))));
    const int place = element[3] & 3;
    element.setNearest(0, largest * element.one);
    element.setNearest(1, x * element.one);
    element.setNearest(2, y * element.one);
    element.setNearest(3, z * element.one);
    element = std::bit_cast<Element<16>>(std::rotl(std::bit_cast<uint64_t>(element), 16 * place));
}

// Luma, two signed chromas (YCoCg), and an alpha of one bit less, under a bit that marks how many the others have.
template <int bits>
void decodeColor(Element<bits>& element) {
    int range = element.unsignedAt(3) | 1;
    range |= range >> 1;
    range |= range >> 2;
    range |= range >> 4;
    range |= range >> 8;
    const int luma = element.unsignedAt(0), orange = element[1], green = element[2], alpha = element[3] & range >> 1;
    const float scale = float(element.mask) / float(range);
    element.setNearest(0, float(luma + orange - green) * scale);
    element.setNearest(1, float(luma + green) * scale);
    element.setNearest(2, float(luma - orange - green) * scale);
    element.setNearest(3, float(alpha << 1 | (alpha & 1)) * scale);
}

// GCC vectorizes only a loop of known length.
template <int bits, void (*decode)(Element<bits>&)>
void decodeEach(void* elements, size_t count, size_t stride) {
    std::array<Element<bits>, 256> block{};
    for (size_t first = 0; first < count; first += block.size()) {
        std::byte* place = static_cast<std::byte*>(elements) + first * stride;
        const size_t bytes = std::min(count - first, block.size()) * stride;
        std::memcpy(block.data(), place, bytes);
        for (Element<bits>& element : block) decode(element);
        std::memcpy(place, block.data(), bytes);
    }
}

void decodeOctahedrals(void* elements, size_t count, size_t stride) {
    (stride == 4 ? decodeEach<8, decodeOctahedral> : decodeEach<16, decodeOctahedral>)(elements, count, stride);
}

void decodeColors(void* elements, size_t count, size_t stride) {
    (stride == 4 ? decodeEach<8, decodeColor> : decodeEach<16, decodeColor>)(elements, count, stride);
}

struct Filter {
    std::string_view name;
    void (*decode)(void* elements, size_t count, size_t stride);
    Strides strides;
};
constexpr Filter filters[] = {{"NONE", nullptr, {2, 2, 256}},
                              {"OCTAHEDRAL", decodeOctahedrals, {4, 4, 8}},
                              {"QUATERNION", decodeEach<16, decodeQuaternion>, {8, 8, 8}},
                              {"EXPONENTIAL", meshopt_decodeFilterExp, {4, 4, 256}},
                              {"COLOR", decodeColors, {4, 4, 8}}};

constexpr size_t bestRatio = 1024;  // in version 1, a byte that 256 elements share takes two bits

constexpr bool decodesVersion1 = MESHOPTIMIZER_VERSION >= 1000;
constexpr unsigned char version1Header = 0xA1;

const Mode& modeOf(const Json& extension) { return choose(extension["mode"], modes, &Mode::name); }

const Filter& filterOf(const Json& extension) {
    return extension["filter"] ? choose(extension["filter"], filters, &Filter::name) : filters[0];
}

}  // namespace

Json meshoptOf(const Json& view) {
    const Json khronos = view["extensions"]["KHR_meshopt_compression"];
    return khronos ? khronos : view["extensions"]["EXT_meshopt_compression"];
}

size_t measureMeshopt(const Json& extension) {
    const Mode& mode = modeOf(extension);
    mode.strides.check(extension["byteStride"]);
    filterOf(extension).strides.check(extension["byteStride"]);
    const size_t stride = extension["byteStride"].whole();
    const size_t count = extension["count"].whole();
    if (count % mode.countStep != 0) extension["count"].fail(fmt::format("must be a multiple of {}", mode.countStep));
    if (const size_t length = extension["byteLength"].whole(); count * stride > bestRatio * length)
        extension["count"].fail(fmt::format("is more than {} bytes can hold", length));
    return count * stride;
}

SharedBytes decodeMeshopt(const Json& extension, const SharedBytes& compressed) {
    std::vector<std::byte> elements(measureMeshopt(extension));
    const size_t stride = extension["byteStride"].whole();
    const size_t count = elements.size() / stride;
    const auto* bytes = reinterpret_cast<const unsigned char*>(compressed.data());
    if (!decodesVersion1 && compressed.size() > 0 && bytes[0] == version1Header)
        extension.fail("has version 1 data, but this LaneGL was built with a meshoptimizer older than 1.0");
    if (modeOf(extension).decode(elements.data(), count, stride, bytes, compressed.size()) != 0)
        extension.fail("has damaged data");
    if (const Filter& filter = filterOf(extension); filter.decode) filter.decode(elements.data(), count, stride);
    return SharedBytes(std::move(elements));
}

}  // namespace lanegl::scene::gltf
