// The default uniform block.
#include <algorithm>
#include <bit>
#include <map>

#include "shader/common/size_limits.hpp"
#include "shader/link/link.hpp"

namespace lanegl::glsl {
namespace {

// Returns how many samplers it uses.
int64_t checkLimits(const CompiledShader& shader) {
    Packer packer;
    int64_t samplers = 0, words = 0;
    const auto tooMany = [&] {
        refuse("the ", shader.stageName(), " shader's uniforms do not fit in its limit of ", maxUniformVectors,
               " vectors");
    };
    for (const Variable* uniform : shader.variables(Storage::Uniform)) {
        if (!uniform->isActive) continue;
        words += uniform->type.words();
        if (words > 4 * maxUniformVectors + maxStageTextureUnits) tooMany();
        forEachLeaf("", uniform->type, [&](const std::string&, const Type& type) {
            type.basic->isSampler() ? void(samplers += type.elements()) : packer.add(type);
        });
    }
    if (samplers > maxStageTextureUnits) {
        refuse("the ", shader.stageName(), " shader uses ", samplers, " samplers, over its limit of ",
               maxStageTextureUnits);
    }
    if (shader.language.isDesktop ? words - samplers > 4 * maxUniformVectors : !packer.fits(maxUniformVectors))
        tooMany();
    return samplers;
}

// Default uniforms and the members of blocks without an instance name share one name space across the shaders.
void checkNameClashes(const Link& link) {
    std::map<std::string_view, std::string_view> owners;  // the block's name, or empty for the default block
    const auto claim = [&](std::string_view name, std::string_view owner) {
        if (owners.emplace(name, owner).first->second != owner) refuse("uniform ", name, " is in two different blocks");
    };
    for (const CompiledShader* shader : link.shaders) {
        for (const Variable* uniform : shader->variables(Storage::Uniform)) claim(uniform->name, "");
        for (const Variable* block : shader->variables(Storage::Block)) {
            if (block->hasInstanceName) continue;
            for (const Member& member : block->type.structure->members) claim(member.name, block->name);
        }
    }
}

// Returns its first word, if any shader uses it.
std::optional<int> placeBuiltIn(Link& link, std::string_view name, int words) {
    int& end = link.program.interface.uniformWords;
    std::optional<int> word;
    for (const CompiledShader* shader : link.shaders) {
        if (shader->uses(name)) link.place(*shader, shader->activeBuiltIns.at(name), word.emplace(end));
    }
    if (word) end += words;
    return word;
}

void checkMatch(const Link& link, const SharedVariable& uniform) {
    const Variable& first = uniform.first();
    for (const auto& [shader, other] : uniform.others()) {
        // Many programs share a header between shaders of different default precision, and browsers let them.
        const bool isStrict = !link.isRestricted() && link.isEs(300);
        requireSameType(first, other, "uniform", {.precisions = isStrict || (first.isMentioned && other.isMentioned)});
    }
}

// Empty if no shader gives it one.
std::span<const uint32_t> initialValueOf(const SharedVariable& uniform) {
    std::span<const uint32_t> value;
    for (const auto& [shader, variable] : uniform.declarations) {
        if (variable.initialWords.empty()) continue;
        if (!value.empty() && !std::ranges::equal(value, variable.initialWords))
            refuse("uniform ", variable.name, " has initializers that differ between two shaders");
        value = variable.initialWords;
    }
    return value;
}

// Desktop OpenGL lists an array only as far as the last element in use, and programs size their data by that.
Type activePartOf(const SharedVariable& uniform) {
    Type type = uniform.first().type;
    uint32_t used = 0;
    for (const auto& [shader, variable] : uniform.declarations)
        if (variable.isActive) used |= shader.usage.elements.at(variable.id);
    if (type.isArray() && used != ~0U) type.length = std::min(type.length, int(std::bit_width(used)));
    return type;
}

void linkUniform(Link& link, const SharedVariable& uniform) {
    checkMatch(link, uniform);
    const std::span<const uint32_t> initialValue = initialValueOf(uniform);
    if (!uniform.isActive()) return;
    ProgramInterface& interface = link.program.interface;
    int word = interface.uniformWords;
    interface.uniformWords += int(uniform.first().type.words());
    uniform.place(link, word);
    if (!initialValue.empty()) {
        interface.initialUniforms.resize(word);
        interface.initialUniforms.insert(interface.initialUniforms.end(), initialValue.begin(), initialValue.end());
    }
    const Type listed = link.isDesktop() && initialValue.empty() ? activePartOf(uniform) : uniform.first().type;
    forEachLeaf(uniform.first().name, listed, [&](const std::string& name, const Type& type) {
        addUniform(link, name, type).word = word;
        word += int(type.words());
    });
}

}  // namespace

ActiveUniform& addUniform(Link& link, const std::string& name, const Type& type) {
    uniformNameLimit.check(link.uniformNameBytes += std::ssize(name));
    return link.program.interface.uniforms.emplace_back(ActiveUniform{
        .name = type.isArray() ? name + "[0]" : name,
        .type = type.basic->glType,
        .arraySize = type.elements(),
        .isArray = type.isArray(),
    });
}

void linkUniforms(Link& link) {
    int64_t samplers = 0;
    for (const CompiledShader* shader : link.shaders) samplers += checkLimits(*shader);
    if (samplers > maxTextureUnits) {
        refuse("the shaders use ", samplers, " samplers, over MAX_COMBINED_TEXTURE_IMAGE_UNITS (", maxTextureUnits,
               ")");
    }
    checkNameClashes(link);
    for (const SharedVariable& uniform : shareVariables(link, Storage::Uniform)) linkUniform(link, uniform);

    ProgramInterface& interface = link.program.interface;
    interface.depthRangeWord = placeBuiltIn(link, "gl_DepthRange", 3);
    if (interface.depthRangeWord) {
        int word = *interface.depthRangeWord;
        for (const char* name : {"gl_DepthRange.near", "gl_DepthRange.far", "gl_DepthRange.diff"})
            interface.uniforms.push_back({.name = name, .type = GL_FLOAT, .word = word++});
    }
    interface.drawIdWord = placeBuiltIn(link, "gl_DrawID", 1);
    interface.viewIdWord = placeBuiltIn(link, "gl_ViewID_OVR", 1);
    if (interface.originIsUpperLeft) interface.targetHeightWord = interface.uniformWords++;
}

}  // namespace lanegl::glsl
