// The raster position: one vertex that goes through the pipeline on the host, since glGet can ask for the result.
#include <cmath>

#include "gl/draw/fixed_function.hpp"
#include "legacy/rows.hpp"

namespace lanegl::legacy {
namespace {

// OpenGL 2.1, section 2.14.1.
Vec4 lightOn(const Material& material, const Light& light, const Vec4& eye, const Vec4& normal, const Vec4& toViewer) {
    const Vec4 path = light.isLocal() ? pointOf(light.position) - eye : light.position, toLight = unitOf(path);
    float strength = 1;
    if (light.attenuates()) strength /= dot(light.attenuation, {1, dot(path, toLight), dot(path, path), 0});
    if (const float cosine = -dot(toLight, unitOf(light.spotDirection)); light.isSpot())
        strength *= cosine >= light.spotCosine ? std::pow(std::max(cosine, 0.0f), light.spotExponent) : 0;
    const float facing = dot(normal, toLight), mirroring = std::max(dot(normal, unitOf(toLight + toViewer)), 0.0f);
    const auto product = [&](Term term) { return light.colors[term] * material.colors[term]; };
    if (facing <= 0) return product(ambient) * strength;
    return (product(ambient) + product(diffuse) * facing +
            product(specular) * std::pow(mirroring, material.shininess)) *
           strength;
}

Vec4 litColor(const FixedState& fixed, const Vec4& eye) {
    const Lighting& lighting = fixed.lighting;
    const Material& material = lighting.materials[front];
    Vec4 normal = fixed.normalMatrix() * directionOf(fixed.current[normalAttribute]);
    if (fixed.transform.normalizes) normal = unitOf(normal);
    const Vec4 toViewer = lighting.isViewerLocal ? unitOf(eye) * -1 : identity[2];
    Vec4 color = material.colors[emission] + material.colors[ambient] * lighting.sceneAmbient;
    for (const Light& light : lighting.lights)
        if (light.isOn) color = color + lightOn(material, light, eye, normal, toViewer);
    color[3] = material.colors[diffuse][3];
    return color;
}

bool isInView(const LegacyState& gl, const Vec4& eye, const Vec4& clip) {
    const RasterState& raster = gl.render.raster;
    for (int i = 0; i < maxDistances; ++i)
        if (raster.clipDistances[i] && dot(gl.fixed.transform.clipPlanes[i], eye) < 0) return false;
    const auto [x, y, z, w] = clip;
    const bool hasDepthInView = raster.depthClamp || (z <= w && z >= (raster.depthIsZeroToOne ? 0 : -w));
    return w > 0 && std::abs(x) <= w && std::abs(y) <= w && hasDepthInView;
}

float windowDepth(const RasterState& raster, float fraction) {
    return raster.depthNear + clampToUnit(fraction) * (raster.depthFar - raster.depthNear);
}

Vec4 windowCoordinates(const RasterState& raster, const Vec4& clip) {
    const Vec4 device = clip * (1 / clip[3]);
    const auto along = [](float at, int start, int size) {
        const float half = float(size) / 2;
        return at * half + (float(start) + half);
    };
    return {along(device[0], raster.viewport.x, raster.viewport.width),
            along(raster.originIsUpperLeft ? -device[1] : device[1], raster.viewport.y, raster.viewport.height),
            windowDepth(raster, raster.depthIsZeroToOne ? device[2] : device[2] / 2 + 0.5f), clip[3]};
}

void setRasterPosition(LegacyState& gl, const Vec4& position) {
    if (gl.program) refuse("glRasterPos with a program in use");
    FixedState& fixed = gl.fixed;
    RasterPosition& raster = fixed.raster;
    const Vec4 eye = fixed.modelview.top() * position, clip = fixed.projection.top() * eye;
    raster.isValid = isInView(gl, eye, clip);
    if (!raster.isValid) return;
    raster.window = windowCoordinates(gl.render.raster, clip);
    raster.distance = std::sqrt(dot(directionOf(eye), eye));
    raster.attributes[colorAttribute] =
        clamped(fixed.lighting.isOn ? litColor(fixed, pointOf(eye)) : fixed.current[colorAttribute]);
    for (int unit = 0; unit < maxFixedUnits; ++unit)
        raster.attributes[texCoordAttribute + unit] =
            fixed.generationMatrix(unit) * position +
            fixed.passageMatrix(unit) * fixed.current[texCoordAttribute + unit];
}

void setWindowPosition(LegacyState& gl, const Vec4& at) {
    RasterPosition& raster = gl.fixed.raster;
    raster = {.window = {at[0], at[1], windowDepth(gl.render.raster, at[2]), 1}, .attributes = gl.fixed.current};
    raster.attributes[colorAttribute] = clamped(raster.attributes[colorAttribute]);
}

}  // namespace

OptionalValue rasterPositionParameter(LegacyState& gl, GLenum name) {
    const RasterPosition& raster = gl.fixed.raster;
    switch (name) {
        case GL_CURRENT_RASTER_COLOR: return colorValue(raster.attributes[colorAttribute]);
        case GL_CURRENT_RASTER_DISTANCE: return raster.distance;
        case GL_CURRENT_RASTER_POSITION: return Value::listOf(raster.window);
        case GL_CURRENT_RASTER_POSITION_VALID: return raster.isValid;
        case GL_CURRENT_RASTER_TEXTURE_COORDS:
            return Value::listOf(raster.attributes[texCoordAttribute + gl.activeFixedUnit()]);
        default: return {};
    }
}

std::vector<EntryPoint> rasterPositionEntryPoints() {
    using enum Integers;
    return {
        LANEGL_FAMILY(glRasterPos, 2, listed<setRasterPosition>, Plain),
        LANEGL_FAMILY(glRasterPos, 3, listed<setRasterPosition>, Plain),
        LANEGL_FAMILY(glRasterPos, 4, listed<setRasterPosition>, Plain),
        LANEGL_FAMILY(glWindowPos, 2, listed<setWindowPosition>, Plain),
        LANEGL_FAMILY(glWindowPos, 3, listed<setWindowPosition>, Plain),
    };
}

}  // namespace lanegl::legacy
