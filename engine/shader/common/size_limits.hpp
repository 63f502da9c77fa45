// Neither glslang nor LLVM can be stopped, and both recurse. These limits keep their time, memory and stack in bounds.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>

#include "shader/common/compile_error.hpp"

namespace lanegl::glsl {

struct SizeLimit {
    int64_t most;
    std::string_view what;

    // `where` starts the message.
    void check(int64_t amount, const auto&... where) const {
        if (amount > most) refuse(where..., "the shader is over the limit of ", most, " ", what);
    }
};

inline constexpr SizeLimit sourceLimit{1 << 24, "bytes of source"};
inline constexpr SizeLimit macroLimit{1 << 22, "tokens in macros and their expansions"};
inline constexpr SizeLimit tokenLimit{1 << 19, "tokens after preprocessing"};
inline constexpr SizeLimit constantLimit{1 << 30, "for its different constants times their uses"};
inline constexpr SizeLimit nestingLimit{256, "levels of nesting"};
inline constexpr SizeLimit chainLimit{1024, "chained operators or else-ifs"};
inline constexpr SizeLimit branchLimit{4096, "branches, loops and labels in a function"};
inline constexpr SizeLimit functionLimit{1024, "functions"};
inline constexpr SizeLimit parameterLimit{256, "parameters in a function"};
inline constexpr SizeLimit callLimit{4096, "pairs of calling and called function"};
inline constexpr SizeLimit argumentLimit{1 << 15, "arguments in a call"};  // a SPIR-V instruction has 65535 words
inline constexpr SizeLimit variableLimit{1 << 15, "inputs, outputs and uniforms"};
inline constexpr SizeLimit structureLimit{1024, "structures and blocks"};
inline constexpr SizeLimit memberLimit{4096, "members in a structure or block, nested ones included"};
inline constexpr SizeLimit structureDepthLimit{16, "levels of nested structures"};
inline constexpr SizeLimit subscriptLimit{16, "subscripts in a row"};
inline constexpr SizeLimit typeLimit{1 << 16, "components in one array or structure"};
inline constexpr SizeLimit aggregateLimit{1 << 19, "components in arrays and structures that are used whole"};
inline constexpr SizeLimit storageLimit{1 << 16, "components in local and global arrays and structures"};
inline constexpr SizeLimit inlinedLimit{1 << 19, "operations after inlining"};
inline constexpr SizeLimit inlinedBranchLimit{2048, "nested branches and cases after inlining"};
inline constexpr SizeLimit inlinedLoopLimit{64, "nested loops after inlining"};
inline constexpr SizeLimit routineLimit{1 << 18, "instructions, with branches and indices turned into selections"};
inline constexpr SizeLimit pendingLimit{1 << 23, "for its variables' components times its unfinished branches"};
inline constexpr SizeLimit translationLimit{1 << 27, "steps to follow its variables through its branches and loops"};
inline constexpr SizeLimit uniformNameLimit{1 << 24, "bytes in the names of its uniforms"};

// What counts against branchLimit: glslang recurses once for each of a function's basic blocks, even where they only
// follow each other.
inline bool startsBranch(std::string_view token) {
    constexpr std::string_view starts[] = {"if", "for", "while", "switch", "case", "?", "&&", "||"};
    return std::ranges::count(starts, token);
}

// For an array whose size only glslang can work out, such as one that calls a built-in function.
inline constexpr int maxComputedArrayLength = 4096;

}  // namespace lanegl::glsl
