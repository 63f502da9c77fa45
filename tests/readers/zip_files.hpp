// ZIP files for the tests, as PKWARE's APPNOTE lays them out, with no compression.
#pragma once

#include <map>
#include <string>

namespace lanegl::scene::test {

// With `isZip64`, the central directory keeps each entry's sizes and offset in a ZIP64 field.
std::string zipOf(const std::map<std::string, std::string>& files, bool isZip64 = false);

}  // namespace lanegl::scene::test
