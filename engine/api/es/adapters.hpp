// What OpenGL ES's calls have in common: lists by count and pointer, and answers through pointers.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

#include "es/entry_point.hpp"

namespace lanegl::es {

// OpenGL ES 3.0, section 6.1.2.
template <class T>
T convertNumber(Value::Kind kind, double number) {
    if constexpr (std::is_same_v<T, GLboolean>) {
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

// A query of the core, with one more parameter for its answer.
template <auto query, class T>
struct Answer;
template <class... Parameters, Value (*query)(ContextState&, Parameters...), class T>
struct Answer<query, T> {
    static void store(ContextState& gl, Parameters... arguments, T* values) {
        es::store(query(gl, arguments...), values);
    }
};
template <auto query, class T>
constexpr auto storeAnswer = &Answer<query, T>::store;

// Strings are glGetString's alone.
template <auto query, class T>
void getState(ContextState& gl, GLenum name, T* values) {
    const Value value = query(gl, name);
    if (value.kind() == Value::Kind::String) failEnum("name", name);
    store(value, values);
}

// A string that lasts as long as the context.
inline const GLubyte* handOut(ContextState& gl, GLenum name, const std::string& text) {
    return reinterpret_cast<const GLubyte*>(stateOf(gl).strings.try_emplace(name, text).first->second.c_str());
}

const GLubyte* getString(ContextState& gl, GLenum name);

template <auto query>
void getActive(ContextState& gl, ProgramHandle program, GLuint index, GLsizei capacity, GLsizei* length, GLint* size,
               GLenum* type, char* name) {
    requireNotNegative("bufSize", capacity);
    const ActiveInfo info = query(gl, program, index);
    storeText(info.name, capacity, length, name);
    storeIfAsked(size, info.size);
    storeIfAsked(type, info.type);
}

template <class T>
List<T> listAt(const T* values, const char* countName, GLsizei count) {
    requireNotNegative(countName, count);
    return std::span(values, count);
}

inline std::vector<std::string> stringsAt(const char* const* strings, GLsizei count) {
    requireNotNegative("count", count);
    std::vector<std::string> result(count);
    for (GLsizei i = 0; strings && i < count; ++i) result[i] = strings[i] ? strings[i] : "";
    return result;
}

// The arguments of glMultiDrawElements.
inline std::vector<DrawRange> indexedRanges(const GLsizei* counts, const void* const* indices, GLsizei draws) {
    requireNotNegative("drawcount", draws);
    std::vector<DrawRange> ranges(draws);
    for (GLsizei i = 0; i < draws; ++i) ranges[i] = {translate<GLintptr>(indices[i]), counts[i]};
    return ranges;
}

// Names that a failure leaves unmade are 0.
template <auto create>
void createEach(ContextState& gl, GLsizei count, GLuint* names) {
    requireNotNegative("n", count);
    std::fill_n(names, count, 0);
    for (GLsizei i = 0; i < count; ++i) names[i] = create(gl).id.name;
}

template <class Handle>
Handle handleTakenBy(void (*)(ContextState&, Handle));

template <auto remove>
void deleteEach(ContextState& gl, GLsizei count, const GLuint* names) {
    for (const GLuint name : listAt(names, "n", count)) remove(gl, decltype(handleTakenBy(remove))(ObjectId{name}));
}

}  // namespace lanegl::es
