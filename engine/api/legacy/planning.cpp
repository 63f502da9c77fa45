#include "legacy/planning.hpp"

#include "gl/textures/texture.hpp"

namespace lanegl::legacy {
namespace {

// Every draw buffer gets the one colour.
uint8_t outputCount(const LegacyState& gl, const RenderTarget& target) {
    int count = maxDrawBuffers;
    while (count > 0 &&
           (!target.colors[count - 1].image || gl.render.blends[count - 1].colorMask == std::array<bool, 4>{}))
        --count;
    return uint8_t(std::max<int>(count, gl.render.raster.alphaToCoverage));
}

bool testsAlpha(const AlphaTest& test) { return test.isOn && test.function != GL_ALWAYS; }

// The test compares what a fixed-point buffer would hold.
float alphaSteps(const RenderTarget& target) {
    const Image* image = target.colors[0].image;
    if (!image || image->format.kind != ChannelKind::Unorm) return 0x1p24f;
    return float((1 << std::max<int>(image->format.color[3].bits, 8)) - 1);
}

GLenum environmentFormat(GLenum base, bool isShadow) {
    if (isOneOf(base, GL_ALPHA, GL_INTENSITY) || (base == GL_RED && isShadow)) return base;
    return isOneOf(base, GL_RGBA, GL_LUMINANCE_ALPHA) ? GL_RGBA : GL_RGB;
}

// A unit whose texture is incomplete is off.
void planSampling(LegacyState& gl, int unit, ProgramKey::UnitKey& key) {
    const FixedUnit& fixed = gl.fixed.units[unit];
    const TextureUnit& bindings = gl.images.units[unit];
    const TextureObject& texture =
        *bindings.textures[textureTarget(gl, fixed.isCubeOn ? GL_TEXTURE_CUBE_MAP : GL_TEXTURE_2D).index()];
    if (!texture.baseImage().hasTexels()) return;
    const TexelFormat& format = texture.baseImage().storage->format;
    const SamplerState& sampling = bindings.sampler ? bindings.sampler->state : texture.sampling;
    const bool isShadow = !format.isColor() && sampling.compareMode != GL_NONE;
    const GLenum samplerType = fixed.isCubeOn ? (isShadow ? GL_SAMPLER_CUBE_SHADOW : GL_SAMPLER_CUBE)
                                              : (isShadow ? GL_SAMPLER_2D_SHADOW : GL_SAMPLER_2D);
    if (textureForDraw(gl, unit, samplerType).images.empty()) return;
    key.samplerType = samplerType;
    key.environment = fixed.environment;
    key.baseFormat = environmentFormat(format.isColor() ? format.base : texture.depthMode, isShadow);
    key.projects = !fixed.isCubeOn;
}

// All but the coordinates of textures.
void planFragments(LegacyState& gl, const RenderTarget& target, DrawPlan& plan) {
    const FixedState& fixed = gl.fixed;
    ProgramKey& key = plan.key;
    key.outputs = outputCount(gl, target);
    if (testsAlpha(fixed.alphaTest)) {
        key.alphaFunction = fixed.alphaTest.function;
        plan.alphaSteps = alphaSteps(target);
    }
    key.hasColor = key.outputs > 0 || key.alphaFunction != GL_NONE;
    if (!key.hasColor) return;
    if (fixed.fog.isOn) key.fogMode = fixed.fog.mode;
    for (int unit = 0; unit < maxFixedUnits; ++unit)
        if (fixed.units[unit].is2dOn || fixed.units[unit].isCubeOn) planSampling(gl, unit, key.units[unit]);
}

void planCoordinates(const FixedState& fixed, const VertexArrayObject& arrays, int unit, ProgramKey::UnitKey& key) {
    const auto& generation = fixed.units[unit].generation;
    const int attribute = texCoordAttribute + unit;
    key.generates = std::ranges::any_of(generation, &TexGen::isOn);
    key.readsAttribute = hasBit(arrays.enabled, attribute) && !std::ranges::all_of(generation, &TexGen::isOn);
    const bool hasOwnQ =
        key.readsAttribute ? arrays.attributes[attribute].format.size == 4 : fixed.current[attribute][3] != 1;
    key.projects &= hasOwnQ || generation[3].isOn || !isAffine(fixed.textureMatrices[unit].top());
}

void planLighting(const FixedState& fixed, DrawPlan& plan) {
    const Lighting& lighting = fixed.lighting;
    ProgramKey& key = plan.key;
    key.isLit = true;
    key.normalizes = fixed.transform.normalizes;
    key.isViewerLocal = lighting.isViewerLocal;
    key.isTwoSided = lighting.isTwoSided;
    key.eyeHasW = key.positionHasW || !isAffine(fixed.modelview.top());
    // A constant colour is in the material already.
    key.colorVaries &= lighting.tracksColor;
    if (key.colorVaries) key.trackedTerms = {lighting.trackedTerms(front), lighting.trackedTerms(back)};
    for (const Light& light : lighting.lights) {
        if (!light.isOn) continue;
        const bool shines = directionOf(light.colors[specular]) != Vec4{};
        plan.lights[key.lightCount] = &light;
        key.lights[key.lightCount++] = {light.isLocal(), light.attenuates(), light.isSpot(), shines};
    }
    key.normalVaries &= key.lightCount > 0;
}

}  // namespace

bool needsColor(LegacyState& gl) { return outputCount(gl, drawTarget(gl)) > 0 || testsAlpha(gl.fixed.alphaTest); }

DrawPlan planDraw(LegacyState& gl, const VertexArrayObject& arrays) {
    const FixedState& fixed = gl.fixed;
    DrawPlan plan{fixed, fixed.projection.top() * fixed.modelview.top(), fixed.current};
    ProgramKey& key = plan.key;
    key.positionHasW = arrays.attributes[positionAttribute].format.size == 4;
    for (int i = 0; i < maxDistances; ++i) key.clipPlanes |= gl.render.raster.clipDistances[i] << i;
    planFragments(gl, drawTarget(gl), plan);
    if (!key.hasColor) return plan;

    for (int unit = 0; unit < maxFixedUnits; ++unit)
        if (key.units[unit].samplerType != GL_NONE) planCoordinates(fixed, arrays, unit, key.units[unit]);
    key.colorVaries = hasBit(arrays.enabled, colorAttribute);
    key.normalVaries = fixed.lighting.isOn && hasBit(arrays.enabled, normalAttribute);
    if (fixed.lighting.isOn) planLighting(fixed, plan);
    key.isFlat = fixed.lighting.shadeModel == GL_FLAT && (key.isLit || key.colorVaries);
    return plan;
}

DrawPlan planWindowDraw(LegacyState& gl) {
    const RenderTarget& target = drawTarget(gl);
    const Mat4 toClip = {
        {{2 / float(target.width), 0, 0, 0}, {0, 2 / float(target.height), 0, 0}, identity[2], {-1, -1, 0, 1}}};
    DrawPlan plan{gl.fixed, toClip, gl.fixed.raster.attributes};
    plan.key.isInWindow = true;
    planFragments(gl, target, plan);
    return plan;
}

}  // namespace lanegl::legacy
