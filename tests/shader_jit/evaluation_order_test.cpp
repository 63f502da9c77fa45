// What the front end rewrites for glslang must still compute what the specification says.
#include "shader_run.hpp"
#include "support/catch.hpp"

namespace lanegl::test {
namespace {

TEST_CASE("operands are evaluated once each, from left to right") {
    const auto [body, expected] = GENERATE(table<std::string, float>({
        {"float x = 1.0; o.x = digits(x, ++x);", 12},
        {"float x = 1.0; o.x = digits((0.0, x), bump(x));", 12},
        {"o.x = digits(g, bumpGlobal());", 12},
        {"S s = S(1.0); o.x = member(s, ++s.x);", 12},
        {"float a[2] = float[](1.0, 5.0); int i = 0; o.x = digits(a[i++], ++a[0]) + 100.0 * float(i);", 112},
        {"float a[2], b[2] = float[](3.0, 4.0); o.x = float((a = b).length()); o.x += 10.0 * a[1];", 42},
        {"int i = 0; switch (i++) { case 0: o.x = 10.0; case 1: ; } o.x += float(i);", 11},
        {"o.x = +determinant(transposed);", -2},
        {"o.x = float((vec2(1) == vec2(1)) == true) + 10.0 * float(mat2(1) != mat2(2) != true);", 1},
        {"const bool same = ivec3(2) == ivec3(2); o.x = float(same == (1 == 1));", 1},
    }));
    CAPTURE(body);
    ShaderRun shader(R"(
        struct S { float x; };
        const mat2 transposed = transpose(mat2(1, 2, 3, 4));
        float g = 1.0;
        float digits(float tens, float ones) { return 10.0 * tens + ones; }
        float member(S s, float ones) { return digits(s.x, ones); }
        float bump(inout float x) { return ++x; }
        float bumpGlobal() { return ++g; }
        void main() {)" + body +
                         "}",
                     runnableIsas().front());
    REQUIRE(shader.run(1));
    CHECK(shader.output(colorRow, 0) == expected);
}

}  // namespace
}  // namespace lanegl::test
