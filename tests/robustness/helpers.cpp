#include "robustness/helpers.hpp"

#include <malloc.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <filesystem>
#include <fstream>

namespace lanegl::test {
namespace {

std::string makeFolder() {
    std::string path = std::filesystem::temp_directory_path() / "lanegl-robustness-XXXXXX";
    if (!mkdtemp(path.data())) throw std::runtime_error("cannot make " + path);
    return path;
}

}  // namespace

WebGLProgram useFillingProgram(Context& gl, const std::string& body, const std::string& globals) {
    return makeProgram(
        gl, R"(#version 300 es
        void main() {
            int corner = gl_VertexID % 3;
            gl_Position = vec4(corner == 1 ? 3.0 : -1.0, corner == 2 ? 3.0 : -1.0, 0.0, 1.0);
        })",
        "#version 300 es\nprecision highp float; out vec4 color;" + globals + "void main() {" + body + "}");
}

bool drawsCorrectly() {
    constexpr int size = 200;
    Context gl({.width = size, .height = size});
    useFillingProgram(gl, "color = vec4(floor(gl_FragCoord.xy) / 255.0, 0.0, 1.0);");
    gl.drawArrays(Gl::TRIANGLES, 0, 3);
    return readPixel(gl, 10, 190) == Rgba{10, 190, 0, 255} && gl.getError() == Gl::NO_ERROR;
}

std::vector<uint8_t> randomSequence(unsigned seed) {
    Random random(seed);
    std::vector<uint8_t> bytes(1000);
    for (uint8_t& byte : bytes) byte = uint8_t(random.between(0, 255));
    return bytes;
}

Transcript playPlainly(std::span<const uint8_t> bytes) { return playSequence(bytes); }

std::string differences(const Play& play, unsigned firstSeed, unsigned count) {
    std::string found;
    unsigned compared = 0, draws = 0;
    for (unsigned seed = firstSeed; seed < firstSeed + count; ++seed) {
        const std::vector<uint8_t> bytes = randomSequence(seed);
        const Transcript other = play(bytes), plain = playPlainly(bytes);
        if (!plain.isRepeatable || !other.isRepeatable) continue;
        ++compared, draws += plain.draws;
        if (const auto first = std::ranges::mismatch(plain.answers, other.answers).in1; first != plain.answers.end())
            found += "seed " + std::to_string(seed) + ", step " + std::to_string(first - plain.answers.begin()) + "; ";
    }
    if (draws < count) return "only " + std::to_string(draws) + " draws in " + std::to_string(compared) + " sequences";
    return found.empty() ? "none" : found;
}

Sequences::Sequences() : folder(makeFolder()), variable("LANEGL_SHADER_CACHE", folder) {}

Sequences::~Sequences() {
    std::error_code ignored;
    std::filesystem::remove_all(folder, ignored);
}

long processStatus(const std::string& field) {
    std::ifstream status("/proc/self/status");
    for (std::string line; getline(status, line);)
        if (line.starts_with(field + ":")) return std::stol(line.substr(field.size() + 1));
    throw std::runtime_error("/proc/self/status has no " + field);
}

size_t heapBytes() {
    const struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

int statusOfChild(const std::function<int()>& body) {
    std::fflush(nullptr);
    const pid_t child = fork();
    if (child == 0) {
        for (const int signal : {SIGABRT, SIGFPE, SIGSEGV}) std::signal(signal, SIG_DFL);  // from Catch's
        alarm(120);
        std::exit([&]() noexcept { return body(); }());
    }
    int status = -1;
    waitpid(child, &status, 0);
    return status;
}

int statusOfTestAlone(const char* name) {
    return statusOfChild(
        [&] { return execl("/proc/self/exe", "robustness_test", name, "--out", "/dev/null", nullptr); });
}

}  // namespace lanegl::test
