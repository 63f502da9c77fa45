// What happens to a fragment's colour: texture generation and environments, fog and the alpha test.
#include "gl/draw/fixed_function.hpp"
#include "legacy/rows.hpp"

namespace lanegl::legacy {
namespace {

TexGen& generationOf(LegacyState& gl, GLenum coordinate) {
    requireOneOf("coord", coordinate, GL_S, GL_T, GL_R, GL_Q);
    return gl.fixed.units[gl.activeFixedUnit()].generation[coordinate - GL_S];
}

void setTexGen(LegacyState& gl, GLenum coordinate, GLenum name, const Vec4& value) {
    TexGen& gen = generationOf(gl, coordinate);
    switch (name) {
        case GL_TEXTURE_GEN_MODE: gen.mode = requireChoice(value, GL_OBJECT_LINEAR, GL_EYE_LINEAR); break;
        case GL_OBJECT_PLANE: gen.objectPlane = value; break;
        case GL_EYE_PLANE: gen.eyePlane = planeBefore(inverseOf(gl.fixed.modelview.top()), value); break;
        default: failEnum("pname", name);
    }
}

Value getTexGen(ContextState& gl, GLenum coordinate, GLenum name) {
    const TexGen& gen = generationOf(legacyOf(gl), coordinate);
    if (name == GL_TEXTURE_GEN_MODE) return gen.mode;
    requireOneOf("pname", name, GL_OBJECT_PLANE, GL_EYE_PLANE);
    return Value::listOf(name == GL_OBJECT_PLANE ? gen.objectPlane : gen.eyePlane);
}

FixedUnit& unitWithEnvironment(LegacyState& gl, GLenum target, GLenum name) {
    if (target != GL_TEXTURE_ENV) refuseEnum("target", target);
    if (!isOneOf(name, GL_TEXTURE_ENV_MODE, GL_TEXTURE_ENV_COLOR)) refuseEnum("pname", name);
    return gl.fixed.units[gl.activeFixedUnit()];
}

void setTexEnv(LegacyState& gl, GLenum target, GLenum name, const Vec4& value) {
    FixedUnit& unit = unitWithEnvironment(gl, target, name);
    if (name == GL_TEXTURE_ENV_COLOR) {
        unit.environmentColor = clamped(value);
    } else {
        unit.environment = requireChoice(value, GL_MODULATE, GL_REPLACE, GL_DECAL, GL_BLEND, GL_ADD);
    }
}

Value getTexEnv(ContextState& gl, GLenum target, GLenum name) {
    const FixedUnit& unit = unitWithEnvironment(legacyOf(gl), target, name);
    return name == GL_TEXTURE_ENV_COLOR ? colorValue(unit.environmentColor) : Value(unit.environment);
}

void setFog(LegacyState& gl, GLenum name, const Vec4& value) {
    Fog& fog = gl.fixed.fog;
    if (name == GL_FOG_DENSITY && value[0] < 0) fail(GL_INVALID_VALUE, "FOG_DENSITY must not be negative");
    switch (name) {
        case GL_FOG_MODE: fog.mode = requireChoice(value, GL_LINEAR, GL_EXP, GL_EXP2); break;
        case GL_FOG_DENSITY: fog.density = value[0]; break;
        case GL_FOG_START: fog.start = value[0]; break;
        case GL_FOG_END: fog.end = value[0]; break;
        case GL_FOG_COLOR: fog.color = clamped(value); break;
        case GL_FOG_COORD_SRC: requireChoice(value, GL_FRAGMENT_DEPTH); break;
        default: refuseEnum("pname", name);
    }
}

void alphaFunc(LegacyState& gl, GLenum function, GLfloat reference) {
    if (function < GL_NEVER || function > GL_ALWAYS) failEnum("func", function);
    gl.fixed.alphaTest.function = function;
    gl.fixed.alphaTest.reference = clampToUnit(reference);
}

}  // namespace

OptionalValue fragmentParameter(LegacyState& gl, GLenum name) {
    const FixedState& fixed = gl.fixed;
    switch (name) {
        case GL_ALPHA_TEST_FUNC: return fixed.alphaTest.function;
        case GL_ALPHA_TEST_REF: return Value(Value::Kind::Fraction, {fixed.alphaTest.reference}, false);
        case GL_FOG_COLOR: return colorValue(fixed.fog.color);
        case GL_FOG_COORD_SRC: return GL_FRAGMENT_DEPTH;
        case GL_FOG_DENSITY: return fixed.fog.density;
        case GL_FOG_END: return fixed.fog.end;
        case GL_FOG_MODE: return fixed.fog.mode;
        case GL_FOG_START: return fixed.fog.start;
        case GL_MAX_TEXTURE_COORDS:
        case GL_MAX_TEXTURE_UNITS: return maxFixedUnits;
        default: return {};
    }
}

std::vector<EntryPoint> fragmentEntryPoints() {
    return {
        LANEGL_ENTRY(glAlphaFunc, listed<alphaFunc>),
        LANEGL_PARAMETER(glFogf, listed<setFog>, GLfloat),
        LANEGL_PARAMETER(glFogi, listed<setFog>, GLint),
        LANEGL_ENTRY(glGetTexEnvfv, storeAnswer<getTexEnv, GLfloat>),
        LANEGL_ENTRY(glGetTexEnviv, storeAnswer<getTexEnv, GLint>),
        LANEGL_ENTRY(glGetTexGendv, storeAnswer<getTexGen, GLdouble>),
        LANEGL_ENTRY(glGetTexGenfv, storeAnswer<getTexGen, GLfloat>),
        LANEGL_ENTRY(glGetTexGeniv, storeAnswer<getTexGen, GLint>),
        LANEGL_PARAMETER(glTexEnvf, listed<setTexEnv>, GLfloat, GLenum),
        LANEGL_PARAMETER(glTexEnvi, listed<setTexEnv>, GLint, GLenum),
        LANEGL_PARAMETER(glTexGend, listed<setTexGen>, GLdouble, GLenum),
        LANEGL_PARAMETER(glTexGenf, listed<setTexGen>, GLfloat, GLenum),
        LANEGL_PARAMETER(glTexGeni, listed<setTexGen>, GLint, GLenum),
    };
}

}  // namespace lanegl::legacy
