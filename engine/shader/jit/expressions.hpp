// The SPIR-V instructions that only compute, on values flattened to words.
#pragma once

#include <algorithm>
#include <span>

#include "shader/jit/operators.hpp"
#include "shader/spirv_module.hpp"

namespace lanegl::jit {

// The words of each SPIR-V id, from the last time its instruction was translated.
class Results {
public:
    explicit Results(const spirv::Module& module) : module(module), byId(module.idBound()) {}

    const Values& operator[](spirv::Id id);
    void set(spirv::Id id, Values words) { byId[id] = std::move(words); }

    const spirv::Module& module;

private:
    std::vector<Values> byId;
};

// Operators, conversions, composites and derivatives.
Values translateOperation(const spirv::Instruction& instruction, Results& results);

// A function of the GLSL.std.450 set, other than those that write through a pointer.
Values translateBuiltIn(uint32_t function, std::span<const Values> arguments);

// Texture lookups and queries. A sampler is its texture unit, or a constant if it is linked to nothing.
Values translateTextureAccess(const spirv::Instruction& instruction, Results& results);

Float dot(std::span<const Value> a, std::span<const Value> b);

// Calls `function` for each component. A scalar argument stands for all components.
template <class Function, class... Arguments>
Values byComponent(Function function, const Arguments&... arguments) {
    Values result(std::max({arguments.size()...}));
    for (size_t i = 0; i < result.size(); ++i) result[i] = function(arguments[arguments.size() > 1 ? i : 0]...);
    return result;
}

}  // namespace lanegl::jit
