// Whole files in and out. A failure throws an Error that gives the cause alone: name the file with concerning().
#pragma once

#include <filesystem>
#include <span>

#include "cli/support/bytes.hpp"

namespace lanegl::cli {

// Whether the file's name ends in `suffix`, which is in lower case, in either case.
bool hasSuffix(const std::filesystem::path& path, std::string_view suffix);

// Reads a regular file.
Bytes readFile(const std::filesystem::path& path);

// The file that `reference`, a relative path found inside `referrer`, names. Refuses one that lies outside the folder
// tree of `referrer` and those of `others`, whether through "..", an absolute path or a symbolic link.
std::filesystem::path fileBeside(const std::filesystem::path& referrer, std::string_view reference,
                                 std::span<const std::filesystem::path> others = {});

// Afterwards the file holds all of `contents`, or is as it was before.
void writeFileAtomically(const std::filesystem::path& path, std::span<const std::byte> contents);

}  // namespace lanegl::cli
