// glBegin, glEnd, and the calls that give a vertex its attributes.
#include "legacy/rows.hpp"

namespace lanegl::legacy {
namespace {

template <auto compile, auto execute, class... Arguments>
void issue(LegacyState& gl, Arguments... arguments) {
    if (gl.compiler) (*gl.compiler.*compile)(arguments...);
    if (!gl.compiler || gl.compiler->alsoExecutes()) execute(gl, arguments...);
}

void begin(LegacyState& gl, GLenum mode) { issue<&ListCompiler::begin, beginPrimitive>(gl, mode); }

void end(LegacyState& gl) { issue<&ListCompiler::end, endPrimitive>(gl); }

void vertex(LegacyState& gl, const Vec4& position) { issue<&ListCompiler::addVertex, emitVertex>(gl, position); }

template <int attribute>
void set(LegacyState& gl, const Vec4& value) {
    issue<&ListCompiler::setAttribute, setCurrent>(gl, attribute, value);
}

void multiTexCoord(LegacyState& gl, GLenum unit, const Vec4& value) {
    if (unit - GL_TEXTURE0 >= maxFixedUnits) failEnum("target", unit);
    issue<&ListCompiler::setAttribute, setCurrent>(gl, texCoordAttribute + int(unit - GL_TEXTURE0), value);
}

}  // namespace

#define LANEGL_COLORS(count)                                                         \
    LANEGL_FAMILY(glColor, count, set<colorAttribute>, Normalized),                  \
        LANEGL_FORMS(glColor, count, b, GLbyte, set<colorAttribute>, Normalized),    \
        LANEGL_FORMS(glColor, count, ub, GLubyte, set<colorAttribute>, Normalized),  \
        LANEGL_FORMS(glColor, count, us, GLushort, set<colorAttribute>, Normalized), \
        LANEGL_FORMS(glColor, count, ui, GLuint, set<colorAttribute>, Normalized)

std::vector<EntryPoint> vertexEntryPoints() {
    using enum Integers;
    return {
        LANEGL_ENTRY(glBegin, begin),
        LANEGL_ENTRY(glEnd, end),
        LANEGL_COLORS(3),
        LANEGL_COLORS(4),
        LANEGL_FAMILY(glMultiTexCoord, 1, multiTexCoord, Plain, GLenum),
        LANEGL_FAMILY(glMultiTexCoord, 2, multiTexCoord, Plain, GLenum),
        LANEGL_FAMILY(glMultiTexCoord, 3, multiTexCoord, Plain, GLenum),
        LANEGL_FAMILY(glMultiTexCoord, 4, multiTexCoord, Plain, GLenum),
        LANEGL_FAMILY(glNormal, 3, set<normalAttribute>, Normalized),
        LANEGL_FORMS(glNormal, 3, b, GLbyte, set<normalAttribute>, Normalized),
        LANEGL_FAMILY(glTexCoord, 1, set<texCoordAttribute>, Plain),
        LANEGL_FAMILY(glTexCoord, 2, set<texCoordAttribute>, Plain),
        LANEGL_FAMILY(glTexCoord, 3, set<texCoordAttribute>, Plain),
        LANEGL_FAMILY(glTexCoord, 4, set<texCoordAttribute>, Plain),
        LANEGL_FAMILY(glVertex, 2, vertex, Plain),
        LANEGL_FAMILY(glVertex, 3, vertex, Plain),
        LANEGL_FAMILY(glVertex, 4, vertex, Plain),
    };
}

}  // namespace lanegl::legacy
