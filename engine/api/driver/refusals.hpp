#pragma once

#include <string_view>

namespace lanegl::es {

// A function that refuses the call, and names it. Null after some thousands of names.
void* makeRefusal(std::string_view name);

}  // namespace lanegl::es
