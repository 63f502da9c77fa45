#include "shader/glslang/glslang.hpp"

#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>

#include "features/extension_table.hpp"
#include "platform/float_mode.hpp"
#include "shader/common/compile_error.hpp"

namespace lanegl::glsl {
namespace {

TBuiltInResource resourcesFor(const Language& language) {
    TBuiltInResource resources = *GetDefaultResources();
    resources.maxVertexAttribs = maxVertexAttribs;
    resources.maxVertexUniformVectors = resources.maxFragmentUniformVectors = maxUniformVectors;
    resources.maxVaryingVectors = maxVaryingVectors;
    resources.maxVertexOutputVectors = maxVaryingVectors + 1;  // with gl_Position
    resources.maxFragmentInputVectors = maxVaryingVectors;
    resources.maxVertexTextureImageUnits = resources.maxTextureImageUnits = maxStageTextureUnits;
    resources.maxCombinedTextureImageUnits = maxTextureUnits;
    resources.maxDrawBuffers = language.version == 100 ? language.fragDataLength() : maxDrawBuffers;
    resources.minProgramTexelOffset = minTexelOffset;
    resources.maxProgramTexelOffset = maxTexelOffset;
    return resources;
}

}  // namespace

std::string glslangPreamble(const Language& language, bool tightensBlocks) {
    std::string text = language.version == 100 ? "#version 100\n"
                       : tightensBlocks        ? "#version 310 es\n"
                                               : "#version 300 es\n";
    // The parser has already refused the initializers that the language forbids.
    text += "#extension GL_EXT_shader_non_constant_global_initializers : enable\n";
    for (const Extension& extension : table::extensions) {
        if (extension.glsl.isKnownToGlslang && language.enabled.has(extension.feature))
            text += concat("#extension ", extension.glsl.name, " : enable\n");
    }
    if (tightensBlocks) text += "#extension GL_EXT_scalar_block_layout : enable\n";
    if (tightensBlocks && language.stage == Stage::Vertex) {
        // GLSL ES 3.10 has these in a block, and the linker places whole variables.
        for (const auto& [type, name] : {std::pair("vec4", "gl_Position"), {"float", "gl_PointSize"}})
            text += concat("#define ", name, " ", standInPrefix, name, "\nout highp ", type, " ", name, ";\n");
    }
    if (language.version >= 300) {
        text += concat("#define ", sharedLayoutSpelling, tightensBlocks ? " std430\n" : " std140\n");
        text += concat("layout(", language.isRestricted ? "std140" : sharedLayoutSpelling, ") uniform;\n");
    }
    for (const BuiltInUniform& uniform : builtInUniforms) {
        if (language.enabled.has(uniform.extension))
            text += concat("uniform highp ", uniform.type, " ", uniform.spelling, ";\n");
    }
    return text;
}

GlslangResult runGlslang(const std::string& text, const Language& language) {
    using enum GlslangResult::Outcome;
    startGlslang();
    const FloatMode mode;  // for constant folding

    glslang::TShader shader(language.stage == Stage::Vertex ? EShLangVertex : EShLangFragment);
    const char* const source = text.c_str();
    shader.setStrings(&source, 1);
    const TBuiltInResource resources = resourcesFor(language);
    // With no environment and no SPIR-V flag, glslang keeps to the rules of OpenGL ES, yet can still write SPIR-V.
    constexpr EShMessages messages = EShMsgSuppressWarnings;
    if (!shader.parse(&resources, 100, EEsProfile, false, false, messages)) return {BadSource, shader.getInfoLog()};

    glslang::TProgram program;
    program.addShader(&shader);
    if (!program.link(messages)) {
        const std::string log = program.getInfoLog();
        // glslang looks for recursion only when it links, but the language makes it a fault of the source.
        return {log.find("Recursion") == std::string::npos ? BadLink : BadSource, log};
    }

    return {Translated, "", writeSpirv(*program.getIntermediate(shader.getStage()))};
}

void startGlslang() {
    // Never finalized: the symbol tables serve every later shader, on any thread.
    [[maybe_unused]] static const bool isInitialized = glslang::InitializeProcess();
}

std::vector<uint32_t> writeSpirv(const glslang::TIntermediate& tree) {
    glslang::SpvOptions options;
    options.disableOptimizer = true;
    spv::SpvBuildLogger logger;
    std::vector<uint32_t> spirv;
    glslang::GlslangToSpv(tree, spirv, &logger, &options);
    constexpr size_t versionWord = 1;
    spirv[versionWord] = 0x10000;  // 1.0; glslang leaves it 0 when it has no target
    return spirv;
}

}  // namespace lanegl::glsl
