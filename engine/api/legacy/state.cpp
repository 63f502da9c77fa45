// Capabilities, hints and general queries.
#include "desktop/raster.hpp"
#include "gl/context/calls.hpp"
#include "legacy/rows.hpp"

namespace lanegl::legacy {
namespace {

bool* findSwitch(LegacyState& gl, GLenum capability) {
    FixedState& fixed = gl.fixed;
    if (capability - GL_LIGHT0 < maxLights) return &fixed.lighting.lights[capability - GL_LIGHT0].isOn;
    if (capability - GL_TEXTURE_GEN_S < 4)
        return &fixed.units[gl.activeFixedUnit()].generation[capability - GL_TEXTURE_GEN_S].isOn;
    switch (capability) {
        case GL_ALPHA_TEST: return &fixed.alphaTest.isOn;
        case GL_COLOR_MATERIAL: return &fixed.lighting.tracksColor;
        case GL_FOG: return &fixed.fog.isOn;
        case GL_LIGHTING: return &fixed.lighting.isOn;
        case GL_NORMALIZE: return &fixed.transform.normalizes;
        case GL_POINT_SPRITE: return &fixed.hasPointSprites;
        case GL_RESCALE_NORMAL: return &fixed.transform.rescalesNormals;
        case GL_TEXTURE_2D: return &fixed.units[gl.activeFixedUnit()].is2dOn;
        case GL_TEXTURE_CUBE_MAP: return &fixed.units[gl.activeFixedUnit()].isCubeOn;
        default: return nullptr;
    }
}

bool isArrayName(GLenum name) {
    return isOneOf(name, GL_VERTEX_ARRAY, GL_NORMAL_ARRAY, GL_COLOR_ARRAY, GL_TEXTURE_COORD_ARRAY);
}

template <bool isOn>
void turn(LegacyState& gl, GLenum capability) {
    // Programs count on drivers to take these here too.
    if (isArrayName(capability)) return setClientState(gl, capability, isOn);
    listed<setEnabled>(gl, capability, isOn);
}

GLenum* findHint(FixedState& fixed, GLenum target) {
    switch (target) {
        case GL_FOG_HINT: return &fixed.fogHint;
        case GL_PERSPECTIVE_CORRECTION_HINT: return &fixed.perspectiveHint;
        case GL_POINT_SMOOTH_HINT: return &fixed.pointSmoothHint;
        default: return nullptr;
    }
}

void setHint(LegacyState& gl, GLenum target, GLenum mode) {
    GLenum* own = findHint(gl.fixed, target);
    own ? void(*own = requireOneOf("mode", mode, GL_DONT_CARE, GL_FASTEST, GL_NICEST)) : hint(gl, target, mode);
}

OptionalValue generalParameter(LegacyState& gl, GLenum name) {
    if (const bool* flag = findSwitch(gl, name)) return *flag;
    if (const GLenum* mode = findHint(gl.fixed, name)) return *mode;
    if (isAbsentCapability(name)) return false;
    const AttributeValues& current = gl.fixed.current;
    switch (name) {
        case GL_ATTRIB_STACK_DEPTH: return gl.attributeStack.size();
        case GL_CURRENT_COLOR: return colorValue(current[colorAttribute]);
        case GL_CURRENT_NORMAL: return Value(Value::Kind::Fraction, std::span(current[normalAttribute]).first(3), true);
        case GL_CURRENT_TEXTURE_COORDS: return Value::listOf(current[texCoordAttribute + gl.activeFixedUnit()]);
        case GL_INDEX_MODE: return false;
        case GL_MAX_ATTRIB_STACK_DEPTH: return maxAttributeDepth;
        case GL_RGBA_MODE: return true;
        default: return {};
    }
}

Value getAnyParameter(ContextState& gl, GLenum name) {
    for (const auto part : {generalParameter, transformParameter, lightingParameter, fragmentParameter, arrayParameter,
                            listParameter, rasterPositionParameter})
        if (OptionalValue answer = part(legacyOf(gl), name)) return std::move(*answer);
    refuseIfAbsent(name);
    return desktop::getParameter(gl, name);
}

// The batch may have an error still to report.
GLenum getErrorAfterBatch(Call call, ContextState& context) {
    LegacyState& gl = legacyOf(context);
    if (!gl.batch.isEmpty() && !gl.batch.openMode) call.run([&](ContextState&) { drawBatch(gl); });
    return core::getError(gl);
}

}  // namespace

void setEnabled(LegacyState& gl, GLenum capability, bool isOn) {
    if (bool* flag = findSwitch(gl, capability)) {
        *flag = isOn;
        if (capability == GL_COLOR_MATERIAL) gl.fixed.lighting.track(gl.fixed.current[colorAttribute]);
    } else if (isAbsentCapability(capability)) {
        if (isOn) refuseEnum("cap", capability);
    } else {
        isOn ? desktop::enable(gl, capability) : desktop::disable(gl, capability);
    }
}

bool isCapabilityOn(ContextState& gl, GLenum capability) {
    if (const bool* flag = findSwitch(legacyOf(gl), capability)) return *flag;
    if (isArrayName(capability)) return arrayParameter(legacyOf(gl), capability)->as<bool>();
    return !isAbsentCapability(capability) && desktop::isEnabled(gl, capability);
}

std::vector<EntryPoint> stateEntryPoints() {
    return {
        LANEGL_ENTRY(glDisable, turn<false>),
        LANEGL_ENTRY(glEnable, turn<true>),
        LANEGL_ENTRY(glGetBooleanv, getState<getAnyParameter, GLboolean>),
        LANEGL_ENTRY(glGetDoublev, getState<getAnyParameter, GLdouble>),
        LANEGL_ENTRY(glGetError, getErrorAfterBatch),
        LANEGL_ENTRY(glGetFloatv, getState<getAnyParameter, GLfloat>),
        LANEGL_ENTRY(glGetInteger64v, getState<getAnyParameter, GLint64>),
        LANEGL_ENTRY(glGetIntegerv, getState<getAnyParameter, GLint>),
        LANEGL_ENTRY(glHint, listed<setHint>),
        LANEGL_ENTRY(glIsEnabled, isCapabilityOn),
    };
}

}  // namespace lanegl::legacy
