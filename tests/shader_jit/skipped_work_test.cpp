// Work that the compiler leaves out: vectors with no active lane, words that are never reached, and branches that are
// off.
#include <fmt/format.h>

#include <cmath>

#include "shader_run.hpp"
#include "support/catch.hpp"

namespace lanegl::test {
namespace {

// Gives the first coordinate plus one, and the last of the differences if it is given them.
struct CountingSampler : Sampler {
    mutable int lanes = 0;

    CountingSampler() {
        sample = [](const Sampler& self, const Lookup& lookup, const Row* arguments, Row* results, int count) {
            static_cast<const CountingSampler&>(self).lanes += count;
            for (int lane = 0; lane < count; ++lane) {
                results[0].lanes[lane] = std::bit_cast<uint32_t>(std::bit_cast<float>(arguments[0].lanes[lane]) + 1);
                results[1].lanes[lane] = lookup.differences ? lookup.differences[3].lanes[lane] : 0;
            }
        };
    }
};

TEST_CASE("a loop samples only the vectors that are still in it") {
    const Isa isa = GENERATE(from_range(runnableIsas()));
    ShaderRun shader(R"(
        uniform sampler2D t;
        void main() {
            float x = v[0].x;
            for (int i = 0; i < int(v[0].y); ++i) x = texture(t, vec2(x)).x;
            o = vec4(x, texture(t, vec2(x)).x, 0, 0);
        })",
                     isa);
    const CountingSampler sampler;
    shader.samplers = {&sampler};
    const auto steps = [](int lane) { return lane == 77 ? 100 : lane == 127 ? 3 : 1; };
    shader.setVarying(0, [](int lane) { return float(1000 * lane); });
    shader.setVarying(1, [&](int lane) { return float(steps(lane)); });
    REQUIRE(shader.run());
    for (int lane = 0; lane < batchLanes; ++lane) {
        CHECK(shader.output(0, lane) == float(1000 * lane + steps(lane)));
        CHECK(shader.output(1, lane) == float(1000 * lane + steps(lane) + 1));
    }
    CHECK(sampler.lanes <= 2 * batchLanes + (99 + 2) * laneCount(isa));
}

TEST_CASE("arithmetic on texels that are alike, or alike but for one, gives each lane its own answer") {
    const Isa isa = GENERATE(from_range(runnableIsas()));
    ShaderRun shader(R"(
        uniform sampler2D t;
        uniform int taps;
        vec2 curve(vec2 x) { return pow(x, vec2(2.2, 0.7)) + sin(x); }
        void main() {
            vec2 sum = vec2(0);
            for (int i = 0; i < taps; ++i) sum += curve(vec2(texture(t, v[0].xy).x, 0.5 + sum.x));
            vec2 last = curve(0.01 * sum);
            o = vec4(last, texture(t, last).x, v[0].z);
        })",
                     isa);
    const CountingSampler sampler;
    shader.samplers = {&sampler};
    shader.setUniform<int>("taps", {3});
    const auto expected = [](double texel) {
        const auto curve = [](double x, double y) {
            return std::pair(std::pow(x, 2.2) + std::sin(x), std::pow(y, 0.7) + std::sin(y));
        };
        double x = 0, y = 0;
        for (int i = 0; i < 3; ++i) {
            const auto [dx, dy] = curve(texel, 0.5 + x);
            x += dx, y += dy;
        }
        const auto [red, green] = curve(0.01 * x, 0.01 * y);
        return std::array{red, green, red + 1};
    };
    for (const int odd : {-1, 0, 1, 70, batchLanes - 1}) {
        CAPTURE(odd);
        const auto coordinate = [&](int lane) { return lane == odd ? 2.0f : 0.25f; };
        shader.setVarying(0, coordinate);
        shader.setVarying(2, [](int lane) { return float(lane); });
        REQUIRE(shader.run());
        for (int lane = 0; lane < batchLanes; ++lane) {
            for (int row = 0; row < 3; ++row)
                REQUIRE(shader.output(row, lane) == Approx(expected(coordinate(lane) + 1)[row]).epsilon(1e-4));
            REQUIRE(shader.output(3, lane) == float(lane));
        }
    }
}

TEST_CASE("scattered lanes of a long loop are packed, unless a lookup needs their quads") {
    const Isa isa = GENERATE(from_range(runnableIsas()));
    ShaderRun shader(R"(
        uniform sampler2D t;
        uniform int two;
        void main() {
            float x = v[0].x, tally[12];
            for (int round = 0; round < two; ++round)
                for (int i = 0; i < int(v[0].y); ++i) tally[int(x = texture(t, vec2(x)).x) % 12] += v[0].z;
            o = vec4(x, tally[0], v[0].x, 0);
        })",
                     isa);
    CountingSampler sampler;
    sampler.plan.needsLod = GENERATE(false, true);
    shader.samplers = {&sampler};
    shader.setUniform("two", std::vector{2});
    const auto steps = [](int lane) { return lane % 4 == lane / 4 % 4 ? 1200 - 12 * (lane % 7) : 0; };
    shader.setVarying(0, [](int lane) { return float(lane); });
    shader.setVarying(1, [&](int lane) { return float(steps(lane)); });
    shader.setVarying(2, [](int lane) { return float(lane + 1); });
    const int count = GENERATE(batchLanes - 6, batchLanes);
    REQUIRE(shader.run(count));
    for (int lane = 0; lane < count; ++lane) {
        CHECK(shader.output(0, lane) == float(lane + 2 * steps(lane)));
        CHECK(shader.output(1, lane) == float((lane + 1) * steps(lane)) / 6);
        CHECK(shader.output(2, lane) == float(lane));
    }
    CHECK((sampler.lanes < 1200 * batchLanes) == !sampler.plan.needsLod);
}

TEST_CASE("a lookup in a branch keeps the differences of pixels that have left their quads") {
    ShaderRun shader(R"(
        uniform sampler2D t;
        void main() { if (v[0].z > 0.0) o.xy = texture(t, v[0].xy).xy; o.zw = pow(sin(v[1].xy), cos(v[1].zw)); })",
                     GENERATE(from_range(runnableIsas())));
    const CountingSampler sampler;
    shader.samplers = {&sampler};
    shader.isCompacted = true;
    const auto samples = [](int lane) { return lane == 40 || lane >= 120; };
    shader.setVarying(0, [](int lane) { return float(lane); });
    shader.setVarying(2, [&](int lane) { return float(samples(lane)); });
    shader.setVarying(8 + 3, [](int lane) { return float(5 * lane); });
    REQUIRE(shader.run());
    for (int lane = 0; lane < batchLanes; ++lane) {
        CHECK(shader.output(0, lane) == float(samples(lane) ? lane + 1 : 0));
        CHECK(shader.output(1, lane) == float(samples(lane) ? 5 * lane : 0));
    }
}

TEST_CASE("coordinates that all lanes share are sampled in one vector") {
    const Isa isa = GENERATE(from_range(runnableIsas()));
    ShaderRun shader(R"(
        uniform sampler2D t;
        uniform int n;
        void main() { for (int i = 0; i < n; ++i) o.x += v[0].x * texture(t, vec2(i)).x; })",
                     isa);
    const CountingSampler sampler;
    shader.samplers = {&sampler};
    shader.setUniform("n", std::vector{10});
    shader.setVarying(0, [](int lane) { return float(lane); });
    REQUIRE(shader.run());
    for (int lane = 0; lane < batchLanes; ++lane) CHECK(shader.output(0, lane) == float(55 * lane));
    CHECK(sampler.lanes == 10 * laneCount(isa));
}

TEST_CASE("a shared texelFetch that reads ahead gives the right texel, whichever way the loop goes") {
    const Isa isa = GENERATE(from_range(runnableIsas()));
    ShaderRun shader(R"(
        uniform highp isampler2D t;
        uniform int n, stride;
        void main() {
            int sum = int(v[0].x);
            for (int y = 0; y < n; ++y)
                for (int x = 0; x < 10 * n; ++x) sum = sum * 3 + texelFetch(t, ivec2(x * stride, y), x / 16).x;
            o.x = intBitsToFloat(sum);
        })",
                     isa);
    CountingSampler sampler;
    sampler.sample = [](const Sampler& self, const Lookup&, const Row* arguments, Row* results, int count) {
        static_cast<const CountingSampler&>(self).lanes += count;
        for (int lane = 0; lane < count; ++lane)
            results[0].lanes[lane] =
                arguments[0].lanes[lane] + 1000 * arguments[1].lanes[lane] + 77 * arguments[sampleLodRow].lanes[lane];
    };
    shader.samplers = {&sampler};
    shader.setUniform("n", std::vector{3});
    for (const int stride : {0, -1, 3, 17, 1}) {
        shader.setUniform("stride", std::vector{stride});
        sampler.lanes = 0;
        REQUIRE(shader.run());
        uint32_t sum = 0;
        for (int y = 0; y < 3; ++y)
            for (int x = 0; x < 30; ++x) sum = sum * 3 + x * stride + 1000 * y + 77 * (x / 16);
        CHECK(shader.output<uint32_t>(0, batchLanes - 1) == sum);
    }
    CHECK(sampler.lanes == 3 * 32);
}

TEST_CASE("a local array is zero at each call, whatever the call before it wrote") {
    const int length = GENERATE(9, 32, 33, 127, 1024);
    // Past some number of accesses, the compiler clears arrays whole.
    std::string moreReads;
    for (int i = 0, reads = GENERATE(0, 150); i < reads; ++i)
        moreReads += fmt::format("sum += a[read + {}] * zero;", i);
    ShaderRun shader(fmt::format(R"(
        uniform int three, zero;
        int f(int written, int read) {{
            int a[{0}], sum = 0;
            a[written] = 1;
            a[2] += 10;
            {1}
            return sum + a[read] + 100 * a[{0} - 1] * (written & 1);
        }}
        void main() {{ for (int i = 0; i < three; ++i) o[i] = float(f(int(v[0].x) + i, int(v[0].x) + 1)); }})",
                                 length, moreReads),
                     runnableIsas()[length % runnableIsas().size()]);
    shader.setUniform("three", std::vector{3});
    const auto firstOf = [](int lane) { return lane * lane / 12; };
    shader.setVarying(0, [&](int lane) { return float(firstOf(lane)); });
    REQUIRE(shader.run());
    for (int lane = 0; lane < batchLanes; ++lane) {
        for (int i = 0; i < 3; ++i) {
            const int first = firstOf(lane);
            std::vector<int> a(length);
            a[std::min(first + i, length - 1)] = 1;
            a[2] += 10;
            REQUIRE(shader.output(i, lane) ==
                    float(a[std::min(first + 1, length - 1)] + 100 * a.back() * ((first + i) & 1)));
        }
    }
}

TEST_CASE("arithmetic on uniforms is right on both sides of the branches that guard it") {
    ShaderRun shader(R"(
        uniform int mode, divisor, table[4];
        int work(int x) { for (int i = 0; i < 12; ++i) x = (x * 3 + table[x & 3]) / divisor + i; return x; }
        void main() {
            int joined = 0, lane = int(v[0].x);
            if (mode == 1) {
                joined = work(1);
            } else if (mode > 1) {
                if (mode == 3 && lane > 5) o.y = float(work(2) + lane);
                joined = work(3) / divisor;
            }
            o.x = float(joined);
            if (mode == 4) return;
            o.z = float(mode == 0 ? work(3) : work(4));
        })",
                     runnableIsas().back());
    const std::vector table{5, 6, 7, 8};
    const auto work = [&](int x) {
        for (int i = 0; i < 12; ++i) x = (x * 3 + table[x & 3]) / 2 + i;
        return x;
    };
    shader.setUniform("divisor", std::vector{2});
    shader.setUniform("table[0]", table);
    shader.setVarying(0, [](int lane) { return float(lane); });
    for (const int mode : {4, 0, 1, 2, 3}) {
        CAPTURE(mode);
        shader.setUniform("mode", std::vector{mode});
        const auto derived = std::span(shader.uniforms).subspan(shader.interface().uniformWords);
        std::ranges::fill(derived, ShaderRun::untouched);
        REQUIRE(shader.run());
        CHECK(shader.output(0, 9) == float(mode == 0 ? 0 : mode == 1 ? work(1) : work(3) / 2));
        CHECK(shader.output(1, 9) == float(mode == 3 ? work(2) + 9 : 0));
        CHECK(shader.output(2, 9) == float(mode == 4 ? 0 : mode == 0 ? work(3) : work(4)));
        if (mode == 0) CHECK(std::ranges::count(derived, ShaderRun::untouched) > 0);
    }
}

}  // namespace
}  // namespace lanegl::test
