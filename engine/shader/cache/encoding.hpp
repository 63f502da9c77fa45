// Values as bytes, for keys and entries. Only the build that wrote them reads them, so they need no version.
#pragma once

#include <map>
#include <optional>
#include <ranges>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>

#include "shader/compiler.hpp"
#include "shader/llvm/object_code.hpp"

namespace lanegl::cache {

template <class T, class... Choices>
concept OneOf = (std::is_same_v<std::remove_const_t<T>, Choices> || ...);

// A structured binding must name every field, so a structure that gains one stops compiling until it is counted here.
template <class T>
auto fieldsOf(T& value) {
#define LANEGL_TIE(...)          \
    auto& [__VA_ARGS__] = value; \
    return std::tie(__VA_ARGS__)
    if constexpr (OneOf<T, FeatureSet>) {
        LANEGL_TIE(a);
    } else if constexpr (OneOf<T, LinkedStage, Slot, ScreenLinearWord, DistanceRows, OutputBinding>) {
        LANEGL_TIE(a, b);
    } else if constexpr (OneOf<T, VaryingLayout, PrepassLayout>) {
        LANEGL_TIE(a, b, c);
    } else if constexpr (OneOf<T, ShaderRules, LinkOptions, ActiveAttribute>) {
        LANEGL_TIE(a, b, c, d);
    } else if constexpr (OneOf<T, FragmentOutput, LinkedProgram, FeedbackVarying, GeometryInterface>) {
        LANEGL_TIE(a, b, c, d, e);
    } else if constexpr (OneOf<T, ActiveUniformBlock>) {
        LANEGL_TIE(a, b, c, d, e, f);
    } else if constexpr (OneOf<T, jit::ObjectCode>) {
        LANEGL_TIE(a, b, c, d, e, f, g, h, i);
    } else if constexpr (OneOf<T, ActiveUniform>) {
        LANEGL_TIE(a, b, c, d, e, f, g, h, i, j);
    } else {
        static_assert(OneOf<T, ProgramInterface>);
        LANEGL_TIE(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z, aa, bb, cc, dd, ee, ff,
                   gg, hh);
    }
#undef LANEGL_TIE
}

template <class T>
concept Map = requires { typename T::mapped_type; };

template <class T>
concept Optional = std::is_same_v<T, std::optional<typename T::value_type>>;

template <class T>
concept Plain = std::is_integral_v<T> || std::is_enum_v<T>;

// Equal values give equal bytes, and different values of one type give different bytes.
class Encoder {
public:
    std::string bytes;

    template <class... Values>
    explicit Encoder(const Values&... values) {
        (put(values), ...);
    }

private:
    template <class T>
    void put(const T& value) {
        if constexpr (Plain<T>) {
            bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
        } else if constexpr (std::is_same_v<T, const DesktopFrontEnd*>) {
            put(value != nullptr);  // there is only one
        } else if constexpr (Optional<T>) {
            put(value.has_value());
            if (value) put(*value);
        } else if constexpr (Map<T>) {
            put(value.size());
            for (const auto& [key, mapped] : std::map(value.begin(), value.end())) put(key), put(mapped);
        } else if constexpr (std::ranges::contiguous_range<T>) {
            put(value.size());
            if constexpr (Plain<typename T::value_type>) {
                bytes.append(reinterpret_cast<const char*>(value.data()), value.size() * sizeof value[0]);
            } else {
                for (const auto& element : value) put(element);
            }
        } else {
            std::apply([&](const auto&... fields) { (put(fields), ...); }, fieldsOf(value));
        }
    }
};

// Trusts the bytes to be what an Encoder made of the same types.
class Decoder {
public:
    explicit Decoder(std::string_view bytes) : rest(bytes) {}

    template <class T>
    T take() {
        T value{};
        fill(value);
        return value;
    }

private:
    void copyTo(void* place, size_t count) { rest.remove_prefix(rest.copy(static_cast<char*>(place), count)); }

    template <class T>
    void fill(T& value) {
        if constexpr (Plain<T>) {
            copyTo(&value, sizeof value);
        } else if constexpr (Optional<T>) {
            if (take<bool>()) value = take<typename T::value_type>();
        } else if constexpr (Map<T>) {
            for (auto count = take<size_t>(); count > 0; --count) fill(value[take<typename T::key_type>()]);
        } else if constexpr (std::ranges::contiguous_range<T>) {
            [[maybe_unused]] const auto count = take<size_t>();
            if constexpr (requires { value.resize(count); }) value.resize(count);
            if constexpr (Plain<typename T::value_type>) {
                copyTo(value.data(), value.size() * sizeof value[0]);
            } else {
                for (auto& element : value) fill(element);
            }
        } else {
            std::apply([&](auto&... fields) { (fill(fields), ...); }, fieldsOf(value));
        }
    }

    std::string_view rest;
};

}  // namespace lanegl::cache
