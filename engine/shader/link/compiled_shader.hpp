#pragma once

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "shader/common/spirv_module.hpp"
#include "shader/link/usage.hpp"
#include "shader/parse/declarations.hpp"
#include "shader/shader_rules.hpp"

namespace lanegl {

struct CompiledShader {
    glsl::Language language;
    glsl::Declarations declarations;
    std::string translatedSource;

    // A fault that only linking may report, such as a missing main. If there is one, nothing below is set.
    std::string linkError;

    std::vector<uint32_t> spirv;
    std::optional<spirv::Module> module;
    glsl::Usage usage;
    std::map<std::string_view, spirv::Id> activeBuiltIns;  // by their names in GLSL

    bool uses(std::string_view builtIn) const { return activeBuiltIns.contains(builtIn); }
    std::string_view stageName() const { return nameOf(language.stage); }

    std::vector<const glsl::Variable*> variables(glsl::Storage storage) const {
        std::vector<const glsl::Variable*> found;
        for (const glsl::Variable& variable : declarations.variables) {
            if (variable.storage == storage) found.push_back(&variable);
        }
        return found;
    }
};

// The way into shader/desktop/, which only the driver's build has. Both functions need a large stack, and throw a
// CompileError for bad source.
struct DesktopFrontEnd {
    // Checks one shader object, and translates it as if it were its stage's only one. Null if the source is GLSL ES.
    std::shared_ptr<CompiledShader> (*compile)(Stage stage, std::string_view source, const ShaderRules& rules,
                                               std::string& warnings);
    // Makes one shader of several of the same stage, all in desktop GLSL.
    std::shared_ptr<CompiledShader> (*combine)(std::span<const CompiledShader* const> parts);
};

}  // namespace lanegl
