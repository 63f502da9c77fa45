// The built-in functions of GLSL, chapter 8, by the formulas given there.
#include <spirv/unified1/GLSL.std.450.h>

#include <cassert>
#include <numbers>

#include "shader/from_spirv/expressions.hpp"
#include "shader/ir/math.hpp"

namespace lanegl::jit {
namespace {

using Arguments = std::span<const IrValues>;

template <class Result, class... Parameters>
constexpr size_t arity(Result (*)(Parameters...)) {
    return sizeof...(Parameters);
}

template <auto function>
IrValues each(Arguments arguments) {
    return [&]<size_t... i>(std::index_sequence<i...>) {
        return byComponent(function, arguments[i]...);
    }(std::make_index_sequence<arity(function)>());
}

template <Op op>
IrValue unary(IrValue a) {
    return compute(op, a);
}

template <Op op>
IrValue binary(IrValue a, IrValue b) {
    return compute(op, a, b);
}

template <Op maximum, Op minimum>
IrValue clamp(IrValue x, IrValue low, IrValue high) {
    return compute(minimum, compute(maximum, x, low), high);
}

Float radians(Float x) { return x * float(std::numbers::pi / 180); }
Float degrees(Float x) { return x * float(180 / std::numbers::pi); }
Float inverseSqrt(Float x) { return 1.0f / sqrt(x); }
Float fract(Float x) { return x - floor(x); }
Float floatSign(Float x) { return select(x > 0.0f, Float(1.0f), select(x < 0.0f, Float(-1.0f), Float(0.0f))); }
Int intSign(Int x) { return clamped(x, -1, 1); }
Int intAbs(Int x) { return compute(Op::SMax, x, 0 - x); }
Float mix(Float x, Float y, Float a) { return fused(y, a, x * (1.0f - a)); }
Float step(Float edge, Float x) { return select(x < edge, Float(0.0f), Float(1.0f)); }

// The edges are seldom varying, so the reciprocal seldom costs anything. The curve is flat enough to hide its rounding.
Float smoothStep(Float low, Float high, Float x) {
    const Float t = clamped((x - low) * (1.0f / (high - low)), 0.0f, 1.0f);
    return t * t * fused(t, -2.0f, 3.0f);
}

IrValues scaled(const IrValues& vector, Float factor) {
    return byComponent(binary<Op::FMul>, vector, IrValues{factor});
}
Float length(const IrValues& vector) { return vector.size() == 1 ? abs(vector[0]) : sqrt(dot(vector, vector)); }

IrValues normalize(Arguments a) { return scaled(a[0], 1.0f / length(a[0])); }

// a * b - c * d
Float crossTerm(Float a, Float b, Float c, Float d) { return fused(a, b, -(c * d)); }

IrValues cross(Arguments arguments) {
    const IrValues &a = arguments[0], &b = arguments[1];
    return {crossTerm(a[1], b[2], a[2], b[1]), crossTerm(a[2], b[0], a[0], b[2]), crossTerm(a[0], b[1], a[1], b[0])};
}

IrValues faceForward(Arguments a) {
    const Bool isFacing = dot(a[2], a[1]) < 0.0f;
    return byComponent([&](Float normal) { return select(isFacing, normal, -normal); }, a[0]);
}

IrValues reflect(Arguments a) { return byComponent(fused, a[1], IrValues{dot(a[1], a[0]) * -2.0f}, a[0]); }

IrValues refract(Arguments a) {
    const Float eta = a[2][0], cosine = dot(a[1], a[0]);
    const Float k = 1.0f - eta * eta * (1.0f - cosine * cosine);
    const Float alongNormal = -fused(eta, cosine, sqrt(k));
    const auto component = [&](Float incident, Float normal) {
        return select(k < 0.0f, Float(0.0f), fused(alongNormal, normal, eta * incident));
    };
    return byComponent(component, a[0], a[1]);
}

int sideOf(const IrValues& matrix) {
    return matrix.size() == 16 ? 4 : matrix.size() == 9 ? 3 : matrix.size() == 4 ? 2 : 1;
}

Float determinant(const IrValues& matrix);

// Equal minors are the same nodes, so the recursion repeats no work in the shader.
Float cofactor(const IrValues& matrix, int column, int row) {
    const int side = sideOf(matrix);
    IrValues minor;
    for (int at = 0; at < side * side; ++at)
        if (at / side != column && at % side != row) minor.push_back(matrix[at]);
    return (column + row) % 2 ? -determinant(minor) : determinant(minor);
}

Float determinant(const IrValues& matrix) {
    if (matrix.size() == 1) return matrix[0];
    IrValues cofactors;
    for (int row = 0; row < sideOf(matrix); ++row) cofactors.push_back(cofactor(matrix, 0, row));
    return dot(cofactors, matrix);
}

IrValues inverse(Arguments a) {
    const int side = sideOf(a[0]);
    IrValues adjugate;
    for (int at = 0; at < side * side; ++at) adjugate.push_back(cofactor(a[0], at % side, at / side));
    return scaled(adjugate, 1.0f / determinant(a[0]));
}

Int toNormalized(Float x, float low, float scale) {
    return compute(Op::FloatToInt, compute(Op::RoundEven, clamped(x, low, 1.0f) * scale));
}

template <int bits>
constexpr int largestField = (1 << bits) - 1;

template <int bits>
Int toSnorm(Float x) {
    return toNormalized(x, -1, largestField<bits - 1>) & largestField<bits>;
}

template <int bits>
Int toUnorm(Float x) {
    return toNormalized(x, 0, largestField<bits>);
}

template <int bits>
Float fromSnorm(Int field) {
    return greater(toFloat(field << (32 - bits) >> (32 - bits)) / float(largestField<bits - 1>), -1.0f);
}

template <int bits>
Float fromUnorm(Int field) {
    return toFloat(field & largestField<bits>) / float(largestField<bits>);
}

template <auto encode, int bits = 16>
IrValues pack(Arguments a) {
    Int word = encode(a[0][0]);
    for (int i = 1; i < 32 / bits; ++i) word = word | encode(a[0][i]) << i * bits;
    return {word};
}

template <auto decode, int bits = 16>
IrValues unpack(Arguments a) {
    IrValues fields{decode(a[0][0])};
    for (int i = 1; i < 32 / bits; ++i) fields.push_back(decode(shiftInZeros(a[0][0], i * bits)));
    return fields;
}

// The fraction, then the whole part. Infinity has no fraction.
IrValues modf(Arguments a) {
    const auto fraction = [](Float x, Float whole) { return select(equal(x, whole), Float(0.0f), x - whole); };
    const IrValues whole = each<unary<Op::Trunc>>(a);
    IrValues result = byComponent(fraction, a[0], whole);
    result.insert(result.end(), whole.begin(), whole.end());
    return result;
}

struct BuiltIn {
    GLSLstd450 name;
    IrValues (*function)(Arguments);
};

constexpr BuiltIn builtIns[] = {
    {GLSLstd450Radians, each<radians>},
    {GLSLstd450Degrees, each<degrees>},
    {GLSLstd450Sin, each<math::sin>},
    {GLSLstd450Cos, each<math::cos>},
    {GLSLstd450Tan, each<math::tan>},
    {GLSLstd450Asin, each<math::asin>},
    {GLSLstd450Acos, each<math::acos>},
    {GLSLstd450Atan, each<math::atan>},
    {GLSLstd450Atan2, each<math::atan2>},
    {GLSLstd450Sinh, each<math::sinh>},
    {GLSLstd450Cosh, each<math::cosh>},
    {GLSLstd450Tanh, each<math::tanh>},
    {GLSLstd450Asinh, each<math::asinh>},
    {GLSLstd450Acosh, each<math::acosh>},
    {GLSLstd450Atanh, each<math::atanh>},
    {GLSLstd450Pow, each<math::pow>},
    {GLSLstd450Exp, each<math::exp>},
    {GLSLstd450Log, each<math::log>},
    {GLSLstd450Exp2, each<math::exp2>},
    {GLSLstd450Log2, each<math::log2>},
    {GLSLstd450Sqrt, each<unary<Op::Sqrt>>},
    {GLSLstd450InverseSqrt, each<inverseSqrt>},
    {GLSLstd450FAbs, each<unary<Op::FAbs>>},
    {GLSLstd450SAbs, each<intAbs>},
    {GLSLstd450FSign, each<floatSign>},
    {GLSLstd450SSign, each<intSign>},
    {GLSLstd450Floor, each<unary<Op::Floor>>},
    {GLSLstd450Ceil, each<unary<Op::Ceil>>},
    {GLSLstd450Trunc, each<unary<Op::Trunc>>},
    {GLSLstd450Round, each<unary<Op::RoundEven>>},
    {GLSLstd450RoundEven, each<unary<Op::RoundEven>>},
    {GLSLstd450Fract, each<fract>},
    {GLSLstd450ModfStruct, modf},
    {GLSLstd450FMin, each<binary<Op::FMin>>},
    {GLSLstd450SMin, each<binary<Op::SMin>>},
    {GLSLstd450UMin, each<binary<Op::UMin>>},
    {GLSLstd450FMax, each<binary<Op::FMax>>},
    {GLSLstd450SMax, each<binary<Op::SMax>>},
    {GLSLstd450UMax, each<binary<Op::UMax>>},
    {GLSLstd450FClamp, each<clamp<Op::FMax, Op::FMin>>},
    {GLSLstd450SClamp, each<clamp<Op::SMax, Op::SMin>>},
    {GLSLstd450UClamp, each<clamp<Op::UMax, Op::UMin>>},
    {GLSLstd450FMix, each<mix>},
    {GLSLstd450Step, each<step>},
    {GLSLstd450SmoothStep, each<smoothStep>},
    {GLSLstd450PackSnorm2x16, pack<toSnorm<16>>},
    {GLSLstd450PackUnorm2x16, pack<toUnorm<16>>},
    {GLSLstd450PackHalf2x16, pack<math::toHalf>},
    {GLSLstd450UnpackSnorm2x16, unpack<fromSnorm<16>>},
    {GLSLstd450UnpackUnorm2x16, unpack<fromUnorm<16>>},
    {GLSLstd450UnpackHalf2x16, unpack<math::fromHalf>},
    {GLSLstd450PackSnorm4x8, pack<toSnorm<8>, 8>},
    {GLSLstd450PackUnorm4x8, pack<toUnorm<8>, 8>},
    {GLSLstd450UnpackSnorm4x8, unpack<fromSnorm<8>, 8>},
    {GLSLstd450UnpackUnorm4x8, unpack<fromUnorm<8>, 8>},
    {GLSLstd450Length, [](Arguments a) { return IrValues{length(a[0])}; }},
    {GLSLstd450Distance, [](Arguments a) { return IrValues{length(each<binary<Op::FSub>>(a))}; }},
    {GLSLstd450Cross, cross},
    {GLSLstd450Normalize, normalize},
    {GLSLstd450FaceForward, faceForward},
    {GLSLstd450Reflect, reflect},
    {GLSLstd450Refract, refract},
    {GLSLstd450Determinant, [](Arguments a) { return IrValues{determinant(a[0])}; }},
    {GLSLstd450MatrixInverse, inverse},
};

}  // namespace

IrValues translateBuiltIn(uint32_t function, Arguments arguments) {
    const auto* row = std::ranges::find(builtIns, GLSLstd450(function), &BuiltIn::name);
    assert(row != std::end(builtIns));
    return row->function(arguments);
}

}  // namespace lanegl::jit
