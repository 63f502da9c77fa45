// Makes a C function, with Khronos's prototype, from a function of the core or an adapter around one.
#pragma once

#include <algorithm>
#include <array>
#include <map>
#include <mutex>
#include <string_view>
#include <type_traits>
#include <vector>

#include <lanegl/es_driver.hpp>

#include "gl/context/call.hpp"
#include "gl/textures/pixel_arguments.hpp"

// A row of a table. The function takes the context, and then the prototype's arguments as `translate` converts them.
// One that works on a lost context too takes the Call before the context, and runs it itself.
#define LANEGL_ENTRY(prototype, ...) CFunction<decltype(prototype), #prototype, __VA_ARGS__>::row()

namespace lanegl::es {

using namespace core;

struct EsState : ContextState {
    EsState(const Dialect& dialect, std::shared_ptr<ShareGroup> group, Api api = Api::Es)
        : ContextState(dialect, std::move(group)), api(api) {}

    const Api api;
    // For a layer above, which must see each call of those below it first. False if it has refused the call.
    bool (*admit)(ContextState& gl, const char* name) = nullptr;
    bool hasHadSurface = false, hasReportedReset = false;
    Serial endOfLastFrame = 0;
    std::map<GLenum, std::string> strings;  // what glGetString has handed out
};

inline EsState& stateOf(ContextState& gl) { return static_cast<EsState&>(gl); }

extern CurrentContext currentContext;

// libglvnd takes one function for each name. Where the APIs differ, it gets a dispatcher that picks one of these.
using ByApi = std::array<void*, apiCount>;

struct EntryPoint {
    std::string_view name;
    void* address;
    void* dispatcher;
    ByApi* choices;  // the dispatcher's
};

using EntryPointTable = std::vector<EntryPoint> (*)();

std::vector<EntryPoint> bufferEntryPoints();
std::vector<EntryPoint> debugEntryPoints();
std::vector<EntryPoint> drawEntryPoints();
std::vector<EntryPoint> framebufferEntryPoints();
std::vector<EntryPoint> programEntryPoints();
std::vector<EntryPoint> stateEntryPoints();
std::vector<EntryPoint> textureEntryPoints();
std::vector<EntryPoint> uniformEntryPoints();

inline constexpr EntryPointTable entryPointTables[] = {bufferEntryPoints,      debugEntryPoints,   drawEntryPoints,
                                                       framebufferEntryPoints, programEntryPoints, stateEntryPoints,
                                                       textureEntryPoints,     uniformEntryPoints};

template <class T>
concept ObjectHandle = std::is_same_v<T, Handle<T::kind>>;

// Only these conversions exist, so a row that pairs the wrong signatures does not compile.
template <class To, class From>
To translate(From value) {
    if constexpr (std::is_same_v<To, From>) {
        return value;
    } else if constexpr (std::is_same_v<To, SyncHandle>) {
        // A pointer too wide to be a name must not pass for the sync that shares its low bits.
        return To(ObjectId{GLuint(std::min<uintptr_t>(reinterpret_cast<uintptr_t>(value), UINT32_MAX))});
    } else if constexpr (std::is_same_v<From, SyncHandle>) {
        return reinterpret_cast<GLsync>(uintptr_t(value.id.name));
    } else if constexpr (ObjectHandle<To>) {
        return To(ObjectId{value});
    } else if constexpr (ObjectHandle<From>) {
        return value.id.name;
    } else if constexpr (std::is_same_v<To, UniformLocation> ||
                         (std::is_same_v<To, GLfloat> && std::is_same_v<From, double>)) {
        return To(value);
    } else if constexpr (std::is_same_v<From, UniformLocation>) {
        return value.index;
    } else if constexpr (std::is_same_v<To, std::string_view>) {
        return value ? To(value) : To();
    } else if constexpr (std::is_same_v<To, PixelSource> || std::is_same_v<To, PixelDestination>) {
        return PixelPointer<std::remove_pointer_t<From>>{value};
    } else if constexpr (std::is_same_v<From, const void*>) {
        return reinterpret_cast<GLintptr>(value);  // of an array or of indices: an offset, or an address
    } else if constexpr (std::is_class_v<From> || std::is_same_v<To, GLint64>) {
        return To{value};
    } else {
        static_assert(sizeof(To) == sizeof(GLboolean) && sizeof(From) == sizeof(GLboolean));
        return value != 0;
    }
}

template <class Result, class... Parameters, class... Arguments>
[[gnu::always_inline]] inline Result enter(Result (*function)(ContextState&, Parameters...), const char* name,
                                           ContextState& gl, Arguments... arguments) {
    if (const auto admit = stateOf(gl).admit; admit && !admit(gl, name)) [[unlikely]]
        return Result();
    return Call(gl, name).run(function, translate<std::remove_cvref_t<Parameters>>(arguments)...);
}

template <class Result, class... Parameters, class... Arguments>
Result enter(Result (*function)(Call, ContextState&, Parameters...), const char* name, ContextState& gl,
             Arguments... arguments) {
    return function(Call(gl, name), gl, translate<Parameters>(arguments)...);
}

template <size_t size>
struct Literal {
    constexpr Literal(const char (&given)[size]) { std::copy_n(given, size, text); }
    char text[size]{};
};

// For a catch block, since no exception can cross C.
void reportException() noexcept;

// On standard error, for programs that never look at glGetError. The sentences must be few: each is remembered.
void sayOnce(std::string sentence);

// For a call that the current context's API lacks. In desktop OpenGL it is INVALID_OPERATION, with a sentence.
void refuseCall(const char* name) noexcept;

template <Literal name>
inline ByApi choicesFor{};

template <Literal name, class Result, class... Arguments>
Result dispatch(Arguments... arguments) noexcept {
    void* chosen = choicesFor<name>[size_t(stateOf(*currentContext().state).api)];
    if (chosen) return reinterpret_cast<Result (*)(Arguments...)>(chosen)(arguments...);
    refuseCall(name.text);
    return Result();
}

template <class Prototype, Literal name, auto function>
struct CFunction;

template <class Result, class... Arguments, Literal name, auto function>
struct CFunction<Result(Arguments...), name, function> {
    static Result call(Arguments... arguments) noexcept {
        ContextState& gl = *currentContext().state;
        try {
            const std::scoped_lock lock(gl.group->mutex);
            if constexpr (std::is_void_v<Result>) {
                return enter(function, name.text, gl, arguments...);
            } else {
                return translate<Result>(enter(function, name.text, gl, arguments...));
            }
        } catch (...) {
            reportException();
            return Result();
        }
    }

    static EntryPoint row() {
        return {name.text, reinterpret_cast<void*>(call), reinterpret_cast<void*>(dispatch<name, Result, Arguments...>),
                &choicesFor<name>};
    }
};

}  // namespace lanegl::es
