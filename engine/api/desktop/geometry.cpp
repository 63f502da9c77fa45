// The limits of the geometry stage, and the provoking vertex.
#include "desktop/parts.hpp"
#include "gl/context/calls.hpp"
#include "gl/draw/calls.hpp"

namespace lanegl::desktop {

OptionalValue geometryParameter(ContextState& gl, GLenum name) {
    switch (name) {
        case GL_MAX_GEOMETRY_INPUT_COMPONENTS: return maxGeometryInputComponents;
        case GL_MAX_VARYING_COMPONENTS:
        case GL_MAX_GEOMETRY_OUTPUT_COMPONENTS:
        case GL_MAX_FRAGMENT_INPUT_COMPONENTS: return 4 * maxDesktopVaryingVectors;
        case GL_MAX_VARYING_VECTORS: return maxDesktopVaryingVectors;
        case GL_MAX_GEOMETRY_OUTPUT_VERTICES: return maxGeometryOutputVertices;
        case GL_MAX_GEOMETRY_TOTAL_OUTPUT_COMPONENTS: return maxGeometryTotalOutputComponents;
        case GL_MAX_GEOMETRY_TEXTURE_IMAGE_UNITS: return maxStageTextureUnits;
        case GL_MAX_GEOMETRY_UNIFORM_BLOCKS: return maxStageUniformBlocks;
        case GL_MAX_GEOMETRY_UNIFORM_COMPONENTS: return 4 * maxUniformVectors;
        case GL_MAX_COMBINED_GEOMETRY_UNIFORM_COMPONENTS:
            return core::getParameter(gl, GL_MAX_COMBINED_VERTEX_UNIFORM_COMPONENTS);
        case GL_MAX_COMBINED_UNIFORM_BLOCKS: return maxDesktopUniformBlocks;
        case GL_QUADS_FOLLOW_PROVOKING_VERTEX_CONVENTION:  // the core profile lost it in 3.3
            return gl.has(Feature::Legacy) ? OptionalValue(false) : std::nullopt;
        default: return {};
    }
}

std::vector<EntryPoint> geometryEntryPoints() { return {LANEGL_ENTRY(glProvokingVertex, core::provokingVertex)}; }

}  // namespace lanegl::desktop
