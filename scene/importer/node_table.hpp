#pragma once

#include <map>
#include <optional>
#include <vector>

#include "importer/assimp.hpp"

namespace lanegl::scene::importer {

// Which of assimp's nodes each of the model's is. Bones, channels and cameras know a node only by its name.
struct NodeTable {
    std::vector<const aiNode*> sources;
    std::map<std::string_view, size_t> named;  // of several, the nearest to the root

    std::optional<size_t> find(const aiString& name) const {
        const auto found = named.find(textOf(name));
        return found == named.end() ? std::nullopt : std::optional(found->second);
    }
};

}  // namespace lanegl::scene::importer
