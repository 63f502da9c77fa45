// What one shader's #version and #extension directives give it.
#pragma once

#include <set>
#include <string_view>

#include "shader/common/language.hpp"
#include "shader/common/token.hpp"

namespace lanegl::glsl::desktop {

namespace extension {
inline constexpr std::string_view arraysOfArrays = "GL_ARB_arrays_of_arrays",
                                  bitEncoding = "GL_ARB_shader_bit_encoding", cullDistance = "GL_ARB_cull_distance",
                                  drawBuffers = "GL_ARB_draw_buffers", drawInstanced = "GL_ARB_draw_instanced",
                                  explicitLocation = "GL_ARB_explicit_attrib_location",
                                  fragCoordConventions = "GL_ARB_fragment_coord_conventions",
                                  multisample = "GL_ARB_texture_multisample",
                                  packing = "GL_ARB_shading_language_packing", rectangle = "GL_ARB_texture_rectangle",
                                  textureArray = "GL_EXT_texture_array", textureLod = "GL_ARB_shader_texture_lod",
                                  uniformBlocks = "GL_ARB_uniform_buffer_object";
}  // namespace extension

// The first version that has something, and the extension that gives it to the others.
struct Since {
    static constexpr int never = 1000;

    int version = 110;
    std::string_view extension{};
};

struct Dialect {
    Language language;
    bool isCompatibility = false;  // the profile
    std::set<std::string_view> extensions;

    bool has(Since since) const { return language.version >= since.version || extensions.contains(since.extension); }

    void require(Since since, const Token& at) const {
        if (has(since)) return;
        if (since.extension.empty()) refuseAt(at, "this needs #version ", since.version);
        if (since.version == Since::never) refuseAt(at, "this needs #extension ", since.extension);
        refuseAt(at, "this needs #version ", since.version, " or #extension ", since.extension);
    }

    // Otherwise `layout` is a name like any other.
    bool hasLayouts() const {
        return has({140, extension::uniformBlocks}) || has({140, extension::explicitLocation}) ||
               has({140, extension::fragCoordConventions});
    }
};

}  // namespace lanegl::glsl::desktop
