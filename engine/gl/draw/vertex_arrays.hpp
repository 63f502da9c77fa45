#pragma once

#include <array>
#include <cstdint>
#include <memory>

#include "gl/buffers/buffers.hpp"
#include "gl/context/names.hpp"
#include "gl/draw/vertex_input.hpp"

namespace lanegl::core {

// What vertexAttribPointer and vertexAttribDivisor set, and what a draw would otherwise work out from it.
struct AttributeArray {
    std::shared_ptr<BufferObject> buffer;
    GLintptr offset = 0;  // or an address
    VertexFormat format;
    GLsizei stride = 0;  // as given
    GLuint divisor = 0;
    uint32_t step = 16, elementBytes = 16;
    GLenum base = GL_FLOAT;  // of the values that it gives the shader
    bool isInClientMemory = false;
    FetchKernel fetch{};
};

struct VertexArrayObject : Object {
    using Handle = VertexArrayHandle;

    uint32_t enabled = 0;  // a bit for each attribute
    std::shared_ptr<BufferObject> indexBuffer;
    std::array<AttributeArray, maxVertexAttribs> attributes;
    VertexInput input;  // invalidate it after a change to `enabled` or `attributes`
};

// What a disabled array gives every vertex.
struct GenericValue {
    std::array<uint32_t, 4> bits = {0, 0, 0, 0x3f800000};
    GLenum base = GL_FLOAT;
};

struct VertexState {
    NameTable<VertexArrayObject> arrays{"vertex array"};
    VertexArrayObject defaultArray;
    VertexArrayObject* array = &defaultArray;  // deleting an object unbinds it
    std::array<GenericValue, maxVertexAttribs> genericValues;
    uint64_t genericRevision = 0;
    bool restartsPrimitives = false;  // at the largest index
    bool restartsAtChosenIndex = false;
    GLuint restartIndex = 0;
    // A stretch that was found to be the program's while that pass was the latest.
    struct {
        Serial pass = 0;
        ByteRange range;
    } clientMemory;
};

// Refuses a format or stride that the context lacks. With no buffer, the offset is an address.
AttributeArray makeAttributeArray(const ContextState& gl, std::shared_ptr<BufferObject> buffer,
                                  const VertexFormat& format, GLsizei stride, GLintptr offset);

// INVALID_OPERATION under rule::noDefaultVertexArray.
void requireVertexArray(const ContextState& gl);

}  // namespace lanegl::core
