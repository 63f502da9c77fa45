// Living in someone else's process: forks, control groups, and threads that cannot be had.
#include <unistd.h>

#include <atomic>
#include <filesystem>
#include <fstream>
#include <map>

#include <lanegl/system.hpp>

#include "robustness/helpers.hpp"
#include "support/catch.hpp"
#include "tasks/allowance.hpp"
#include "tasks/workers.hpp"

namespace lanegl::test {
namespace {

// `files` has "cgroup" for the process's groups, and the rest as under /sys/fs/cgroup.
Allowance allowanceOf(const std::map<std::string, std::string>& files) {
    const std::filesystem::path root =
        std::filesystem::temp_directory_path() / ("lanegl-cgroup-" + std::to_string(getpid()));
    for (const auto& [name, text] : files) {
        std::filesystem::create_directories((root / name).parent_path());
        std::ofstream(root / name) << text << '\n';
    }
    const Allowance allowance = Allowance::read(root / "cgroup", root);
    std::filesystem::remove_all(root);
    return allowance;
}

// Only the last triangle is in view, and nothing has asked for it yet.
Context startLargeDraw() {
    constexpr int vertices = 900000;
    Context gl;
    makeProgram(gl, R"(#version 300 es
        void main() { gl_Position = vec4(vec2(gl_VertexID == 899998, gl_VertexID == 899999) * 4.0 - 1.0, 0.0, 1.0); })",
                "#version 300 es\nout lowp vec4 color; void main() { color = vec4(1.0); }");
    gl.drawArrays(Gl::TRIANGLES, 0, vertices);
    return gl;
}

}  // namespace

TEST_CASE("a forked child can finish its parent's draws, make contexts of its own, and exit", "[fork]") {
    const ScopedVariable threads("LANEGL_THREADS", "4");
    for (int round = 0; round < 6; ++round) {
        // The workers are still awake, and a program is being compiled.
        std::optional<Context> gl(std::in_place);
        useFillingProgram(*gl);
        gl->drawArrays(Gl::TRIANGLES, 0, 3);
        REQUIRE(drawsCorrectly());
        useFillingProgram(*gl, "color = vec4(0.0, 1.0, 0.0, 1.0);");

        const auto finishes = [&] {
            const bool hadOldDraw = readPixel(*gl) == white;
            gl->drawArrays(Gl::TRIANGLES, 0, 3);
            return hadOldDraw && readPixel(*gl) == Rgba{0, 255, 0, 255};
        };
        const int status = statusOfChild([&] {
            if (round % 3 == 0) return 0;
            if (!finishes()) return 1;
            if (round % 3 == 1) gl.reset();
            return drawsCorrectly() && systemInfo().threads == 1 ? 0 : 2;
        });
        CAPTURE(round);
        CHECK(status == 0);
        CHECK(finishes());
    }
}

TEST_CASE("a fork or a context's end may come while idle threads work on a draw", "[fork]") {
    const ScopedVariable threads("LANEGL_THREADS", "4");
    for (int round = 0; round < 6; ++round) {
        std::optional<Context> gl = startLargeDraw();
        if (round % 3 == 0) continue;
        CHECK(statusOfChild([&] {
                  const bool isRight = round % 3 == 1 || readPixel(*gl) == white;
                  gl.reset();
                  return isRight ? 0 : 1;
              }) == 0);
        CHECK(readPixel(*gl) == white);
    }
}

TEST_CASE("exit while idle threads work", "[.alone]") {
    static Context kept = startLargeDraw();
    Context abandoned = startLargeDraw();
    useFillingProgram(kept);
    std::exit(kept.getError() == Gl::NO_ERROR ? 0 : 1);
}

TEST_CASE("a process may exit while idle threads work") {
    const ScopedVariable threads("LANEGL_THREADS", "4");
    const ScopedVariable leaks("ASAN_OPTIONS", "detect_leaks=0");  // it cannot see the jobs in oneTBB's queues
    for (int round = 0; round < 3; ++round) CHECK(statusOfTestAlone("exit while idle threads work") == 0);
}

TEST_CASE("an exception in one worker stops the rest, and reaches the caller") {
    Workers workers(GENERATE(1, 4));
    const auto failOnce = [](size_t item, int) {
        if (item == 100) throw std::bad_alloc();
    };
    CHECK_THROWS_AS(workers.forEach(SIZE_MAX / 2, failOnce), std::bad_alloc);
    std::atomic<size_t> sum = 0;
    workers.forEach(101, [&](size_t item, int) { sum += item; });
    CHECK(sum == 5050);
}

// The files are as the kernel's cgroup-v2.rst, cgroup-v1/memory.rst and sched-bwc.rst describe them.
TEST_CASE("the allowance is the tightest among a control group and its ancestors") {
    const auto both = [](const Allowance& allowance) { return std::pair(allowance.memoryBytes, allowance.processors); };
    CHECK(both(allowanceOf({{"cgroup", "0::/job/step"},
                            {"job/memory.max", "1073741824"},
                            {"job/cpu.max", "max 100000"},
                            {"job/step/memory.max", "max"},
                            {"job/step/cpu.max", "250000 100000"},
                            {"other/memory.max", "4096"}})) == std::pair(0x1p30, 2.5));
    CHECK(both(allowanceOf({{"cgroup", "0::/"}, {"memory.max", "8192"}, {"cpu.max", "50000 100000"}})) ==
          std::pair(8192.0, 0.5));
    // Version 1, in a container that has only its own group mounted.
    CHECK(both(allowanceOf({{"cgroup", "5:cpuset:/x\n4:memory:/docker/a:b\n3:cpu,cpuacct:/docker/a:b"},
                            {"memory/memory.limit_in_bytes", "4096"},
                            {"cpu,cpuacct/cpu.cfs_quota_us", "300000"},
                            {"cpu,cpuacct/cpu.cfs_period_us", "100000"}})) == std::pair(4096.0, 3.0));
    const std::pair none = {Allowance::unlimited, Allowance::unlimited};
    CHECK(both(allowanceOf(
              {{"cgroup", "1:cpu:/"}, {"cpu/cpu.cfs_quota_us", "-1"}, {"cpu/cpu.cfs_period_us", "100000"}})) == none);
    CHECK(both(allowanceOf({})) == none);
}

}  // namespace lanegl::test
