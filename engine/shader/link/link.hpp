// The steps of linking, and what they share. Each refuses a program that breaks its rules.
#pragma once

#include <functional>
#include <map>
#include <string>

#include "shader/common/compile_error.hpp"
#include "shader/link/compiled_shader.hpp"
#include "shader/linked_program.hpp"
#include "shader/shader_rules.hpp"

namespace lanegl::glsl {

// One for each stage that the program has, in the order in which they run.
using StageShaders = std::vector<const CompiledShader*>;

struct Link {
    const StageShaders& shaders;
    const LinkOptions& options;
    LinkedProgram& program;
    std::string& warnings;
    int64_t uniformNameBytes = 0;

    // Null if the program lacks the stage.
    const CompiledShader* find(Stage stage) const;
    const Language& language() const { return shaders.front()->language; }
    bool isRestricted() const { return language().isRestricted; }
    bool isDesktop() const { return language().isDesktop; }
    bool isEs(int version) const { return !isDesktop() && language().version == version; }
    // A program of several versions follows the newest.
    bool isDesktopBefore(int version) const;
    void place(const CompiledShader& shader, spirv::Id variable, int where) const {
        program[shader.language.stage].places[variable] = where;
    }
};

// All the steps below.
LinkedProgram linkStages(const StageShaders& shaders, const LinkOptions& options, std::string& warnings);

void linkAttributes(Link& link, const CompiledShader& vertex);
void linkFragmentOutputs(Link& link, const CompiledShader& fragment);
void linkVaryings(Link& link);
void linkUniforms(Link& link);
void linkUniformBlocks(Link& link);

// A uniform or a uniform block, as each shader that has it declares it.
struct SharedVariable {
    struct Declaration {
        const CompiledShader& shader;
        const Variable& variable;
    };
    std::vector<Declaration> declarations;

    const Variable& first() const { return declarations.front().variable; }
    std::span<const Declaration> others() const { return std::span(declarations).subspan(1); }
    bool isActive() const;
    bool isActiveIn(Stage stage) const;
    // In each shader that uses it.
    void place(Link& link, int where) const;
};

// In the order of declaration, stage by stage.
std::vector<SharedVariable> shareVariables(const Link& link, Storage storage);

// What two types must have in common, beside their layout and their members' names.
struct Likeness {
    bool precisions = false, structureNames = true;
};

// Refuses unless both have the same type. `what` is "uniform" or the like.
void requireSameType(const Variable& a, const Variable& b, std::string_view what, Likeness likeness);

// The parts of a variable that the API names are basic types and plain arrays of them.
inline bool isLeaf(const Type& type) { return !type.structure && type.innerLengths.empty(); }

// Visits them in flattened order.
using LeafVisitor = std::function<void(const std::string& name, const Type& type)>;
void forEachLeaf(const std::string& name, const Type& type, const LeafVisitor& visit);

// Lists a leaf as an active uniform, for the caller to place.
ActiveUniform& addUniform(Link& link, const std::string& name, const Type& type);

// Whether variables fit in a number of four-component vectors, by GLSL ES 1.00 Appendix A section 7 and 3.00
// section 11. Desktop GLSL only counts components.
class Packer {
public:
    void add(const Type& type);
    bool fits(int vectors) const;

private:
    std::vector<int> heights[5];  // by width
};

}  // namespace lanegl::glsl
