// What one shader's #version and #extension directives give it.
#pragma once

#include <set>
#include <string_view>

#include "shader/common/language.hpp"

namespace lanegl::glsl::desktop {

namespace extension {
inline constexpr std::string_view bitEncoding = "GL_ARB_shader_bit_encoding", cullDistance = "GL_ARB_cull_distance",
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
};

}  // namespace lanegl::glsl::desktop
