// Lights, materials and the light model.
#include <bit>
#include <cmath>
#include <numbers>

#include "legacy/rows.hpp"

namespace lanegl::legacy {
namespace {

Light& lightNamed(LegacyState& gl, GLenum light) {
    if (light - GL_LIGHT0 >= maxLights) failEnum("light", light);
    return gl.fixed.lighting.lights[light - GL_LIGHT0];
}

// Of a name that stands for one colour.
int termOf(GLenum name) { return std::countr_zero(termsNamed(name)); }

bool isAttenuation(GLenum name) { return name >= GL_CONSTANT_ATTENUATION && name <= GL_QUADRATIC_ATTENUATION; }

float requireExponent(float value) {
    if (!(value >= 0 && value <= 128)) fail(GL_INVALID_VALUE, "the exponent must be 0 to 128");
    return value;
}

void setLight(LegacyState& gl, GLenum which, GLenum name, const Vec4& value) {
    Light& light = lightNamed(gl, which);
    if (isOneOf(name, GL_AMBIENT, GL_DIFFUSE, GL_SPECULAR)) {
        light.colors[termOf(name)] = value;
    } else if (name == GL_POSITION) {
        light.position = gl.fixed.modelview.top() * value;
    } else if (name == GL_SPOT_DIRECTION) {
        light.spotDirection = directionOf(gl.fixed.modelview.top() * value);
    } else if (name == GL_SPOT_EXPONENT) {
        light.spotExponent = requireExponent(value[0]);
    } else if (name == GL_SPOT_CUTOFF) {
        if (!(value[0] >= 0 && value[0] <= 90) && value[0] != 180)
            fail(GL_INVALID_VALUE, "SPOT_CUTOFF must be 0 to 90, or 180");
        light.spotCutoff = value[0];
        light.spotCosine = float(std::cos(value[0] * (std::numbers::pi / 180)));
    } else if (isAttenuation(name)) {
        if (!(value[0] >= 0)) fail(GL_INVALID_VALUE, "an attenuation must not be negative");
        light.attenuation[name - GL_CONSTANT_ATTENUATION] = value[0];
    } else {
        failEnum("pname", name);
    }
}

Value getLight(ContextState& gl, GLenum which, GLenum name) {
    const Light& light = lightNamed(legacyOf(gl), which);
    if (isOneOf(name, GL_AMBIENT, GL_DIFFUSE, GL_SPECULAR)) return colorValue(light.colors[termOf(name)]);
    if (isAttenuation(name)) return light.attenuation[name - GL_CONSTANT_ATTENUATION];
    switch (name) {
        case GL_POSITION: return Value::listOf(light.position);
        case GL_SPOT_DIRECTION: return Value::listOf(std::span(light.spotDirection).first(3));
        case GL_SPOT_EXPONENT: return light.spotExponent;
        case GL_SPOT_CUTOFF: return light.spotCutoff;
        default: failEnum("pname", name);
    }
}

void setLightModel(LegacyState& gl, GLenum name, const Vec4& value) {
    Lighting& lighting = gl.fixed.lighting;
    switch (name) {
        case GL_LIGHT_MODEL_AMBIENT: lighting.sceneAmbient = value; break;
        case GL_LIGHT_MODEL_LOCAL_VIEWER: lighting.isViewerLocal = value[0] != 0; break;
        case GL_LIGHT_MODEL_TWO_SIDE: lighting.isTwoSided = value[0] != 0; break;
        case GL_LIGHT_MODEL_COLOR_CONTROL: requireChoice(value, GL_SINGLE_COLOR); break;
        default: failEnum("pname", name);
    }
}

void setMaterial(LegacyState& gl, GLenum face, GLenum name, const Vec4& value) {
    if (gl.batch.openMode) refuse("glMaterial between glBegin and glEnd");
    settle(gl);
    requireOneOf("face", face, GL_FRONT, GL_BACK, GL_FRONT_AND_BACK);
    if (name != GL_SHININESS && termsNamed(name) == 0) refuseEnum("pname", name);
    Lighting& lighting = gl.fixed.lighting;
    for (const Side side : {front, back}) {
        if (!namesSide(face, side)) continue;
        Material& material = lighting.materials[side];
        if (name == GL_SHININESS) material.shininess = requireExponent(value[0]);
        for (int term = 0, terms = termsNamed(name) & ~lighting.trackedTerms(side); term < termCount; ++term)
            if (hasBit(terms, term)) material.colors[term] = value;
    }
}

Value getMaterial(ContextState& gl, GLenum face, GLenum name) {
    requireOneOf("face", face, GL_FRONT, GL_BACK);
    const Material& material = legacyOf(gl).fixed.lighting.materials[face == GL_FRONT ? front : back];
    if (name == GL_SHININESS) return material.shininess;
    if (!std::has_single_bit(termsNamed(name))) refuseEnum("pname", name);
    return colorValue(material.colors[termOf(name)]);
}

void colorMaterial(LegacyState& gl, GLenum face, GLenum name) {
    requireOneOf("face", face, GL_FRONT, GL_BACK, GL_FRONT_AND_BACK);
    if (termsNamed(name) == 0) failEnum("mode", name);
    Lighting& lighting = gl.fixed.lighting;
    lighting.trackedFace = face;
    lighting.trackedName = name;
    lighting.track(gl.fixed.current[colorAttribute]);
}

void shadeModel(LegacyState& gl, GLenum mode) {
    gl.fixed.lighting.shadeModel = requireOneOf("mode", mode, GL_FLAT, GL_SMOOTH);
}

}  // namespace

OptionalValue lightingParameter(LegacyState& gl, GLenum name) {
    const Lighting& lighting = gl.fixed.lighting;
    switch (name) {
        case GL_COLOR_MATERIAL_FACE: return lighting.trackedFace;
        case GL_COLOR_MATERIAL_PARAMETER: return lighting.trackedName;
        case GL_LIGHT_MODEL_AMBIENT: return colorValue(lighting.sceneAmbient);
        case GL_LIGHT_MODEL_COLOR_CONTROL: return GL_SINGLE_COLOR;
        case GL_LIGHT_MODEL_LOCAL_VIEWER: return lighting.isViewerLocal;
        case GL_LIGHT_MODEL_TWO_SIDE: return lighting.isTwoSided;
        case GL_MAX_LIGHTS: return maxLights;
        case GL_SHADE_MODEL: return lighting.shadeModel;
        default: return {};
    }
}

std::vector<EntryPoint> lightingEntryPoints() {
    return {
        LANEGL_ENTRY(glColorMaterial, listed<colorMaterial>),
        LANEGL_ENTRY(glGetLightfv, storeAnswer<getLight, GLfloat>),
        LANEGL_ENTRY(glGetLightiv, storeAnswer<getLight, GLint>),
        LANEGL_ENTRY(glGetMaterialfv, storeAnswer<getMaterial, GLfloat>),
        LANEGL_ENTRY(glGetMaterialiv, storeAnswer<getMaterial, GLint>),
        LANEGL_PARAMETER(glLightModelf, listed<setLightModel>, GLfloat),
        LANEGL_PARAMETER(glLightModeli, listed<setLightModel>, GLint),
        LANEGL_PARAMETER(glLightf, listed<setLight>, GLfloat, GLenum),
        LANEGL_PARAMETER(glLighti, listed<setLight>, GLint, GLenum),
        LANEGL_PARAMETER(glMaterialf, listedAsItIs<setMaterial>, GLfloat, GLenum),
        LANEGL_PARAMETER(glMateriali, listedAsItIs<setMaterial>, GLint, GLenum),
        LANEGL_ENTRY(glShadeModel, listed<shadeModel>),
    };
}

}  // namespace lanegl::legacy
