// glPushAttrib and glPopAttrib. Saving a group makes the command that restores it.
#include "gl/textures/texture.hpp"
#include "legacy/rows.hpp"

namespace lanegl::legacy {
namespace {

using Saved = std::vector<Command>;

template <class... Members>
void saveFixed(LegacyState& gl, Saved& saved, Members... members) {
    saved.emplace_back([members..., values = std::tuple(gl.fixed.*members...)](LegacyState& gl) {
        std::tie(gl.fixed.*members...) = values;
    });
}

template <class Part, class... Members>
void saveRender(LegacyState& gl, Saved& saved, Part RenderState::* part, Members... members) {
    saved.emplace_back([part, members..., values = std::tuple(gl.render.*part.*members...)](LegacyState& gl) {
        std::tie(gl.editRender().*part.*members...) = values;
    });
}

void saveCapabilities(LegacyState& gl, Saved& saved, std::initializer_list<GLenum> capabilities, int eachSpans = 1) {
    for (const GLenum first : capabilities)
        for (GLenum capability = first; capability < first + eachSpans; ++capability)
            saved.emplace_back([capability, isOn = isCapabilityOn(gl, capability)](LegacyState& gl) {
                setEnabled(gl, capability, isOn);
            });
}

void saveBlendSwitches(LegacyState& gl, Saved& saved) {
    saved.emplace_back([before = gl.render.blends](LegacyState& gl) {
        BlendStates& blends = gl.editRender().blends;
        for (BlendState& blend : blends.editAll()) blend.enabled = before[0].enabled;
        for (int i = 1; i < maxDrawBuffers; ++i)
            if (before[i].enabled != before[0].enabled) blends.editOne(i)[0].enabled = before[i].enabled;
    });
}

void saveUnitSwitches(LegacyState& gl, Saved& saved) {
    saved.emplace_back([before = gl.fixed.units](LegacyState& gl) {
        for (int i = 0; i < maxFixedUnits; ++i) {
            FixedUnit& unit = gl.fixed.units[i];
            unit.is2dOn = before[i].is2dOn;
            unit.isCubeOn = before[i].isCubeOn;
            for (int j = 0; j < 4; ++j) unit.generation[j].isOn = before[i].generation[j].isOn;
        }
    });
}

void saveEnables(LegacyState& gl, Saved& saved) {
    saveCapabilities(gl, saved,
                     {GL_ALPHA_TEST,
                      GL_COLOR_LOGIC_OP,
                      GL_COLOR_MATERIAL,
                      GL_CULL_FACE,
                      GL_DEPTH_CLAMP,
                      GL_DEPTH_TEST,
                      GL_DITHER,
                      GL_FOG,
                      GL_FRAMEBUFFER_SRGB,
                      GL_LIGHTING,
                      GL_LINE_SMOOTH,
                      GL_MULTISAMPLE,
                      GL_NORMALIZE,
                      GL_POINT_SPRITE,
                      GL_POLYGON_OFFSET_FILL,
                      GL_POLYGON_OFFSET_LINE,
                      GL_POLYGON_OFFSET_POINT,
                      GL_POLYGON_SMOOTH,
                      GL_PROGRAM_POINT_SIZE,
                      GL_RESCALE_NORMAL,
                      GL_SAMPLE_ALPHA_TO_COVERAGE,
                      GL_SAMPLE_ALPHA_TO_ONE,
                      GL_SAMPLE_COVERAGE,
                      GL_SCISSOR_TEST,
                      GL_STENCIL_TEST});
    saveCapabilities(gl, saved, {GL_LIGHT0}, maxLights);
    saveCapabilities(gl, saved, {GL_CLIP_PLANE0}, maxDistances);
    saveBlendSwitches(gl, saved);
    saveUnitSwitches(gl, saved);
}

void saveTextureParameters(Saved& saved, const std::shared_ptr<TextureObject>& texture) {
    constexpr auto parametersOf = [](TextureObject& of) {
        return std::tie(of.sampling, of.baseLevel, of.maxLevel, of.swizzle, of.depthMode);
    };
    const auto before = std::apply([](const auto&... each) { return std::tuple(each...); }, parametersOf(*texture));
    saved.emplace_back([texture, before, parametersOf](LegacyState& gl) {
        if (parametersOf(*texture) == before) return;
        parametersOf(*texture) = before;
        texture->changed();
        gl.noteObjectChange();
    });
}

// A binding of a texture that has been deleted since goes back to the default one.
void saveTextures(LegacyState& gl, Saved& saved) {
    saveFixed(gl, saved, &FixedState::units);
    for (const std::shared_ptr<TextureObject>& texture : gl.images.defaultTextures)
        saveTextureParameters(saved, texture);
    struct Binding {
        size_t unit;
        std::shared_ptr<TextureObject> texture;
    };
    std::vector<Binding> bindings;
    for (size_t unit = 0; unit < gl.images.units.size(); ++unit)
        for (const std::shared_ptr<TextureObject>& texture : gl.images.units[unit].textures) {
            if (texture->id.name == 0) continue;
            saveTextureParameters(saved, texture);
            bindings.push_back({unit, texture});
        }
    saved.emplace_back([bindings, active = gl.images.activeUnit](LegacyState& gl) {
        gl.packet.invalidateTextures();
        gl.images.activeUnit = active;
        for (TextureUnit& unit : gl.images.units) unit.textures = gl.images.defaultTextures;
        for (const auto& [unit, texture] : bindings)
            if (!texture->isDeleted) gl.images.units[unit].textures[texture->target->index()] = texture;
    });
}

void saveTransform(LegacyState& gl, Saved& saved) {
    saveFixed(gl, saved, &FixedState::transform);
    saveRender(gl, saved, &RenderState::raster, &RasterState::clipDistances, &RasterState::depthClamp,
               &RasterState::originIsUpperLeft, &RasterState::depthIsZeroToOne);
}

void saveLighting(LegacyState& gl, Saved& saved) {
    saveFixed(gl, saved, &FixedState::lighting);
    saveRender(gl, saved, &RenderState::raster, &RasterState::firstVertexProvokes);
}

void savePolygons(LegacyState& gl, Saved& saved) {
    using R = RasterState;
    saveRender(gl, saved, &RenderState::raster, &R::cull, &R::cullFace, &R::frontFace, &R::smoothsPolygons,
               &R::polygonMode, &R::offsetsFill, &R::offsetsLines, &R::offsetsPoints, &R::offsetFactor, &R::offsetUnits,
               &R::offsetClamp);
}

void saveCurrent(LegacyState& gl, Saved& saved) { saveFixed(gl, saved, &FixedState::current, &FixedState::raster); }

void saveFog(LegacyState& gl, Saved& saved) { saveFixed(gl, saved, &FixedState::fog); }

struct Group {
    GLbitfield bit;
    const char* name;
    void (*save)(LegacyState&, Saved&) = nullptr;
};

constexpr Group groups[] = {
    {GL_CURRENT_BIT, "GL_CURRENT_BIT", saveCurrent},
    {GL_ENABLE_BIT, "GL_ENABLE_BIT", saveEnables},
    {GL_FOG_BIT, "GL_FOG_BIT", saveFog},
    {GL_LIGHTING_BIT, "GL_LIGHTING_BIT", saveLighting},
    {GL_POLYGON_BIT, "GL_POLYGON_BIT", savePolygons},
    {GL_TEXTURE_BIT, "GL_TEXTURE_BIT", saveTextures},
    {GL_TRANSFORM_BIT, "GL_TRANSFORM_BIT", saveTransform},
    {GL_COLOR_BUFFER_BIT, "GL_COLOR_BUFFER_BIT"},
    {GL_DEPTH_BUFFER_BIT, "GL_DEPTH_BUFFER_BIT"},
    {GL_STENCIL_BUFFER_BIT, "GL_STENCIL_BUFFER_BIT"},
    {GL_ACCUM_BUFFER_BIT, "GL_ACCUM_BUFFER_BIT"},
    {GL_EVAL_BIT, "GL_EVAL_BIT"},
    {GL_HINT_BIT, "GL_HINT_BIT"},
    {GL_LINE_BIT, "GL_LINE_BIT"},
    {GL_LIST_BIT, "GL_LIST_BIT"},
    {GL_MULTISAMPLE_BIT, "GL_MULTISAMPLE_BIT"},
    {GL_PIXEL_MODE_BIT, "GL_PIXEL_MODE_BIT"},
    {GL_POINT_BIT, "GL_POINT_BIT"},
    {GL_POLYGON_STIPPLE_BIT, "GL_POLYGON_STIPPLE_BIT"},
    {GL_SCISSOR_BIT, "GL_SCISSOR_BIT"},
    {GL_VIEWPORT_BIT, "GL_VIEWPORT_BIT"},
};

void pushAttrib(LegacyState& gl, GLbitfield mask) {
    if (gl.attributeStack.size() == maxAttributeDepth)
        fail(GL_STACK_OVERFLOW, "the stack holds ", maxAttributeDepth, " entries already");
    Saved saved;
    for (const Group& group : groups) {
        if ((mask & group.bit) == 0) continue;
        if (!group.save) refuse(std::string("glPushAttrib with ") + group.name, GL_INVALID_VALUE);
        group.save(gl, saved);
    }
    gl.attributeStack.push_back(std::move(saved));
}

void popAttrib(LegacyState& gl) {
    if (gl.attributeStack.empty()) fail(GL_STACK_UNDERFLOW, "nothing has been pushed");
    for (const Command& restore : gl.attributeStack.back()) restore(gl);
    gl.attributeStack.pop_back();
    gl.fixed.lighting.track(gl.fixed.current[colorAttribute]);
}

}  // namespace

std::vector<EntryPoint> attributeStackEntryPoints() {
    return {LANEGL_ENTRY(glPopAttrib, listed<popAttrib>), LANEGL_ENTRY(glPushAttrib, listed<pushAttrib>)};
}

}  // namespace lanegl::legacy
