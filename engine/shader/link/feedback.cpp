// The outputs of the last stage that transform feedback captures.
#include <charconv>

#include "shader/invocation.hpp"
#include "shader/link/varyings.hpp"

namespace lanegl::glsl {
namespace {

// The API knows a block by its own name, and the members of one without an instance name by theirs alone.
std::string apiName(const Variable& output, int blockElement) {
    const InterfaceBlock* block = output.block;
    if (!block) return output.name;
    const std::string member = output.name.substr(block->name.size() + 1);
    if (block->instanceName.empty()) return member;
    return block->length ? concat(block->name, "[", blockElement, "].", member) : output.name;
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
    // The name's first subscript is the only element of a block that it can be in.
    const size_t bracket = name.find('[');
    int subscript = 0;
    if (bracket != std::string::npos) std::from_chars(&name[bracket + 1], name.data() + name.size(), subscript);
    for (const Variable* output : rows.shader.variables(Storage::Output)) {
        const bool isElement = output->block && subscript >= 0 && subscript < output->block->length;
        const int element = isElement ? subscript : 0;
        if (const std::string whole = apiName(*output, element); isWithin(name, whole)) {
            const int row = rows.firstOf(*output);
            return findPart(name, whole, output->type, row + element * int(output->type.words()));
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
