#pragma once

#include <climits>
#include <functional>
#include <string>
#include <vector>

#include "fuzz/api/sequence.hpp"
#include "pipeline/canvas.hpp"
#include "support/environment.hpp"

namespace lanegl::test {

using Gl = Context;

inline constexpr Rgba clear = {0, 0, 0, 0}, white = {255, 255, 255, 255};

// Uses a program that needs no attributes: every three vertices are a triangle over the whole viewport.
// `body` sets `color`.
WebGLProgram useFillingProgram(Context& gl, const std::string& body = "color = vec4(1.0);",
                               const std::string& globals = "");

// Makes a context, compiles and draws on several tiles, and says whether the picture is right.
bool drawsCorrectly();

// Seeded input for playSequence.
std::vector<uint8_t> randomSequence(unsigned seed);

using Play = std::function<Transcript(std::span<const uint8_t>)>;
Transcript playPlainly(std::span<const uint8_t> bytes);

// "none", or where seeded sequences first answer differently under `play` than when played plainly.
std::string differences(const Play& play, unsigned firstSeed, unsigned count = 100);

// The fixture of a test that plays sequences. A cache of its own has their programs compiled once.
class Sequences : SequenceLimits {
public:
    Sequences();
    ~Sequences();

private:
    const std::string folder;
    const ScopedVariable variable;
};

// A number from /proc/self/status. Sizes are in KiB.
long processStatus(const std::string& field);

// What malloc has handed out and not got back.
size_t heapBytes();

// Runs `body` in a forked child, which then leaves through exit() with the result. One that hangs is ended by SIGALRM.
// Returns what waitpid gives, so 0 for success.
int statusOfChild(const std::function<int()>& body);

// The same, for a hidden test case that needs a new process.
int statusOfTestAlone(const char* name);

}  // namespace lanegl::test
