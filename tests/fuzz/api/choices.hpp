#pragma once

#include <bit>
#include <climits>
#include <cstdint>
#include <initializer_list>
#include <span>

#include <lanegl/types.hpp>

namespace lanegl::test {

// Reads arguments from a fuzzer's bytes. Most bytes give a plausible one, so that most calls get past validation.
// It does no floating-point arithmetic, so it chooses the same under any rounding mode and traps.
class Choices {
public:
    explicit Choices(std::span<const uint8_t> bytes) : rest(bytes) {}

    bool isExhausted() const { return rest.empty(); }

    int byte() {
        if (rest.empty()) return 0;
        const int first = rest.front();
        rest = rest.subspan(1);
        return first;
    }
    int below(int end) { return (end <= 256 ? byte() : twoBytes()) % end; }
    bool flag() { return below(2) == 1; }
    bool rarely() { return byte() >= 248; }

    template <class T>
    T oneOf(std::initializer_list<T> values) {
        return values.begin()[below(int(values.size()))];
    }

    // Usually below `end`.
    int number(int end) {
        if (!rarely()) return below(end);
        return oneOf(
            {-1, 255, 256, 2047, 16384, 16385, 65535, 1 << 24, 1 << 30, INT_MAX - 1, INT_MAX, -16384, INT_MIN});
    }

    // Usually a small multiple of 4.
    GLintptr offset() {
        if (!rarely()) return flag() ? 4 * below(32) : 0;
        return oneOf<GLintptr>(
            {1, 2, -4, 1020, 4096, INT_MAX - 3, UINT_MAX - 3, GLintptr(1) << 32, INTPTR_MAX - 3, INTPTR_MIN});
    }

    // Usually within [-2, 2].
    float real() {
        if (rarely())
            return std::bit_cast<float>(oneOf<uint32_t>(
                {0x7fc00000, 0x7f800001, 0x7f800000, 0xff800000, 0x7f7fffff, 0xcf000000, 0x4cbebc20, 1, 0x80000000}));
        if (flag()) return oneOf({1.0f, 0.0f, 0.5f, -1.0f});
        const auto bits = uint32_t(twoBytes());
        return std::bit_cast<float>((bits & 0x8000) << 16 | (0x3e000000 + ((bits & 0x7fff) << 10)));
    }

    // From the stretches where OpenGL has its enumerants.
    GLenum anyEnum() {
        const GLenum stretch = oneOf<GLenum>({0x0000, 0x1000, 0x2000, 0x8000, 0x8000, 0x9000});
        return stretch + below(0x1000);
    }
    GLenum enumerant(std::initializer_list<GLenum> usual) { return rarely() ? anyEnum() : oneOf(usual); }

private:
    int twoBytes() {
        const int high = byte();
        return high << 8 | byte();
    }

    std::span<const uint8_t> rest;
};

}  // namespace lanegl::test
