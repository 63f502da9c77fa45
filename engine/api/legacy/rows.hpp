// The layer's calls by subject, and the adapters that make rows of them.
#pragma once

#include <limits>
#include <utility>

#include "desktop/parts.hpp"
#include "legacy/immediate.hpp"
#include "legacy/refusals.hpp"

namespace lanegl::legacy {

std::vector<EntryPoint> arrayEntryPoints();
std::vector<EntryPoint> attributeStackEntryPoints();
std::vector<EntryPoint> fragmentEntryPoints();
std::vector<EntryPoint> lightingEntryPoints();
std::vector<EntryPoint> listEntryPoints();
std::vector<EntryPoint> pixelEntryPoints();
std::vector<EntryPoint> rasterPositionEntryPoints();
std::vector<EntryPoint> screenedEntryPoints();
std::vector<EntryPoint> stateEntryPoints();
std::vector<EntryPoint> transformEntryPoints();
std::vector<EntryPoint> vertexEntryPoints();

// What glGet says of each subject.
OptionalValue arrayParameter(LegacyState& gl, GLenum name);
OptionalValue fragmentParameter(LegacyState& gl, GLenum name);
OptionalValue lightingParameter(LegacyState& gl, GLenum name);
OptionalValue listParameter(LegacyState& gl, GLenum name);
OptionalValue rasterPositionParameter(LegacyState& gl, GLenum name);
OptionalValue transformParameter(LegacyState& gl, GLenum name);

// glEnable and glDisable, as they are executed.
void setEnabled(LegacyState& gl, GLenum capability, bool isOn);
bool isCapabilityOn(ContextState& gl, GLenum capability);
void setClientState(LegacyState& gl, GLenum array, bool isOn);

// A call that a display list can hold. Its parameters are values, with nothing left in the program's memory.
template <auto command>
struct Listed;
template <class... Parameters, void (*command)(LegacyState&, Parameters...)>
struct Listed<command> {
    static void afterSettling(LegacyState& gl, Parameters... arguments) {
        settle(gl);
        command(gl, arguments...);
    }
    template <void (*execute)(LegacyState&, Parameters...)>
    static void issue(LegacyState& gl, Parameters... arguments) {
        if (gl.compiler) [[unlikely]] {
            gl.compiler->add([arguments...](LegacyState& caller) { execute(caller, arguments...); });
            if (!gl.compiler->alsoExecutes()) return;
        }
        execute(gl, arguments...);
    }
};
template <auto command>
constexpr auto listed = &Listed<command>::template issue<&Listed<command>::afterSettling>;
// For a command that leaves the batch alone, or sees to it.
template <auto command>
constexpr auto listedAsItIs = &Listed<command>::template issue<command>;

// For a row that adds only some enumerants to the core profile's. The arguments must have the prototype's types.
template <Literal name, class... Arguments>
void passToCore(Arguments... arguments) {
    reinterpret_cast<void (*)(Arguments...)>(choicesFor<name>[size_t(Api::Core)])(arguments...);
}

enum class Integers { Plain, Normalized };

// OpenGL 2.1, table 2.9.
template <Integers integers, class T>
float toFloat(T value) {
    if constexpr (std::is_integral_v<T> && integers == Integers::Normalized) {
        constexpr double largest = std::numeric_limits<std::make_unsigned_t<T>>::max();
        return float((std::is_signed_v<T> ? 2.0 * value + 1 : value) / largest);
    } else {
        return float(value);
    }
}

// A call such as glColor3f, and its vector form. `set` gets the leading arguments, and then four floats.
template <auto set, Integers integers, class T, class Indices, class... Leading>
struct Components;
template <auto set, Integers integers, class T, size_t... index, class... Leading>
struct Components<set, integers, T, std::index_sequence<index...>, Leading...> {
    template <size_t>
    using Each = T;

    static void scalars(LegacyState& gl, Leading... leading, Each<index>... components) {
        Vec4 value = {0, 0, 0, 1};
        ((value[index] = toFloat<integers>(components)), ...);
        set(gl, leading..., value);
    }
    static void vector(LegacyState& gl, Leading... leading, const T* components) {
        scalars(gl, leading..., components[index]...);
    }
};

#define LANEGL_FORMS(call, count, letters, T, set, integers, ...)                                                    \
    LANEGL_ENTRY(call##count##letters,                                                                               \
                 Components<set, integers, T, std::make_index_sequence<count> __VA_OPT__(, ) __VA_ARGS__>::scalars), \
        LANEGL_ENTRY(call##count##letters##v,                                                                        \
                     Components<set, integers, T, std::make_index_sequence<count> __VA_OPT__(, ) __VA_ARGS__>::vector)

// The rows for shorts, ints, floats and doubles.
#define LANEGL_FAMILY(call, count, ...)                                                                   \
    LANEGL_FORMS(call, count, s, GLshort, __VA_ARGS__), LANEGL_FORMS(call, count, i, GLint, __VA_ARGS__), \
        LANEGL_FORMS(call, count, f, GLfloat, __VA_ARGS__), LANEGL_FORMS(call, count, d, GLdouble, __VA_ARGS__)

constexpr bool isColorParameter(GLenum name) {
    return isOneOf(name, GL_AMBIENT, GL_DIFFUSE, GL_SPECULAR, GL_EMISSION, GL_AMBIENT_AND_DIFFUSE,
                   GL_LIGHT_MODEL_AMBIENT, GL_FOG_COLOR, GL_TEXTURE_ENV_COLOR);
}

constexpr int valueCountOf(GLenum name) {
    if (isColorParameter(name) || isOneOf(name, GL_POSITION, GL_OBJECT_PLANE, GL_EYE_PLANE)) return 4;
    return name == GL_SPOT_DIRECTION ? 3 : 1;
}

// A call such as glLightf, and its vector form. `set` gets the leading arguments, the name, and four floats.
template <auto set, class T, class... Leading>
struct NamedParameter {
    static void vector(LegacyState& gl, Leading... leading, GLenum name, const T* values) {
        Vec4 value{};
        for (int i = 0; i < valueCountOf(name); ++i)
            value[i] = isColorParameter(name) ? toFloat<Integers::Normalized>(values[i]) : float(values[i]);
        set(gl, leading..., name, value);
    }
    static void scalar(LegacyState& gl, Leading... leading, GLenum name, T value) {
        if (valueCountOf(name) > 1) failEnum("pname", name);
        set(gl, leading..., name, Vec4{float(value)});
    }
};

#define LANEGL_PARAMETER(call, ...) \
    LANEGL_ENTRY(call, NamedParameter<__VA_ARGS__>::scalar), LANEGL_ENTRY(call##v, NamedParameter<__VA_ARGS__>::vector)

// Of a parameter that came as a float, which holds every enumerant exactly.
inline GLenum requireChoice(const Vec4& value, auto... choices) {
    const GLenum given = value[0] >= 0 && value[0] < 0x1p24f ? GLenum(value[0]) : GL_INVALID_ENUM;
    if (!isOneOf(given, choices...)) refuseEnum("param", given);
    return given;
}

inline Value colorValue(const Vec4& color) { return {Value::Kind::Fraction, color, true}; }

}  // namespace lanegl::legacy
