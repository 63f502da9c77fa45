#include <algorithm>
#include <optional>

#include "shader/desktop/glslang/built_ins.hpp"
#include "shader/desktop/texture_functions.hpp"

namespace lanegl::glsl::desktop {
namespace {

struct Function {
    std::string_view name;
    TOperator op;
    // With @ for the name. N is any size from 1, where a vector of 1 is a scalar; C and R are any sizes from 2.
    std::string_view overloads;
    Since since{};
    std::optional<Stage> stage{};
};

constexpr std::string_view unary = "vecN @(vecN);", binary = "vecN @(vecN,vecN);", ternary = "vecN @(vecN,vecN,vecN);",
                           withScalar = "vecN @(vecN,vecN);vecN @(vecN,float);",
                           integerPair =
                               "ivecN @(ivecN,ivecN);ivecN @(ivecN,int);uvecN @(uvecN,uvecN);uvecN @(uvecN,uint);",
                           ordering = "bvecR @(vecR,vecR);bvecR @(ivecR,ivecR);bvecR @(uvecR,uvecR);",
                           equality =
                               "bvecR @(vecR,vecR);bvecR @(ivecR,ivecR);bvecR @(uvecR,uvecR);bvecR @(bvecR,bvecR);";
constexpr Since bitCasts{330, extension::bitEncoding}, packing{Since::never, extension::packing};

constexpr Function functions[] = {
    {"radians", EOpRadians, unary},
    {"degrees", EOpDegrees, unary},
    {"sin", EOpSin, unary},
    {"cos", EOpCos, unary},
    {"tan", EOpTan, unary},
    {"asin", EOpAsin, unary},
    {"acos", EOpAcos, unary},
    {"atan", EOpAtan, "vecN @(vecN);vecN @(vecN,vecN);"},
    {"sinh", EOpSinh, unary, {130}},
    {"cosh", EOpCosh, unary, {130}},
    {"tanh", EOpTanh, unary, {130}},
    {"asinh", EOpAsinh, unary, {130}},
    {"acosh", EOpAcosh, unary, {130}},
    {"atanh", EOpAtanh, unary, {130}},

    {"pow", EOpPow, binary},
    {"exp", EOpExp, unary},
    {"log", EOpLog, unary},
    {"exp2", EOpExp2, unary},
    {"log2", EOpLog2, unary},
    {"sqrt", EOpSqrt, unary},
    {"inversesqrt", EOpInverseSqrt, unary},

    {"abs", EOpAbs, unary},
    {"abs", EOpAbs, "ivecN @(ivecN);", {130}},
    {"sign", EOpSign, unary},
    {"sign", EOpSign, "ivecN @(ivecN);", {130}},
    {"floor", EOpFloor, unary},
    {"ceil", EOpCeil, unary},
    {"fract", EOpFract, unary},
    {"trunc", EOpTrunc, unary, {130}},
    {"round", EOpRoundEven, unary, {130}},  // as at run time
    {"roundEven", EOpRoundEven, unary, {130}},
    {"mod", EOpMod, withScalar},
    {"modf", EOpModf, "vecN @(vecN,out vecN);", {130}},
    {"min", EOpMin, withScalar},
    {"min", EOpMin, integerPair, {130}},
    {"max", EOpMax, withScalar},
    {"max", EOpMax, integerPair, {130}},
    {"clamp", EOpClamp, "vecN @(vecN,vecN,vecN);vecN @(vecN,float,float);"},
    {"clamp", EOpClamp, "ivecN @(ivecN,ivecN,ivecN);ivecN @(ivecN,int,int);", {130}},
    {"clamp", EOpClamp, "uvecN @(uvecN,uvecN,uvecN);uvecN @(uvecN,uint,uint);", {130}},
    {"mix", EOpMix, "vecN @(vecN,vecN,vecN);vecN @(vecN,vecN,float);"},
    {"mix", EOpMix, "vecN @(vecN,vecN,bvecN);", {130}},
    {"step", EOpStep, "vecN @(vecN,vecN);vecN @(float,vecN);"},
    {"smoothstep", EOpSmoothStep, "vecN @(vecN,vecN,vecN);vecN @(float,float,vecN);"},
    {"isnan", EOpIsNan, "bvecN @(vecN);", {130}},
    {"isinf", EOpIsInf, "bvecN @(vecN);", {130}},
    {"floatBitsToInt", EOpFloatBitsToInt, "ivecN @(vecN);", bitCasts},
    {"floatBitsToUint", EOpFloatBitsToUint, "uvecN @(vecN);", bitCasts},
    {"intBitsToFloat", EOpIntBitsToFloat, "vecN @(ivecN);", bitCasts},
    {"uintBitsToFloat", EOpUintBitsToFloat, "vecN @(uvecN);", bitCasts},

    {"packSnorm2x16", EOpPackSnorm2x16, "uint @(vec2);", packing},
    {"packUnorm2x16", EOpPackUnorm2x16, "uint @(vec2);", packing},
    {"packHalf2x16", EOpPackHalf2x16, "uint @(vec2);", packing},
    {"packSnorm4x8", EOpPackSnorm4x8, "uint @(vec4);", packing},
    {"packUnorm4x8", EOpPackUnorm4x8, "uint @(vec4);", packing},
    {"unpackSnorm2x16", EOpUnpackSnorm2x16, "vec2 @(uint);", packing},
    {"unpackUnorm2x16", EOpUnpackUnorm2x16, "vec2 @(uint);", packing},
    {"unpackHalf2x16", EOpUnpackHalf2x16, "vec2 @(uint);", packing},
    {"unpackSnorm4x8", EOpUnpackSnorm4x8, "vec4 @(uint);", packing},
    {"unpackUnorm4x8", EOpUnpackUnorm4x8, "vec4 @(uint);", packing},

    {"length", EOpLength, "float @(vecN);"},
    {"distance", EOpDistance, "float @(vecN,vecN);"},
    {"dot", EOpDot, "float @(vecN,vecN);"},
    {"cross", EOpCross, "vec3 @(vec3,vec3);"},
    {"normalize", EOpNormalize, unary},
    {"faceforward", EOpFaceForward, ternary},
    {"reflect", EOpReflect, binary},
    {"refract", EOpRefract, "vecN @(vecN,vecN,float);"},

    {"matrixCompMult", EOpMul, "matCxR @(matCxR,matCxR);"},
    {"outerProduct", EOpOuterProduct, "matCxR @(vecR,vecC);", {120}},
    {"transpose", EOpTranspose, "matRxC @(matCxR);", {120}},
    {"inverse", EOpMatrixInverse, "matR @(matR);", {140}},
    {"determinant", EOpDeterminant, "float @(matR);", {150}},

    {"lessThan", EOpLessThan, ordering},
    {"lessThanEqual", EOpLessThanEqual, ordering},
    {"greaterThan", EOpGreaterThan, ordering},
    {"greaterThanEqual", EOpGreaterThanEqual, ordering},
    {"equal", EOpVectorEqual, equality},
    {"notEqual", EOpVectorNotEqual, equality},
    {"any", EOpAny, "bool @(bvecR);"},
    {"all", EOpAll, "bool @(bvecR);"},
    {"not", EOpVectorLogicalNot, "bvecR @(bvecR);"},

    {"dFdx", EOpDPdx, unary, {}, Stage::Fragment},
    {"dFdy", EOpDPdy, unary, {}, Stage::Fragment},
    {"fwidth", EOpFwidth, unary, {}, Stage::Fragment},
    {"noise1", EOpNoise, "float @(vecN);"},
    {"noise2", EOpNoise, "vec2 @(vecN);"},
    {"noise3", EOpNoise, "vec3 @(vecN);"},
    {"noise4", EOpNoise, "vec4 @(vecN);"},
    {"EmitVertex", EOpEmitVertex, "void @();", {}, Stage::Geometry},
    {"EndPrimitive", EOpEndPrimitive, "void @();", {}, Stage::Geometry},
};

std::string withSizes(std::string_view pattern, std::string_view name, int size, int rows) {
    std::string text;
    for (const char c : pattern) {
        if (c == 'N' && size == 1) {
            text.resize(text.size() - std::string_view("vec").size());
            const char prefix = text.empty() ? ' ' : text.back();
            text += prefix == 'i' ? "nt" : prefix == 'u' ? "int" : prefix == 'b' ? "ool" : "float";
        } else if (c == 'N' || c == 'C' || c == 'R') {
            text += char('0' + (c == 'R' ? rows : c == 'C' ? std::max(size, 2) : size));
        } else {
            c == '@' ? text += name : text += c;
        }
    }
    return text;
}

// Each once, though `vecN` and `float` may come to the same.
std::set<std::string> prototypesOf(const Function& function) {
    std::set<std::string> prototypes;
    for (std::string_view rest = function.overloads; !rest.empty();) {
        const std::string_view pattern = rest.substr(0, rest.find(';') + 1);
        rest.remove_prefix(pattern.size());
        const int mostRows = pattern.find('R') == std::string_view::npos ? 2 : 4;
        for (int size = 1; size <= 4; ++size) {
            for (int rows = 2; rows <= mostRows; ++rows)
                prototypes.insert(withSizes(pattern, function.name, size, rows));
        }
    }
    return prototypes;
}

TOperator operatorOf(const TextureFunction& function) {
    using enum TextureFunction::Kind;
    if (function.kind == Size) return EOpTextureQuerySize;
    if (function.kind == Fetch) return function.hasOffset ? EOpTextureFetchOffset : EOpTextureFetch;
    constexpr TOperator operators[3][2][2] = {
        {{EOpTexture, EOpTextureOffset}, {EOpTextureProj, EOpTextureProjOffset}},
        {{EOpTextureLod, EOpTextureLodOffset}, {EOpTextureProjLod, EOpTextureProjLodOffset}},
        {{EOpTextureGrad, EOpTextureGradOffset}, {EOpTextureProjGrad, EOpTextureProjGradOffset}},
    };
    return operators[function.hasGradients ? 2 : function.hasLod][function.isProjective][function.hasOffset];
}

}  // namespace

BuiltInFunctions declareBuiltInFunctions(const Dialect& dialect, const Words& words) {
    BuiltInFunctions declared;
    for (const Function& function : functions) {
        if (!words.contains(function.name) || !dialect.has(function.since)) continue;
        if (function.stage && function.stage != dialect.language.stage) continue;
        for (const std::string& prototype : prototypesOf(function)) declared.prototypes += prototype;
        declared.operators.emplace_back(function.name, function.op);
    }
    for (const std::string_view word : words) {
        const TextureOverloads overloads = declareTextureFunction(word, dialect, words);
        if (overloads.prototypes.empty()) continue;
        declared.prototypes += overloads.prototypes;
        declared.operators.emplace_back(word, operatorOf(overloads.function));
    }
    return declared;
}

}  // namespace lanegl::glsl::desktop
