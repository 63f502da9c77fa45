// Whether one stage's outputs are what the next one takes.
#include <algorithm>
#include <set>

#include "shader/link/varyings.hpp"

namespace lanegl::glsl {
namespace {

// GLSL 1.20 section 4.3.6. In later versions the value is only undefined.
bool mustWriteVaryings(const Link& link) { return link.isDesktopBefore(130); }

// Each stage sizes gl_ClipDistance for itself, and may read what the one before has left undefined.
bool isDesktopBuiltIn(const Variable& variable, const Language& language) {
    return language.isDesktop && variable.name.starts_with("gl_");
}

bool agreeInInvariance(const Varying& varying, const Language& producer) {
    const bool isInvariant = varying.output.isInvariant || producer.isAllInvariant;
    if (isInvariant == varying.input.isInvariant) return true;
    return producer.isDesktop ? varying.output.isInvariant == varying.input.isInvariant : producer.version >= 300;
}

void checkMatch(const Link& link, const Varying& varying, const CompiledShader& producer) {
    const auto& [output, input] = varying;
    const std::string& name = output.name;
    requireSameType(output, input, "varying", {.structureNames = !producer.language.isDesktop});
    if (output.isFlat != input.isFlat) refuse("varying ", name, " is flat in only one shader");
    if (output.isScreenLinear != input.isScreenLinear) refuse("varying ", name, " is noperspective in only one shader");
    if (!agreeInInvariance(varying, producer.language)) refuse("varying ", name, " is invariant in only one shader");
    if (mustWriteVaryings(link) && input.isActive && !output.isMentioned)
        refuse("the ", producer.stageName(), " shader does not write varying ", name);
}

// Desktop drivers let a shader read a plain input that nothing feeds, and programs do.
void checkUnmatched(Link& link, const Variable& input, const CompiledShader& producer) {
    const std::string fault = concat("the ", producer.stageName(), " shader does not declare varying ", input.name);
    if (!link.isDesktop() || input.block) {
        if (input.isMentioned) refuse(fault);
    } else if (input.isActive) {
        if (mustWriteVaryings(link)) refuse(fault);
        link.warnings += concat("WARNING: ", fault, ", so it is zero\n");
    }
}

// Their members are then matched like any other varyings.
void checkBlocks(const CompiledShader& producer, const CompiledShader& consumer) {
    std::map<std::string_view, const InterfaceBlock*> outputs;
    for (const InterfaceBlock& block : producer.declarations.interfaceBlocks)
        if (block.storage == Storage::Output) outputs[block.name] = &block;
    for (const InterfaceBlock& input : consumer.declarations.interfaceBlocks) {
        if (input.storage != Storage::Input || !outputs.contains(input.name)) continue;
        const InterfaceBlock& output = *outputs.at(input.name);
        if (output.lengths != input.lengths)
            refuse("block ", input.name, " has array sizes that differ between two shaders");
        if (output.members != input.members)
            refuse("block ", input.name, " has members that differ between two shaders");
    }
}

// Empty if the shader has no use for the block. gl_CullDistance comes and goes with its extension, so it is left out.
std::optional<std::set<std::string_view>> perVertexMembers(const CompiledShader& shader, Storage storage) {
    const std::set<std::string_view> standard{"gl_Position", "gl_PointSize", clipDistanceName};
    const Declarations& declarations = shader.declarations;
    if (const auto& redeclared =
            storage == Storage::Input ? declarations.perVertexInputs : declarations.perVertexOutputs) {
        std::set<std::string_view> members(redeclared->begin(), redeclared->end());
        members.erase(cullDistanceName);
        return members;
    }
    const auto isUsedMember = [&](const Variable* each) { return each->isMentioned && standard.contains(each->name); };
    const bool isUsed = std::ranges::any_of(shader.variables(storage), isUsedMember) ||
                        (storage == Storage::Output && (shader.uses("gl_Position") || shader.uses("gl_PointSize")));
    return isUsed ? std::optional(standard) : std::nullopt;
}

// GLSL 4.10 section 7.1, which clarifies 1.50.
void checkPerVertex(const CompiledShader& vertex, const CompiledShader& geometry) {
    const auto outputs = perVertexMembers(vertex, Storage::Output), inputs = perVertexMembers(geometry, Storage::Input);
    if (outputs && inputs && outputs != inputs)
        refuse("gl_PerVertex has members that differ between the vertex and the geometry shader");
}

// GLSL ES 1.00 section 4.6.4.
void checkBuiltInInvariance(const CompiledShader& vertex, const CompiledShader& fragment) {
    for (const auto& [input, output] : {std::pair("gl_FragCoord", "gl_Position"), {"gl_PointCoord", "gl_PointSize"}}) {
        if (fragment.declarations.invariantBuiltIns.contains(input) &&
            !vertex.declarations.invariantBuiltIns.contains(output) && !vertex.language.isAllInvariant) {
            refuse(input, " can be invariant only if ", output, " is");
        }
    }
}

}  // namespace

int64_t wordsOf(const Variable& inputOrOutput) {
    return inputOrOutput.type.words() * (inputOrOutput.block ? elementCount(inputOrOutput.block->lengths) : 1);
}

int64_t Varying::words() const { return std::max(wordsOf(output), wordsOf(input)); }

std::vector<Varying> matchVaryings(Link& link, const CompiledShader& producer, const CompiledShader& consumer) {
    checkBlocks(producer, consumer);
    if (consumer.language.stage == Stage::Geometry) checkPerVertex(producer, consumer);

    std::map<std::string_view, const Variable*> unmatched;
    for (const Variable* input : consumer.variables(Storage::Input)) unmatched[input->name] = input;
    std::vector<Varying> used;
    for (const Variable* output : producer.variables(Storage::Output)) {
        const auto input = unmatched.extract(output->name);
        if (!input) continue;
        const Varying varying{*output, *input.mapped()};
        if (!isDesktopBuiltIn(*output, producer.language)) checkMatch(link, varying, producer);
        if (varying.input.isActive) used.push_back(varying);
    }
    for (const auto& [name, input] : unmatched)
        if (!isDesktopBuiltIn(*input, consumer.language)) checkUnmatched(link, *input, producer);
    if (!producer.language.isDesktop) checkBuiltInInvariance(producer, consumer);
    return used;
}

}  // namespace lanegl::glsl
