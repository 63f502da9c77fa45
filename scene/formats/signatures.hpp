// Tells the format of a file by its contents.
#pragma once

#include <string_view>

namespace lanegl::scene {

inline constexpr size_t glbSignatureBytes = 8;

bool startsAsGlb(std::string_view contents);

// The end of a name that the file could have, which may be that of a format that is not read. Text with no signature is
// taken for OBJ.
std::string_view suffixByContents(std::string_view contents);

}  // namespace lanegl::scene
