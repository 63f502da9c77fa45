// Which models a run draws, and what their outputs are called.
#pragma once

#include <filesystem>
#include <lanegl/scene/options.hpp>
#include <optional>
#include <string>
#include <vector>

#include "cli/support/scene_names.hpp"

namespace lanegl::cli {

struct Input {
    std::string path;    // as the user gave it, or as it was found in a folder
    std::string name;    // its path below the root. No two inputs of a run have the same.
    std::string fault;   // if not empty, why this folder could not be searched
    std::string folder;  // the outermost one that was given and holds it, if any: the model may read all of it
};

// The options, with the input's folder among those that may be read.
LoadOptions loadOptionsFor(const Input& input, LoadOptions options);

struct Shard {
    size_t index = 0;  // from 0
    size_t count = 1;
    std::optional<size_t> task;  // of a Slurm array whose tasks each have a model of their own
};

// A path on each line, without the quotes and blanks around it; "-" is standard input. With a zero byte anywhere, zero
// bytes end the paths instead, and nothing is taken off.
std::vector<std::string> readList(const std::string& file);

// The files, and the models in the folders, each once and sorted by name. Models in formats that cannot be read are
// among them, so that they fail by name. By default the root is the deepest folder that holds all of `paths`.
std::vector<Input> findInputs(const std::vector<std::string>& paths, const std::optional<std::string>& root);

// From "I/N".
std::optional<Shard> parseShard(std::string_view text);

std::vector<Input> takeShard(std::vector<Input> inputs, Shard shard);

}  // namespace lanegl::cli
