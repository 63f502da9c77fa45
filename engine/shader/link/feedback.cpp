// The outputs of the last stage that transform feedback captures.
#include <algorithm>
#include <charconv>

#include "shader/invocation.hpp"
#include "shader/link/varyings.hpp"

namespace lanegl::glsl {
namespace {

struct BlockElement {
    std::string name;
    int index = 0;  // in flattened order
};

// The only element that can hold what is called `name`: that of its first subscripts.
BlockElement elementFor(const InterfaceBlock& block, std::string_view name) {
    BlockElement element{block.name};
    for (const int length : block.lengths) {
        int subscript = 0;
        if (element.name.size() < name.size())
            std::from_chars(name.data() + element.name.size() + 1, name.data() + name.size(), subscript);
        subscript = std::clamp(subscript, 0, length - 1);
        element = {concat(element.name, "[", subscript, "]"), element.index * length + subscript};
    }
    return element;
}

// The API knows a block by its own name, and the members of one without an instance name by theirs alone.
std::string apiName(const Variable& output, const BlockElement& element) {
    if (!output.block) return output.name;
    const std::string member = output.name.substr(output.block->name.size() + 1);
    return output.block->instanceName.empty() ? member : element.name + "." + member;
}

// Whether the name is that of `whole`, or of a part of it.
bool isWithin(std::string_view name, std::string_view whole) {
    return name.starts_with(whole) &&
           (name.size() == whole.size() || name[whole.size()] == '.' || name[whole.size()] == '[');
}

std::optional<FeedbackVarying> findPart(const std::string& name, const std::string& whole, const Type& wholeType,
                                        int row) {
    std::optional<FeedbackVarying> found;
    forEachLeaf(whole, wholeType, [&](const std::string& leaf, const Type& type) {
        const GLenum glType = type.basic->glType;
        if (leaf == name) found = {name, glType, type.elements(), row, int(type.words())};
        const int words = int(type.element().words());
        for (int i = 0; i < type.elements(); ++i, row += words) {
            if (type.isArray() && concat(leaf, "[", i, "]") == name) found = {name, glType, 1, row, words};
        }
    });
    return found;
}

std::optional<FeedbackVarying> findOutput(OutputRows& rows, const std::string& name) {
    if (name == "gl_Position") return FeedbackVarying{name, GL_FLOAT_VEC4, 1, positionRow, 4};
    if (name == "gl_PointSize") return FeedbackVarying{name, GL_FLOAT, 1, rows.ofPointSize(), 1};
    if (name == "gl_Layer" || name == "gl_PrimitiveID") {
        const std::optional<int> row = rows.ofGeometryBuiltIn(name);
        return row ? std::optional(FeedbackVarying{name, GL_INT, 1, *row, 1}) : std::nullopt;
    }
    for (const Variable* output : rows.shader.variables(Storage::Output)) {
        const BlockElement element = output->block ? elementFor(*output->block, name) : BlockElement();
        if (const std::string whole = apiName(*output, element); isWithin(name, whole)) {
            const int row = rows.firstOf(*output);
            return findPart(name, whole, output->type, row + element.index * int(output->type.words()));
        }
    }
    return {};
}

bool overlap(const FeedbackVarying& a, const FeedbackVarying& b) {
    return a.firstRow < b.firstRow + b.components && b.firstRow < a.firstRow + a.components;
}

}  // namespace

void linkFeedback(Link& link, OutputRows& rows) {
    ProgramInterface& interface = link.program.interface;
    if (!interface.feedbackInterleaved && std::ssize(link.options.feedbackVaryings) > maxFeedbackBuffers) {
        refuse("transform feedback can capture at most ", maxFeedbackBuffers, " separate varyings");
    }
    int components = 0;
    for (const std::string& name : link.options.feedbackVaryings) {
        std::optional<FeedbackVarying> varying = findOutput(rows, name);
        if (!varying)
            refuse("the ", rows.shader.stageName(), " shader has no output ", name,
                   " for transform feedback to capture");
        for (const FeedbackVarying& other : interface.feedbackVaryings)
            if (overlap(*varying, other)) refuse("transform feedback captures ", name, " more than once");
        components = varying->components + (interface.feedbackInterleaved ? components : 0);
        if (components > maxFeedbackComponents) {
            refuse("with ", name, ", transform feedback has over ", maxFeedbackComponents, " components in one buffer");
        }
        interface.feedbackVaryings.push_back(std::move(*varying));
    }
}

}  // namespace lanegl::glsl
