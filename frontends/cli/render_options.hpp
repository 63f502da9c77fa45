// The command line of `lanegl render`.
#pragma once

#include "cli/batch/options.hpp"
#include "cli/subcommands.hpp"
#include "formats/strings.hpp"

namespace lanegl::cli {

struct RenderArguments {
    std::vector<std::string> models;
    std::optional<std::string> list;
    std::optional<std::string> root;
    std::string output;
    std::optional<std::string> cameras;
    std::optional<SequenceFormat> format;
    BatchOptions options;
};

void addRenderOptions(CLI::App& command, RenderArguments& arguments);

// Of the options that can change an output.
std::string digestOf(const CLI::App& command);

// Finds a row of a table by its name, in either case.
template <class Row, size_t count>
auto rowOf(const Row (&table)[count]) {
    return [&table](const std::string& name) -> std::optional<const Row*> {
        for (const Row& row : table)
            if (row.name == inLowerCase(name)) return &row;
        return std::nullopt;
    };
}

}  // namespace lanegl::cli
