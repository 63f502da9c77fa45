// The extensions that desktop OpenGL lists. Their features are in extension_table.hpp.
#pragma once

#include "features/extension_table.hpp"

namespace lanegl::table {

inline constexpr ExtensionName desktopExtensions[] = {
    // Parts of OpenGL 3.3, which programs still look for by name.
    {"GL_ARB_blend_func_extended", inDesktop},
    {"GL_ARB_copy_buffer", inDesktop},
    {"GL_ARB_depth_buffer_float", inDesktop},
    {"GL_ARB_depth_clamp", inDesktop},
    {"GL_ARB_draw_buffers", inDesktop},
    {"GL_ARB_draw_elements_base_vertex", inDesktop},
    {"GL_ARB_draw_instanced", inDesktop},
    {"GL_ARB_explicit_attrib_location", inDesktop},
    {"GL_ARB_fragment_coord_conventions", inDesktop},
    {"GL_ARB_framebuffer_object", inDesktop},
    {"GL_ARB_framebuffer_sRGB", inDesktop},
    {"GL_ARB_half_float_pixel", inDesktop},
    {"GL_ARB_half_float_vertex", inDesktop},
    {"GL_ARB_instanced_arrays", inDesktop},
    {"GL_ARB_map_buffer_range", inDesktop},
    {"GL_ARB_occlusion_query2", inDesktop},
    {"GL_ARB_pixel_buffer_object", inDesktop},
    {"GL_ARB_provoking_vertex", inDesktop},
    {"GL_ARB_sampler_objects", inDesktop},
    {"GL_ARB_seamless_cube_map", inDesktop},
    {"GL_ARB_shader_bit_encoding", inDesktop},
    {"GL_ARB_sync", inDesktop},
    {"GL_ARB_texture_compression_rgtc", inDesktop},
    {"GL_ARB_texture_float", inDesktop},
    {"GL_ARB_texture_multisample", inDesktop},
    {"GL_ARB_texture_non_power_of_two", inDesktop},
    {"GL_ARB_texture_rectangle", inDesktop},
    {"GL_ARB_texture_rg", inDesktop},
    {"GL_ARB_texture_rgb10_a2ui", inDesktop},
    {"GL_ARB_texture_swizzle", inDesktop},
    {"GL_ARB_timer_query", inDesktop},
    {"GL_ARB_uniform_buffer_object", inDesktop},
    {"GL_ARB_vertex_array_bgra", inDesktop},
    {"GL_ARB_vertex_array_object", inDesktop},
    {"GL_ARB_vertex_buffer_object", inDesktop},
    {"GL_ARB_vertex_type_2_10_10_10_rev", inDesktop},
    {"GL_EXT_packed_depth_stencil", inDesktop},
    {"GL_EXT_packed_float", inDesktop},
    {"GL_EXT_texture_shared_exponent", inDesktop},
    {"GL_EXT_texture_snorm", inDesktop},
    {"GL_EXT_texture_sRGB", inDesktop},

    // Beyond it.
    {"GL_ARB_ES2_compatibility", inDesktop},
    {"GL_ARB_clip_control", inDesktop},
    {"GL_ARB_cull_distance", inDesktop},
    {"GL_ARB_draw_buffers_blend", inDesktop},
    {"GL_ARB_polygon_offset_clamp", inDesktop},
    {"GL_ARB_stencil_texturing", inDesktop},
    {"GL_ARB_texture_compression_bptc", inDesktop},
    {"GL_ARB_texture_filter_anisotropic", inDesktop},
    {"GL_ARB_texture_mirror_clamp_to_edge", inDesktop},
    {"GL_ARB_texture_storage", inDesktop},
    {"GL_EXT_texture_compression_s3tc", inDesktop},
    {"GL_EXT_texture_filter_anisotropic", inDesktop},
    {"GL_KHR_debug", inDesktop},
    {"GL_KHR_parallel_shader_compile", inDesktop},
};

}  // namespace lanegl::table
