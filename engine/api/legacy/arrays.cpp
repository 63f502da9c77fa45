// The arrays of the fixed attributes, and the draws that read them.
#include <cstring>

#include "gl/draw/calls.hpp"
#include "kernels/fetch/vertex_type.hpp"
#include "legacy/drawing.hpp"
#include "legacy/planning.hpp"
#include "legacy/rows.hpp"
#include "platform/virtual_memory.hpp"

namespace lanegl::legacy {
namespace {

// The names by which glGet knows an array.
struct ArrayNames {
    int attribute;
    GLenum array, size, type, stride, buffer, pointer;
};

constexpr ArrayNames arrayNames[] = {
    {positionAttribute, GL_VERTEX_ARRAY, GL_VERTEX_ARRAY_SIZE, GL_VERTEX_ARRAY_TYPE, GL_VERTEX_ARRAY_STRIDE,
     GL_VERTEX_ARRAY_BUFFER_BINDING, GL_VERTEX_ARRAY_POINTER},
    {normalAttribute, GL_NORMAL_ARRAY, GL_NONE, GL_NORMAL_ARRAY_TYPE, GL_NORMAL_ARRAY_STRIDE,
     GL_NORMAL_ARRAY_BUFFER_BINDING, GL_NORMAL_ARRAY_POINTER},
    {colorAttribute, GL_COLOR_ARRAY, GL_COLOR_ARRAY_SIZE, GL_COLOR_ARRAY_TYPE, GL_COLOR_ARRAY_STRIDE,
     GL_COLOR_ARRAY_BUFFER_BINDING, GL_COLOR_ARRAY_POINTER},
    {texCoordAttribute, GL_TEXTURE_COORD_ARRAY, GL_TEXTURE_COORD_ARRAY_SIZE, GL_TEXTURE_COORD_ARRAY_TYPE,
     GL_TEXTURE_COORD_ARRAY_STRIDE, GL_TEXTURE_COORD_ARRAY_BUFFER_BINDING, GL_TEXTURE_COORD_ARRAY_POINTER},
};

int attributeOf(const LegacyState& gl, const ArrayNames& names) {
    return names.attribute + (names.attribute == texCoordAttribute ? gl.clientUnit : 0);
}

bool hasDefaultArray(const LegacyState& gl) { return gl.vertices.array == &gl.vertices.defaultArray; }

VertexArrayObject& editArrays(LegacyState& gl) {
    requireNoOpenPrimitive(gl);
    if (!hasDefaultArray(gl)) refuse("the arrays of the fixed attributes in a vertex array object");
    gl.clientArrays.input.invalidate();
    return gl.clientArrays;
}

template <bool isOn>
void turnArray(LegacyState& gl, GLenum array) {
    setClientState(gl, array, isOn);
}

void clientActiveTexture(LegacyState& gl, GLenum unit) {
    if (unit - GL_TEXTURE0 >= maxFixedUnits) failEnum("texture", unit);
    gl.clientUnit = int(unit - GL_TEXTURE0);
}

void describe(LegacyState& gl, int attribute, const VertexFormat& format, GLsizei stride, GLintptr offset) {
    editArrays(gl).attributes[attribute] = makeAttributeArray(gl, gl.buffers.array, format, stride, offset);
}

void requireSize(GLint size, int least) {
    if (size < least || size > 4) fail(GL_INVALID_VALUE, "size is ", size, ", but must be ", least, " to 4");
}

GLenum requireCoordinateType(GLenum type) {
    return requireOneOf("type", type, GL_SHORT, GL_INT, GL_HALF_FLOAT, GL_FLOAT, GL_DOUBLE, GL_INT_2_10_10_10_REV,
                        GL_UNSIGNED_INT_2_10_10_10_REV);
}

void vertexPointer(LegacyState& gl, GLint size, GLenum type, GLsizei stride, GLintptr offset) {
    requireSize(size, 2);
    describe(gl, positionAttribute, {requireCoordinateType(type), size}, stride, offset);
}

void normalPointer(LegacyState& gl, GLenum type, GLsizei stride, GLintptr offset) {
    if (type != GL_BYTE) requireCoordinateType(type);
    const bool isPacked = isOneOf(type, GL_INT_2_10_10_10_REV, GL_UNSIGNED_INT_2_10_10_10_REV);
    describe(gl, normalAttribute, {type, isPacked ? 4 : 3, true}, stride, offset);
}

void colorPointer(LegacyState& gl, GLint size, GLenum type, GLsizei stride, GLintptr offset) {
    const bool isBgra = size == GL_BGRA;
    if (!isBgra) requireSize(size, 3);
    describe(gl, colorAttribute, {type, isBgra ? 4 : size, true, false, isBgra}, stride, offset);
}

void texCoordPointer(LegacyState& gl, GLint size, GLenum type, GLsizei stride, GLintptr offset) {
    describe(gl, texCoordAttribute + gl.clientUnit, {requireCoordinateType(type), size}, stride, offset);
}

void getPointerv(ContextState& context, GLenum name, void** pointer) {
    const LegacyState& gl = legacyOf(context);
    const ArrayNames* names = std::ranges::find(arrayNames, name, &ArrayNames::pointer);
    if (names == std::end(arrayNames)) return passToCore<"glGetPointervKHR">(name, pointer);
    storeIfAsked(pointer, gl.clientArrays.attributes[attributeOf(gl, *names)].offset);
}

// Draws.

bool needsTriangulating(GLenum mode) { return mode >= GL_QUADS && mode <= GL_POLYGON; }

enum class Route { Core, Fixed, Nowhere };

Route routeOf(LegacyState& gl, const char* call, GLenum mode, GLsizei count) {
    if (gl.compiler) refuse(std::string(call) + " in a display list");
    settle(gl);
    if (gl.program) {
        if (needsTriangulating(mode)) refuse("quads or polygons with a program in use", GL_INVALID_ENUM);
        requireCoreDraw(gl, call);
        return Route::Core;
    }
    if (hasBit(gl.vertices.array->enabled, 0)) refuse("generic attribute 0 with no program in use");
    if (mode > GL_TRIANGLE_STRIP_ADJACENCY) failEnum("mode", mode);
    requireNotNegative("count", count);
    return hasDefaultArray(gl) && hasBit(gl.clientArrays.enabled, positionAttribute) ? Route::Fixed : Route::Nowhere;
}

PrimitiveList triangulate(GLenum mode, GLint first, GLsizei count) {
    if (count > int(VertexBatch::maxVertices)) throw OverBudget();
    PrimitiveList triangles;
    triangles.append(mode, first, count);
    return triangles;
}

void drawArraysOf(LegacyState& gl, GLenum mode, GLint first, GLsizei count) {
    const Route route = routeOf(gl, "glDrawArrays", mode, count);
    if (route == Route::Core) return core::drawArrays(gl, mode, first, count);
    requireNotNegative("first", first);
    if (route == Route::Nowhere) return;
    if (needsTriangulating(mode)) return drawPrimitives(gl, gl.clientArrays, triangulate(mode, first, count));
    const PlannedDraws draws(gl, planDraw(gl, gl.clientArrays), gl.clientArrays);
    core::drawArrays(gl, mode, first, count);
}

// Those that lie beyond the buffer are left out, as in the core.
std::span<const std::byte> indexBytesAt(LegacyState& gl, GLintptr offset, size_t bytes) {
    if (!gl.vertices.array->indexBuffer) {
        if (!isMapped(offset, bytes)) fail(GL_INVALID_OPERATION, "the indices are not in the program's memory");
        return {reinterpret_cast<const std::byte*>(offset), bytes};
    }
    const BufferStorage& storage = *accessibleBuffer(gl, GL_ELEMENT_ARRAY_BUFFER).storage;
    const size_t start = std::min(size_t(offset), storage.size());
    return {gl.renderer().readable(storage) + start, std::min(bytes, storage.size() - start)};
}

void drawIndexedPolygons(LegacyState& gl, GLenum mode, GLsizei count, size_t indexBytes, GLintptr offset) {
    if (gl.vertices.restartsPrimitives || gl.vertices.restartsAtChosenIndex)
        refuse("primitive restart with quads or polygons");
    const std::span<const std::byte> given = indexBytesAt(gl, offset, count * indexBytes);
    PrimitiveList triangles = triangulate(mode, 0, GLsizei(given.size() / indexBytes));
    for (uint32_t& index : triangles.indices) {
        const std::byte* bytes = &given[std::exchange(index, 0) * indexBytes];
        std::memcpy(&index, bytes, indexBytes);
    }
    drawPrimitives(gl, gl.clientArrays, triangles);
}

void drawElementsOf(LegacyState& gl, GLenum mode, GLsizei count, GLenum type, GLintptr offset) {
    const Route route = routeOf(gl, "glDrawElements", mode, count);
    if (route == Route::Core) return core::drawElements(gl, mode, count, type, offset);
    requireOneOf("type", type, GL_UNSIGNED_BYTE, GL_UNSIGNED_SHORT, GL_UNSIGNED_INT);
    if (route == Route::Nowhere) return;
    if (needsTriangulating(mode)) return drawIndexedPolygons(gl, mode, count, findVertexType(type)->bytes, offset);
    const ScopedValue indices(gl.clientArrays.indexBuffer, gl.vertices.array->indexBuffer);
    const PlannedDraws draws(gl, planDraw(gl, gl.clientArrays), gl.clientArrays);
    core::drawElements(gl, mode, count, type, offset);
}

void drawRangeElementsOf(LegacyState& gl, GLenum mode, GLuint start, GLuint end, GLsizei count, GLenum type,
                         GLintptr offset) {
    if (end < start) fail(GL_INVALID_VALUE, "end is ", end, ", but must not be below start, ", start);
    drawElementsOf(gl, mode, count, type, offset);
}

}  // namespace

void setClientState(LegacyState& gl, GLenum array, bool isOn) {
    const ArrayNames* names = std::ranges::find(arrayNames, array, &ArrayNames::array);
    if (names == std::end(arrayNames)) {
        if (isOn || !isAbsentCapability(array)) refuseEnum("array", array);
        return;
    }
    if (!isOn && !hasDefaultArray(gl)) return;
    const uint32_t bit = 1u << attributeOf(gl, *names);
    uint32_t& enabled = editArrays(gl).enabled;
    enabled = isOn ? enabled | bit : enabled & ~bit;
}

OptionalValue arrayParameter(LegacyState& gl, GLenum name) {
    if (name == GL_CLIENT_ACTIVE_TEXTURE) return GL_TEXTURE0 + gl.clientUnit;
    for (const ArrayNames& names : arrayNames) {
        const int attribute = attributeOf(gl, names);
        const AttributeArray& array = gl.clientArrays.attributes[attribute];
        if (name == names.array) return hasDefaultArray(gl) && hasBit(gl.clientArrays.enabled, attribute);
        if (name == names.size && name != GL_NONE) return array.format.isBgra ? GL_BGRA : array.format.size;
        if (name == names.type) return array.format.type;
        if (name == names.stride) return array.stride;
        if (name == names.buffer)
            return array.buffer && array.buffer->isDeleted ? BufferHandle() : handleOf(array.buffer);
    }
    return {};
}

std::vector<EntryPoint> arrayEntryPoints() {
    return {
        LANEGL_ENTRY(glClientActiveTexture, clientActiveTexture),
        LANEGL_ENTRY(glColorPointer, colorPointer),
        LANEGL_ENTRY(glDisableClientState, turnArray<false>),
        LANEGL_ENTRY(glDrawArrays, drawArraysOf),
        LANEGL_ENTRY(glDrawElements, drawElementsOf),
        LANEGL_ENTRY(glDrawRangeElements, drawRangeElementsOf),
        LANEGL_ENTRY(glEnableClientState, turnArray<true>),
        LANEGL_ENTRY(glGetPointervKHR, getPointerv),
        LANEGL_ENTRY(glNormalPointer, normalPointer),
        LANEGL_ENTRY(glTexCoordPointer, texCoordPointer),
        LANEGL_ENTRY(glVertexPointer, vertexPointer),
    };
}

}  // namespace lanegl::legacy
