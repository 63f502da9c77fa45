// Tells the format of a file by its contents.
#pragma once

#include <string_view>

namespace lanegl::scene {

inline constexpr size_t signatureBytes = 32;  // enough for these two

bool startsAsGlb(std::string_view contents);
// What a clone holds in place of a large file until that is fetched.
bool startsAsLfsPointer(std::string_view contents);

// The end of a name that the file could have, which may be that of a format that is not read. Text with no signature is
// taken for OBJ.
std::string_view suffixByContents(std::string_view contents);

}  // namespace lanegl::scene
