#include "shader/front/usage.hpp"

#include <algorithm>

#include "shader/front/size_limits.hpp"

namespace lanegl::glsl {
namespace {

using spirv::Id;
using spirv::Instruction;
using spv::Op;

// Of a function, with its calls inlined.
struct Size {
    int64_t operations = 0, storage = 0;
    int callDepth = 0;
};

bool takesDerivative(Op op) {
    return op == Op::OpDPdx || op == Op::OpDPdy || op == Op::OpFwidth || op == Op::OpImageSampleImplicitLod ||
           op == Op::OpImageSampleDrefImplicitLod || op == Op::OpImageSampleProjImplicitLod ||
           op == Op::OpImageSampleProjDrefImplicitLod;
}

// The operands that can be pointers.
std::span<const Id> pointerOperands(const Instruction& instruction) {
    switch (instruction.op) {
        case Op::OpLoad:
        case Op::OpStore:
        case Op::OpAccessChain: return instruction.operands.first(1);
        case Op::OpFunctionCall: return instruction.operands.subspan(1);
        case Op::OpExtInst: return instruction.operands.subspan(2);
        default: return {};
    }
}

class Walker {
public:
    explicit Walker(const spirv::Module& module) : module(module) {}

    Usage run() {
        int64_t storage = walk(module.entryPoint()).storage;
        for (const auto& [variable, elements] : usage.elements) {
            if (module.storageClass(variable) == spv::StorageClass::Private) storage += storageOf(variable);
        }
        storageLimit.check(storage);
        return std::move(usage);
    }

private:
    int64_t storageOf(Id variable) const {
        const Id type = module.pointeeType(variable);
        return module.shape(type) ? 0 : module.wordCount(type);
    }

    // An operation on a matrix, an array or a structure counts as several.
    int64_t costOf(const Instruction& instruction) const {
        const Id type = instruction.op == Op::OpStore ? module.typeOf(instruction[1]) : instruction.type;
        return 1 + (type ? module.wordCount(type) / 8 : 0);
    }

    void noteVariables(const Instruction& instruction) {
        for (const Id pointer : pointerOperands(instruction)) {
            if (module.definition(pointer).op != Op::OpVariable) continue;
            if (module.storageClass(pointer) == spv::StorageClass::Function) continue;
            const uint32_t index =
                instruction.op == Op::OpAccessChain ? module.scalarConstant(instruction[1]).value_or(32) : 32;
            usage.elements[pointer] |= index < 32 ? 1U << index : ~0U;
        }
    }

    // glslang has refused recursion, and the number of functions bounds the depth.
    Size walk(const spirv::Function& function) {
        if (const auto known = sizes.find(function.id); known != sizes.end()) return known->second;
        Size size;
        int64_t calleeStorage = 0;  // One call's is free for the next.
        for (const Instruction& instruction : function.body) {
            noteVariables(instruction);
            usage.discards |= instruction.op == Op::OpKill;
            usage.takesDerivatives |= takesDerivative(instruction.op);
            size.operations += costOf(instruction);
            if (instruction.op == Op::OpVariable) size.storage += storageOf(instruction.result);
            if (instruction.op == Op::OpFunctionCall) {
                const Size callee = walk(module.function(instruction[0]));
                size.operations += callee.operations;
                calleeStorage = std::max(calleeStorage, callee.storage);
                size.callDepth = std::max(size.callDepth, callee.callDepth + 1);
            }
        }
        nestingLimit.check(size.callDepth);
        storageLimit.check(size.storage += calleeStorage);
        inlinedLimit.check(size.operations);
        return sizes[function.id] = size;
    }

    const spirv::Module& module;
    Usage usage;
    std::unordered_map<Id, Size> sizes;
};

}  // namespace

Usage findUsage(const spirv::Module& module) { return Walker(module).run(); }

}  // namespace lanegl::glsl
