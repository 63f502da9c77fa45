#include "legacy/refusals.hpp"

#include <algorithm>
#include <span>

#include "es/entry_point.hpp"
#include "kernels/desktop_gl.hpp"

namespace lanegl::legacy {
namespace {

struct NamedEnumerant {
    GLenum value;
    const char* name;
};

#define LANEGL_NAMED(enumerant) {enumerant, #enumerant}

constexpr NamedEnumerant absentCapabilities[] = {
    LANEGL_NAMED(GL_AUTO_NORMAL),
    LANEGL_NAMED(GL_COLOR_SUM),
    LANEGL_NAMED(GL_COLOR_TABLE),
    LANEGL_NAMED(GL_CONVOLUTION_1D),
    LANEGL_NAMED(GL_CONVOLUTION_2D),
    LANEGL_NAMED(GL_EDGE_FLAG_ARRAY),
    LANEGL_NAMED(GL_FOG_COORD_ARRAY),
    LANEGL_NAMED(GL_FRAGMENT_PROGRAM_ARB),
    LANEGL_NAMED(GL_HISTOGRAM),
    LANEGL_NAMED(GL_INDEX_ARRAY),
    LANEGL_NAMED(GL_INDEX_LOGIC_OP),
    LANEGL_NAMED(GL_LINE_STIPPLE),
    LANEGL_NAMED(GL_MAP1_COLOR_4),
    LANEGL_NAMED(GL_MAP1_INDEX),
    LANEGL_NAMED(GL_MAP1_NORMAL),
    LANEGL_NAMED(GL_MAP1_TEXTURE_COORD_1),
    LANEGL_NAMED(GL_MAP1_TEXTURE_COORD_2),
    LANEGL_NAMED(GL_MAP1_TEXTURE_COORD_3),
    LANEGL_NAMED(GL_MAP1_TEXTURE_COORD_4),
    LANEGL_NAMED(GL_MAP1_VERTEX_3),
    LANEGL_NAMED(GL_MAP1_VERTEX_4),
    LANEGL_NAMED(GL_MAP2_COLOR_4),
    LANEGL_NAMED(GL_MAP2_INDEX),
    LANEGL_NAMED(GL_MAP2_NORMAL),
    LANEGL_NAMED(GL_MAP2_TEXTURE_COORD_1),
    LANEGL_NAMED(GL_MAP2_TEXTURE_COORD_2),
    LANEGL_NAMED(GL_MAP2_TEXTURE_COORD_3),
    LANEGL_NAMED(GL_MAP2_TEXTURE_COORD_4),
    LANEGL_NAMED(GL_MAP2_VERTEX_3),
    LANEGL_NAMED(GL_MAP2_VERTEX_4),
    LANEGL_NAMED(GL_MINMAX),
    LANEGL_NAMED(GL_POINT_SMOOTH),
    LANEGL_NAMED(GL_POLYGON_STIPPLE),
    LANEGL_NAMED(GL_POST_COLOR_MATRIX_COLOR_TABLE),
    LANEGL_NAMED(GL_POST_CONVOLUTION_COLOR_TABLE),
    LANEGL_NAMED(GL_SECONDARY_COLOR_ARRAY),
    LANEGL_NAMED(GL_SEPARABLE_2D),
    LANEGL_NAMED(GL_TEXTURE_1D),
    LANEGL_NAMED(GL_TEXTURE_3D),
    LANEGL_NAMED(GL_TEXTURE_RECTANGLE),
    LANEGL_NAMED(GL_VERTEX_PROGRAM_ARB),
    LANEGL_NAMED(GL_VERTEX_PROGRAM_TWO_SIDE),
};

constexpr NamedEnumerant absentArguments[] = {
    LANEGL_NAMED(GL_ALPHA_SCALE),
    LANEGL_NAMED(GL_BITMAP),
    LANEGL_NAMED(GL_CLAMP_FRAGMENT_COLOR),
    LANEGL_NAMED(GL_CLAMP_VERTEX_COLOR),
    LANEGL_NAMED(GL_COLOR),
    LANEGL_NAMED(GL_COLOR_INDEX),
    LANEGL_NAMED(GL_COLOR_INDEXES),
    LANEGL_NAMED(GL_COMBINE),
    LANEGL_NAMED(GL_COMBINE_ALPHA),
    LANEGL_NAMED(GL_COMBINE_RGB),
    LANEGL_NAMED(GL_DEPTH_STENCIL),
    LANEGL_NAMED(GL_FOG_COORD),
    LANEGL_NAMED(GL_FOG_INDEX),
    LANEGL_NAMED(GL_GENERATE_MIPMAP),
    LANEGL_NAMED(GL_NORMAL_MAP),
    LANEGL_NAMED(GL_OPERAND0_ALPHA),
    LANEGL_NAMED(GL_OPERAND0_RGB),
    LANEGL_NAMED(GL_OPERAND1_ALPHA),
    LANEGL_NAMED(GL_OPERAND1_RGB),
    LANEGL_NAMED(GL_OPERAND2_ALPHA),
    LANEGL_NAMED(GL_OPERAND2_RGB),
    LANEGL_NAMED(GL_POINT_DISTANCE_ATTENUATION),
    LANEGL_NAMED(GL_POINT_SIZE_MAX),
    LANEGL_NAMED(GL_POINT_SIZE_MIN),
    LANEGL_NAMED(GL_POINT_SPRITE),
    LANEGL_NAMED(GL_REFLECTION_MAP),
    LANEGL_NAMED(GL_RGB_SCALE),
    LANEGL_NAMED(GL_SEPARATE_SPECULAR_COLOR),
    LANEGL_NAMED(GL_SPHERE_MAP),
    LANEGL_NAMED(GL_SRC0_ALPHA),
    LANEGL_NAMED(GL_SRC0_RGB),
    LANEGL_NAMED(GL_SRC1_ALPHA),
    LANEGL_NAMED(GL_SRC1_RGB),
    LANEGL_NAMED(GL_SRC2_ALPHA),
    LANEGL_NAMED(GL_SRC2_RGB),
    LANEGL_NAMED(GL_STENCIL_INDEX),
    LANEGL_NAMED(GL_TEXTURE_FILTER_CONTROL),
    LANEGL_NAMED(GL_TEXTURE_PRIORITY),
};

const char* nameIn(std::span<const NamedEnumerant> table, GLenum enumerant) {
    const auto found = std::ranges::find(table, enumerant, &NamedEnumerant::value);
    return found != table.end() ? found->name : nullptr;
}

}  // namespace

void refuse(const std::string& what, GLenum error) {
    es::sayOnce("the program used " + what + ", which this driver's fixed-function subset lacks");
    core::fail(error, "the fixed-function subset lacks ", what);
}

void refuseIfAbsent(GLenum enumerant) {
    if (const char* name = nameIn(absentCapabilities, enumerant)) refuse(name, GL_INVALID_ENUM);
    if (const char* name = nameIn(absentArguments, enumerant)) refuse(name, GL_INVALID_ENUM);
}

void refuseEnum(const char* argument, GLenum enumerant) {
    refuseIfAbsent(enumerant);
    core::failEnum(argument, enumerant);
}

bool isAbsentCapability(GLenum enumerant) { return nameIn(absentCapabilities, enumerant) != nullptr; }

}  // namespace lanegl::legacy
