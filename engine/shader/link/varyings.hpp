// The steps of linkVaryings.
#pragma once

#include "shader/link/link.hpp"

namespace lanegl::glsl {

// An input that its shader uses, and the output of the stage before that feeds it.
struct Varying {
    const Variable &output, &input;

    // Only a built-in array can be longer on one side.
    int64_t words() const;
};

// Of one vertex, with every element of its block.
int64_t wordsOf(const Variable& inputOrOutput);

// Refuses two stages that do not agree. The result is in the order of the outputs.
std::vector<Varying> matchVaryings(Link& link, const CompiledShader& producer, const CompiledShader& consumer);

// The rows that the last stage writes. An output that is not among the varyings gets its own when it is first needed.
class OutputRows {
public:
    // Once the varyings have theirs.
    OutputRows(Link& link, const CompiledShader& shader) : shader(shader), link(link) {}

    int firstOf(const Variable& output) { return firstOf(output.id, wordsOf(output), output.name); }
    // Of gl_Layer or gl_PrimitiveID. Empty if the shader does not write it.
    std::optional<int> ofGeometryBuiltIn(std::string_view name);
    int ofPointSize() const;

    const CompiledShader& shader;

private:
    int firstOf(spirv::Id output, int64_t words, std::string_view name);

    Link& link;
};

void linkFeedback(Link& link, OutputRows& rows);

}  // namespace lanegl::glsl
