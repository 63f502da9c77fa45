#pragma once

#include <tbb/task_group.h>

#include <functional>

#include "cli/batch/options.hpp"
#include "cli/batch/transforms.hpp"

namespace lanegl::cli {

// Encodes one model's files, on idle threads while the next view is drawn. They gather in a staging folder, so that a
// model that fails changes nothing.
class Outputs {
public:
    Outputs(const BatchOptions& options, std::string name, std::filesystem::path staging);
    Outputs(const Outputs&) = delete;
    Outputs& operator=(const Outputs&) = delete;
    ~Outputs();

    void add(const Camera& camera, View view);

    // Moves the files into place, and returns their names below the output folder, the first picture first.
    std::vector<std::string> commit();

private:
    void stage(const std::string& file, std::function<FileContents()> encode);
    void stageCameras(const std::string& file, std::span<const Frame> cameras);
    void stageTransforms();

    const BatchOptions& options;
    std::string name;
    std::filesystem::path staging;
    std::vector<std::string> files;
    std::vector<Frame> frames;
    tbb::task_group encoding;
};

// Whether a file that Outputs wrote holds a view's colours.
bool isColorFile(std::string_view file, std::string_view name);

}  // namespace lanegl::cli
