#pragma once

#include <cstdint>

#include "gl/context/handles.hpp"
#include "pipeline/record/commands.hpp"

namespace lanegl::core {

struct ProgramBinary;

// What a draw has validated of its context, kept until that changes. Its vertex input is kept with the vertex array.
class DrawPacket {
public:
    // After a change to the program in use, fixed-function state, or the extensions, and when a timer begins.
    void invalidate() { objectRevision = 0; }
    // After a change to which texture or sampler a sampler uniform leads to.
    void invalidateTextures() { hasTextures = false; }
    // Changes to images, framebuffers, samplers and links reach it through ShareGroup::objectRevision.

    // Refuses state that cannot draw. False if there is no program, and the dialect lets that pass.
    bool validate(ContextState& gl);

    const RenderTarget* target = nullptr;  // of the first view
    int views = 1;
    ProgramBinary* binary = nullptr;
    uint64_t stateSerial = 0;
    TextureTable textures;

    // Room for what one draw hands to the renderer.
    std::array<BufferOffset, maxDesktopUniformBlocks> uniformBlocks;
    std::array<VertexStream, maxVertexAttribs> streams;

private:
    bool validateState(ContextState& gl);
    void validateTextures(ContextState& gl);

    uint64_t objectRevision = 0;
    bool hasTextures = false;
};

}  // namespace lanegl::core
