#include "specification.hpp"

#include <bit>
#include <cmath>
#include <cstdlib>

namespace lanegl {

std::ostream& operator<<(std::ostream& out, const VertexFormat& format) {
    return out << format.size << " " << findVertexType(format.type)->label << (format.normalized ? " normalized" : "")
               << (format.integer ? " integer" : "");
}

}  // namespace lanegl

namespace lanegl::test {
namespace {

bool isPacked(GLenum type) { return type == GL_INT_2_10_10_10_REV || type == GL_UNSIGNED_INT_2_10_10_10_REV; }

bool isSigned(GLenum type) {
    return type == GL_BYTE || type == GL_SHORT || type == GL_INT || type == GL_FIXED || type == GL_INT_2_10_10_10_REV;
}

float halfValue(int64_t bits) {
    const int exponent = int(bits >> 10 & 31), mantissa = int(bits & 1023);
    const float special = mantissa ? NAN : INFINITY;
    const float finite = exponent ? std::ldexp(1024.0f + mantissa, exponent - 25) : std::ldexp(float(mantissa), -24);
    return std::copysign(exponent == 31 ? special : finite, bits >> 15 ? -1.0f : 1.0f);
}

// A double's quotient would be rounded twice. This one has at least 40 bits, and a last that records any remainder.
float nearestQuotient(int64_t numerator, int64_t denominator) {
    const int shift = 74 - int(std::bit_width(uint64_t(std::abs(numerator))));
    const int scale = shift - (32 - int(std::bit_width(uint64_t(denominator))));
    const __int128 scaled = __int128(std::abs(numerator)) << scale;
    const int64_t quotient = int64_t(scaled / denominator) | int64_t(scaled % denominator != 0);
    return std::ldexp(float(numerator < 0 ? -quotient : quotient), -scale);
}

}  // namespace

std::vector<VertexFormat> everyFormat() {
    std::vector<VertexFormat> formats;
    for (int size = 1; size <= 4; ++size) {
        for (const GLenum type : {GL_BYTE, GL_UNSIGNED_BYTE, GL_SHORT, GL_UNSIGNED_SHORT, GL_INT, GL_UNSIGNED_INT})
            formats.insert(formats.end(), {{type, size}, {type, size, true}, {type, size, false, true}});
        for (const GLenum type : {GL_HALF_FLOAT, GL_FLOAT, GL_FIXED})
            formats.insert(formats.end(), {{type, size}, {type, size, true}});
    }
    for (const GLenum type : {GL_INT_2_10_10_10_REV, GL_UNSIGNED_INT_2_10_10_10_REV})
        formats.insert(formats.end(), {{type, 4}, {type, 4, true}});
    return formats;
}

int specifiedBits(GLenum type, int component) {
    if (isPacked(type)) return component == 3 ? 2 : 10;
    if (type == GL_BYTE || type == GL_UNSIGNED_BYTE) return 8;
    return type == GL_SHORT || type == GL_UNSIGNED_SHORT || type == GL_HALF_FLOAT ? 16 : 32;
}

size_t specifiedBytes(const VertexFormat& format) {
    return isPacked(format.type) ? 4 : format.size * specifiedBits(format.type, 0) / 8;
}

std::pair<int64_t, int64_t> specifiedRange(GLenum type, int component) {
    const int64_t values = int64_t(1) << specifiedBits(type, component);
    if (isSigned(type)) return {-values / 2, values / 2 - 1};
    return {0, values - 1};
}

int64_t storedValue(GLenum type, const std::byte* element, int component) {
    const int bits = specifiedBits(type, component), start = component * specifiedBits(type, 0);
    int64_t value = 0;
    for (int byte = (start + bits - 1) / 8; byte >= start / 8; --byte) value = value << 8 | int64_t(element[byte]);
    value = value >> start % 8 & ((int64_t(1) << bits) - 1);
    return isSigned(type) && value >> (bits - 1) ? value - (int64_t(1) << bits) : value;
}

uint32_t specifiedWord(const VertexFormat& format, const std::byte* element, int component) {
    const int64_t value = storedValue(format.type, element, component);
    if (format.integer || format.type == GL_FLOAT) return uint32_t(value);
    if (format.type == GL_HALF_FLOAT) return std::bit_cast<uint32_t>(halfValue(value));
    if (format.type == GL_FIXED) return std::bit_cast<uint32_t>(float(double(value) / 65536));
    if (!format.normalized) return std::bit_cast<uint32_t>(float(value));
    const int64_t largest = specifiedRange(format.type, component).second;
    return std::bit_cast<uint32_t>(std::fmax(nearestQuotient(value, largest), -1.0f));
}

bool matches(const VertexFormat& format, uint32_t actual, uint32_t specified) {
    const auto isNan = [](uint32_t bits) { return (bits & 0x7fffffff) > 0x7f800000; };
    return actual == specified || (format.type == GL_HALF_FLOAT && isNan(actual) && isNan(specified));
}

}  // namespace lanegl::test
