// How answers reach the caller in OpenGL ES: through pointers, in the type that the call names.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <string_view>

#include "webgl/context_state.hpp"

namespace lanegl {

// OpenGL ES 3.0, section 6.1.2.
template <class T>
T convertNumber(Value::Kind kind, double number) {
    if constexpr (std::is_same_v<T, EsContext::GLboolean>) {
        return number != 0;
    } else if constexpr (std::is_floating_point_v<T>) {
        return T(number);
    } else {
        using Limits = std::numeric_limits<T>;
        // Masks and names keep their bits.
        if (kind == Value::Kind::Unsigned || kind == Value::Kind::Object) return T(GLuint(number));
        if (kind == Value::Kind::Fraction) number = std::clamp(number, -1.0, 1.0) * INT_MAX;
        number = std::round(number);
        if (number >= double(Limits::max())) return Limits::max();
        return number > double(Limits::min()) ? T(number) : Limits::min();
    }
}

// Writes nothing for a refused query.
template <class T>
void store(const Value& value, T* values, size_t capacity = SIZE_MAX) {
    const DefaultFloatMode mode;
    for (size_t i = 0; values && i < std::min(value.size(), capacity); ++i)
        values[i] = convertNumber<T>(value.kind(), value[i]);
}

template <class T, class Given>
void storeIfAsked(T* place, Given value) {
    if (place) *place = T(value);
}

// As much as fits, and a zero after it. INVALID_VALUE for a negative capacity.
inline void storeText(std::string_view text, GLsizei capacity, GLsizei* length, char* characters) {
    requireNotNegative("bufSize", capacity);
    size_t copied = 0;
    if (capacity > 0 && characters) {
        copied = text.copy(characters, capacity - 1);
        characters[copied] = '\0';
    }
    storeIfAsked(length, copied);
}

// False, and INVALID_VALUE, if it is negative; also false on a lost context. For calls that then hand over to WebGL's.
inline bool isCount(ContextState& state, const char* argument, GLint64 count, const char* call = __builtin_FUNCTION()) {
    return state.run([&](ContextState&) { return requireNotNegative(argument, count), true; }, call);
}

}  // namespace lanegl
