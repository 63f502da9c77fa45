// Turns a member of EsContext into a C function, by the conversions that <lanegl/es_context.hpp> lists.
#pragma once

#include <GLES3/gl3.h>

#include <algorithm>
#include <cstdint>
#include <string_view>
#include <type_traits>

#include "egl/context.hpp"

namespace lanegl::egl {

template <class T>
concept ObjectHandle = std::is_same_v<T, Handle<T::kind>>;

// Only these conversions exist, so a row of the table that pairs the wrong signatures does not compile.
template <class To, class From>
To translate(From value) {
    if constexpr (std::is_same_v<To, From>) {
        return value;
    } else if constexpr (std::is_same_v<To, WebGLSync>) {
        // A pointer too wide to be a name must not pass for the sync that shares its low bits.
        return To(ObjectId{GLuint(std::min<uintptr_t>(reinterpret_cast<uintptr_t>(value), UINT32_MAX))});
    } else if constexpr (std::is_same_v<From, WebGLSync>) {
        return reinterpret_cast<GLsync>(uintptr_t(value.id.name));
    } else if constexpr (ObjectHandle<To>) {
        return To(ObjectId{value});
    } else if constexpr (ObjectHandle<From>) {
        return value.id.name;
    } else if constexpr (std::is_same_v<To, WebGLUniformLocation>) {
        return To(value);
    } else if constexpr (std::is_same_v<From, WebGLUniformLocation>) {
        return value.index;
    } else if constexpr (std::is_same_v<To, std::string_view>) {
        return value ? To(value) : To();
    } else if constexpr (std::is_same_v<From, const void*>) {
        return reinterpret_cast<GLintptr>(value);
    } else {
        static_assert(sizeof(To) == sizeof(GLboolean) && sizeof(From) == sizeof(GLboolean));
        return value != 0;
    }
}

template <class Result, class Owner, class... Parameters, class... Arguments>
[[gnu::always_inline]] inline Result callMember(Result (Owner::*member)(Parameters...), EsContext& gl,
                                                Arguments... arguments) {
    return (gl.*member)(translate<Parameters>(arguments)...);
}

template <class Prototype, auto member>
struct GlesCall;

template <class Result, class... Arguments, auto member>
struct GlesCall<Result(Arguments...), member> {
    // libglvnd calls a vendor's functions only while one of its contexts is current.
    static Result call(Arguments... arguments) noexcept {
        const LockedContext gl(*currentContext);
        try {
            if constexpr (std::is_void_v<Result>) {
                return callMember(member, *gl, arguments...);
            } else {
                return translate<Result>(callMember(member, *gl, arguments...));
            }
        } catch (...) {
            explainException();
            return Result();
        }
    }
};

}  // namespace lanegl::egl
