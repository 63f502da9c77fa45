// The limits are those of GLSL ES 3.00, section 4.5.1, or tighter.
#include <cmath>
#include <functional>
#include <limits>
#include <numbers>
#include <random>

#include "shader_run.hpp"
#include "support/catch.hpp"

namespace lanegl::test {
namespace {

constexpr float infinity = std::numeric_limits<float>::infinity(), notANumber = std::numeric_limits<float>::quiet_NaN();

double ulp(double value) { return std::ldexp(1, std::ilogb(std::max(std::abs(value), 0x1p-126)) - 23); }

using Tolerance = std::function<double(double x, double y, double exact)>;
Tolerance ulps(double count) {
    return [=](double, double, double exact) { return count * ulp(exact); };
}
Tolerance absolute(double error) {
    return [=](double, double, double) { return error; };
}
double ofExponential(double x, double, double exact) { return (3 + 2 * std::abs(x)) * ulp(exact); }
double ofLogarithm(double x, double, double exact) { return x >= 0.5 && x <= 2 ? 0x1p-21 : 3 * ulp(exact); }
double ofPower(double x, double y, double exact) {
    return (8 + 8 * std::abs(y * std::log2(x)) + 2 * std::abs(y)) * ulp(exact);
}
double ofHyperbolic(double x, double y, double exact) { return 2 * ofExponential(x, y, exact) + 1e-6; }

struct Function {
    std::string glsl;
    double (*exact)(double x, double y);
    double low, high;  // of x, spread evenly or, if both are positive, by magnitude; y runs from -4 to 4
    Tolerance tolerance;
};

template <double (*function)(double)>
double ofX(double x, double) {
    return function(x);
}

const Function functions[] = {
    {"exp2(x)", ofX<std::exp2>, -125, 127.9, ofExponential},
    {"exp2(x)", ofX<std::exp2>, -1, 1, ofExponential},
    {"exp(x)", ofX<std::exp>, -86, 88, ofExponential},
    {"exp(x)", ofX<std::exp>, -1, 1, ofExponential},
    {"log2(x)", ofX<std::log2>, 2e-38, 3e38, ofLogarithm},
    {"log2(x)", ofX<std::log2>, 0.2, 5, ofLogarithm},
    {"log(x)", ofX<std::log>, 0.2, 5, ofLogarithm},
    {"pow(x, y)", [](double x, double y) { return std::pow(x, y); }, 1e-6, 1e6, ofPower},
    {"pow(x, 13.0)", [](double x, double) { return std::pow(x, 13); }, 0.01, 100, ulps(12)},
    {"sqrt(x)", ofX<std::sqrt>, 1e-30, 1e30, ulps(0.5)},
    {"inversesqrt(x)", [](double x, double) { return 1 / std::sqrt(x); }, 1e-30, 1e30, ulps(2)},
    {"x / y", [](double x, double y) { return x / y; }, 1e-20, 1e20, ulps(0.5)},
    {"sin(x)", ofX<std::sin>, -1000, 1000, absolute(3e-7)},
    {"sin(x)", ofX<std::sin>, 1e-10, 1, ulps(2)},
    {"cos(x)", ofX<std::cos>, -1000, 1000, absolute(3e-7)},
    {"tan(x)", ofX<std::tan>, -1.5, 1.5, ulps(64)},
    {"asin(x)", ofX<std::asin>, -1, 1, ulps(20)},
    {"acos(x)", ofX<std::acos>, -1, 1, ulps(20)},
    {"atan(x)", ofX<std::atan>, 1e-10, 1e10, ulps(16)},
    {"atan(y, x)", [](double x, double y) { return std::atan2(y, x); }, -4, 4, ulps(16)},
    {"sinh(x)", ofX<std::sinh>, -20, 20, ofHyperbolic},
    {"cosh(x)", ofX<std::cosh>, -20, 20, ofHyperbolic},
    {"tanh(x)", ofX<std::tanh>, -100, 100, absolute(3e-7)},
    {"asinh(x)", ofX<std::asinh>, -100, 100, absolute(1e-6)},
    {"acosh(x)", ofX<std::acosh>, 1, 100, absolute(1e-6)},
    {"atanh(x)", ofX<std::atanh>, -0.999, 0.999, absolute(1e-6)},
    {"floor(x)", ofX<std::floor>, -9, 9, absolute(0)},
    {"ceil(x)", ofX<std::ceil>, -9, 9, absolute(0)},
    {"trunc(x)", ofX<std::trunc>, -9, 9, absolute(0)},
    {"roundEven(x)", ofX<std::nearbyint>, 1e5, 1e7, absolute(0)},
    {"fract(x)", [](double x, double) { return x - std::floor(x); }, -9, 9, ulps(0.5)},
    {"radians(x)", [](double x, double) { return x * std::numbers::pi / 180; }, -720, 720, ulps(2)},
    {"degrees(x)", [](double x, double) { return x / std::numbers::pi * 180; }, -9, 9, ulps(2)},
};

std::vector<float> sampleValues(const Function& function, Isa isa) {
    ShaderRun shader("void main() { float x = v[0].x, y = v[0].y; o = vec4(" + function.glsl + "); }", isa);
    std::mt19937 random(1);
    const auto between = [&](double low, double high) { return std::uniform_real_distribution(low, high)(random); };
    std::vector<float> results;
    for (int batch = 0; batch < 100; ++batch) {
        std::array<float, batchLanes> x{}, y{};
        for (int lane = 0; lane < batchLanes; ++lane) {
            x[lane] = float(function.low > 0 ? std::exp(between(std::log(function.low), std::log(function.high)))
                                             : between(function.low, function.high));
            y[lane] = float(between(-4, 4));
        }
        shader.setVarying(0, [&](int lane) { return x[lane]; });
        shader.setVarying(1, [&](int lane) { return y[lane]; });
        shader.run();
        for (int lane = 0; lane < batchLanes; ++lane) {
            const double exact = function.exact(x[lane], y[lane]),
                         actual = results.emplace_back(shader.output(0, lane));
            if (!(std::abs(actual - exact) <= function.tolerance(x[lane], y[lane], exact)))
                FAIL("at " << x[lane] << ", " << y[lane] << " the error is " << (actual - exact) / ulp(exact)
                           << " ULP");
        }
    }
    return results;
}

TEST_CASE("elementary functions are precise, and the same on every ISA that fuses") {
    for (const Function& function : functions) {
        std::vector<float> fused;
        for (const Isa isa : runnableIsas()) {
            CAPTURE(function.glsl, isaName(isa));
            const std::vector<float> results = sampleValues(function, isa);
            if (isa == Isa::Sse42) continue;
            if (fused.empty()) fused = results;
            CHECK((results == fused));
        }
    }
}

// The expression sees each input as `x`, or its bits as `i`: from a varying, and then from a uniform.
template <class Input, class Output>
void checkValues(const std::string& expression, const std::vector<std::pair<Input, Output>>& cases) {
    const std::string cast = std::is_same_v<Output, float> ? "" : "intBitsToFloat(int";
    const std::string result = cast + "(" + expression + ")" + (cast.empty() ? "" : ")");
    for (const Isa isa : runnableIsas()) {
        ShaderRun shader("uniform float u; float f(float x) { int i = floatBitsToInt(x); return " + result +
                             "; } void main() { o = vec4(f(v[0].x), f(u), 0, 0); }",
                         isa);
        for (const auto& [input, expected] : cases) {
            CAPTURE(expression, isaName(isa), input);
            shader.setVarying(0, [value = input](int) { return value; });
            shader.setUniform("u", std::vector{input});
            shader.run();
            CHECK(shader.output<Output>(0, 37) == expected);
            CHECK(shader.output<Output>(1, 37) == expected);
        }
    }
}

TEST_CASE("functions are exact where shaders count on it") {
    const auto check = checkValues<float, float>;
    check("exp2(x)",
          {{0, 1}, {10, 1024}, {-3, 0.125}, {-200, 0}, {-infinity, 0}, {128, infinity}, {infinity, infinity}});
    check("log2(x)", {{1, 0}, {1024, 10}, {0, -infinity}, {infinity, infinity}});
    check("pow(x, 0.01)", {{0, 0}, {1, 1}});
    check("cos(x) + sin(x)", {{0, 1}});
    check("float(abs(sin(x)) <= 1.0)", {{1e30f, 1}, {infinity, 1}, {1.5707964f, 1}});
    check("mod(x, 49.0)", {{49, 0}, {98, 0}, {-1, 48}});
    // The rounded reciprocal of 41 is too small, and that of 3 too large.
    check("mod(x, 41.0)", {{41, 0}, {82, 0}, {-41, 0}, {164, 0}});
    check("floor(mod(x, 3.0))", {{0x1.dffffep3f, 2}, {16777214, 2}});
    check("smoothstep(0.0, 41.0, x)", {{0, 0}, {41, 1}});
    check("mix(0.1, 0.7, x)", {{0, 0.1f}, {1, 0.7f}});
    check("sign(x)", {{-3, -1}, {0, 0}, {0.01f, 1}});
    check("step(2.0, x) + smoothstep(1.0, 3.0, x)", {{0, 0}, {2, 1.5}, {9, 2}});
}

TEST_CASE("what GLSL leaves undefined is the same everywhere") {
    checkValues<float, float>("clamp(x, 2.0, 3.0) + min(x, 10.0)", {{notANumber, 12}});
    checkValues<float, int>("x", {{-2.9f, -2}, {1e20f, 2147483520}, {-infinity, INT32_MIN}, {notANumber, INT32_MIN}});
    checkValues<float, uint32_t>("uint(x)", {{3e9f, 3000000000}, {-5, 0}, {notANumber, 0}, {1e20f, 4294967040}});
    checkValues<float, int>("int(isnan(x)) + 2 * int(isinf(x))", {{1, 0}, {notANumber, 1}, {-infinity, 2}});
    checkValues<int, int>("(-2147483647 - 1) / i", {{0, INT32_MIN}, {-1, INT32_MIN}, {3, -715827882}});
    checkValues<int, int>("2147483647 % i", {{0, INT32_MAX}, {10, 7}, {INT32_MAX, 0}});
    checkValues<uint32_t, uint32_t>("4294967294u / uint(i)", {{0, 4294967294}, {3, 1431655764}, {4294967295, 0}});
    checkValues<int, int>("(3 << i) + (-64 >> i)", {{2, -4}, {34, -4}, {-30, -4}});
}

TEST_CASE("packing follows section 8.4") {
    checkValues<float, uint32_t>("packSnorm2x16(vec2(x, -x))", {{0.25f, 0xe0002000}, {7, 0x80017fff}});
    checkValues<float, uint32_t>("packUnorm2x16(vec2(x, 1))", {{0.25f, 0xffff4000}, {-7, 0xffff0000}});
    checkValues<float, uint32_t>("packHalf2x16(vec2(x, -2))", {{1, 0xc0003c00},
                                                               {1 + 0x1p-11f, 0xc0003c00},
                                                               {1 + 0x3p-11f, 0xc0003c02},
                                                               {0x3p-24f, 0xc0000003},
                                                               {65520, 0xc0007c00}});
    checkValues<uint32_t, float>("unpackSnorm2x16(uint(i)).y", {{0x80000000, -1}, {0x7fff0000, 1}, {0xffff, 0}});
    checkValues<uint32_t, float>("unpackUnorm2x16(uint(i)).x", {{0xffff, 1}, {0xffff3333, 0.2f}});
    checkValues<uint32_t, float>("unpackHalf2x16(uint(i)).x", {{0xc100, -2.5}, {3, 0x3p-24f}, {0x7c00, infinity}});
}

TEST_CASE("a product fuses with the sum it is written in, and with no other") {
    const Isa isa = GENERATE(from_range(runnableIsas()));
    ShaderRun shader(R"(
        void main() {
            float x = v[0].x, square = x * x;
            o = vec4(x * x - v[0].y, square - v[0].y, v[0].y - x * x, (mat2(-v[0].y) + mat2(x) * x)[1][1]);
        })",
                     isa);
    shader.setVarying(0, [](int) { return 1 + 0x1p-15f; });
    shader.setVarying(1, [](int) { return 1 + 0x1p-14f; });
    shader.run();
    const float residue = isa == Isa::Sse42 ? 0 : 0x1p-30f;
    CHECK(shader.output(0, 0) == residue);
    CHECK(shader.output(1, 0) == 0);
    CHECK(shader.output(2, 0) == -residue);
    CHECK(shader.output(3, 0) == residue);
}

}  // namespace
}  // namespace lanegl::test
