// What is spliced into a shader where glslang would get it wrong. The parser only finds the places, which are given
// as indices into the translation's tokens.
#pragma once

#include <span>
#include <utility>

#include "shader/glslang/translation.hpp"

namespace lanegl::glsl::workaround {

// glslang drops a unary plus without looking at its operand.
inline constexpr std::string_view unaryPlus = "- -";

// It does not count a statement that does nothing, and then misses one after the last label of a switch.
inline constexpr std::string_view endOfSwitch = "break;";

// It reads a variable that is an argument only after it has evaluated all the others, as in f(i, i++).
void readArgumentNow(Translation& translation, size_t start, size_t end);

// It drops the operand of length(), effects and all. This opens a parenthesis, to be closed after the call.
void keepEffectsOfArray(Translation& translation, size_t start);

// It folds a == b to one bool and a tail as long as a, and would compare the tail too. Negation drops it.
void trimComparison(Translation& translation, size_t start);

// It does not tell int labels from uint ones, so it gets comparisons to check, where nothing reaches them.
void compareLabels(Translation& translation, std::span<const std::pair<size_t, size_t>> values);

// It takes an array of any size that it works out. Past `most` it now sees 0, and refuses.
void boundArraySize(Translation& translation, size_t start, int most);

// It refuses every variable index into a fragment output. A swizzle can be assigned to, and is no output to it.
void indexThroughSwizzle(Translation& translation, size_t bracket, int components);
// For the same reason the shader works on a global array, which a new main copies out.
void writeFragDataThroughCopy(Translation& translation, int length);

}  // namespace lanegl::glsl::workaround
