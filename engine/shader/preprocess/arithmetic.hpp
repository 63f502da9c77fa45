// Literals, and the integer operators that #if and the language share.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "shader/common/token.hpp"

namespace lanegl::glsl {

// Nothing if the token is not an integer literal. Refuses one that needs more than 32 bits.
std::optional<int32_t> integerValue(const Token& token);

// Nothing if the token is not a float literal. It is rounded to 32 bits, and a subnormal value is 0.
std::optional<float> floatValue(const Token& token, bool allowsSuffix);

// Higher binds tighter; 0 if the token is not a binary operator.
int precedence(const Token& token);

// Both wrap. A division by zero or a shift out of range gives nothing.
int32_t applyUnary(std::string_view op, int32_t operand);
std::optional<int32_t> applyBinary(std::string_view op, int32_t left, int32_t right);

// Evaluates the preprocessor expression that `tokens` starts with, and moves past it. The tokens finish with an End.
int32_t evaluateExpression(std::span<const Token>& tokens);

}  // namespace lanegl::glsl
