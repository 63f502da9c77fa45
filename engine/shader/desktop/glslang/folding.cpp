// A built-in function of constants is a constant expression, but glslang cannot work all of them out, and has no hook
// for it. So the build has the linker send its calls of TIntermediate::addBuiltInFunctionCall through here.
#include <spirv/unified1/GLSL.std.450.h>

#include <algorithm>
#include <bit>

#include "shader/desktop/glslang/tree.hpp"
#include "shader/from_spirv/expressions.hpp"

namespace lanegl::glsl::desktop {

TIntermTyped* makeGlslangsCall(TIntermediate& tree, const TSourceLoc& place, TOperator op, bool isUnary,
                               TIntermNode* arguments, const TType& type) asm("__real_" LANEGL_BUILT_IN_CALL);
TIntermTyped* makeCall(TIntermediate& tree, const TSourceLoc& place, TOperator op, bool isUnary, TIntermNode* arguments,
                       const TType& type) asm("__wrap_" LANEGL_BUILT_IN_CALL);

namespace {

using jit::IrValues;

// These are worked out by the code that would do it at run time.
constexpr std::pair<TOperator, GLSLstd450> standardFunctions[] = {
    {EOpSinh, GLSLstd450Sinh},
    {EOpCosh, GLSLstd450Cosh},
    {EOpTanh, GLSLstd450Tanh},
    {EOpAsinh, GLSLstd450Asinh},
    {EOpAcosh, GLSLstd450Acosh},
    {EOpAtanh, GLSLstd450Atanh},
    {EOpDeterminant, GLSLstd450Determinant},
    {EOpMatrixInverse, GLSLstd450MatrixInverse},
    {EOpPackSnorm2x16, GLSLstd450PackSnorm2x16},
    {EOpPackUnorm2x16, GLSLstd450PackUnorm2x16},
    {EOpPackHalf2x16, GLSLstd450PackHalf2x16},
    {EOpPackSnorm4x8, GLSLstd450PackSnorm4x8},
    {EOpPackUnorm4x8, GLSLstd450PackUnorm4x8},
    {EOpUnpackSnorm2x16, GLSLstd450UnpackSnorm2x16},
    {EOpUnpackUnorm2x16, GLSLstd450UnpackUnorm2x16},
    {EOpUnpackHalf2x16, GLSLstd450UnpackHalf2x16},
    {EOpUnpackSnorm4x8, GLSLstd450UnpackSnorm4x8},
    {EOpUnpackUnorm4x8, GLSLstd450UnpackUnorm4x8},
};

// Empty unless all are constants.
std::vector<IrValues> constantArguments(std::span<TIntermNode* const> nodes) {
    std::vector<IrValues> arguments;
    for (TIntermNode* node : nodes) {
        if (!node->getAsConstantUnion()) return {};
        IrValues& words = arguments.emplace_back();
        for (const uint32_t word : wordsOf(*node->getAsConstantUnion())) words.push_back(jit::constant(word));
    }
    return arguments;
}

// Empty if it is left to glslang.
IrValues evaluate(TOperator op, std::span<const IrValues> arguments, const TType& type) {
    for (const auto& [known, function] : standardFunctions) {
        if (op == known) return jit::translateBuiltIn(function, arguments);
    }
    switch (op) {
        case EOpFloatBitsToInt:
        case EOpFloatBitsToUint:
        case EOpIntBitsToFloat:
        case EOpUintBitsToFloat: return arguments[0];
        case EOpMul: return jit::byComponent(std::multiplies<jit::Float>(), arguments[0], arguments[1]);
        case EOpTranspose: {
            const int columns = type.getMatrixCols(), rows = type.getMatrixRows();
            IrValues result;
            for (int at = 0; at < columns * rows; ++at) result.push_back(arguments[0][at % rows * columns + at / rows]);
            return result;
        }
        default: return {};
    }
}

TIntermTyped* makeConstant(const IrValues& words, const TType& type, const TIntermediate& tree,
                           const TSourceLoc& place) {
    TConstUnionArray components(int(words.size()));
    for (size_t i = 0; i < words.size(); ++i) {
        const uint32_t word = words[i].word;
        if (type.getBasicType() == EbtInt) components[i].setIConst(int(word));
        if (type.getBasicType() == EbtUint) components[i].setUConst(word);
        if (type.getBasicType() == EbtFloat) components[i].setDConst(std::bit_cast<float>(word));
    }
    return tree.addConstantUnion(components, type, place);
}

}  // namespace

TIntermTyped* makeCall(TIntermediate& tree, const TSourceLoc& place, TOperator op, bool isUnary, TIntermNode* arguments,
                       const TType& type) {
    if (tree.getProfile() == EEsProfile || !arguments)
        return makeGlslangsCall(tree, place, op, isUnary, arguments, type);
    if (op == EOpNoise) {
        // Always 0, as GLSL 4.40 came to define it.
        TIntermTyped* zero = makeConstant(IrValues(type.getVectorSize()), type, tree, place);
        return tree.addComma(arguments->getAsTyped(), zero, place);
    }
    const std::vector<IrValues> constants =
        constantArguments(isUnary ? std::span(&arguments, 1) : std::span(arguments->getAsAggregate()->getSequence()));
    const IrValues words = constants.empty() ? IrValues() : evaluate(op, constants, type);
    return words.empty() ? makeGlslangsCall(tree, place, op, isUnary, arguments, type)
                         : makeConstant(words, type, tree, place);
}

}  // namespace lanegl::glsl::desktop
