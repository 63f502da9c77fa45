#include "shader/desktop/token_checks.hpp"

namespace lanegl::glsl::desktop {

void checkTokens(std::span<const Token>, const Dialect&) {}

}  // namespace lanegl::glsl::desktop
