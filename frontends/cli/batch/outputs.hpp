#pragma once

#include <tbb/task_group.h>

#include <deque>
#include <functional>

#include "cli/batch/options.hpp"
#include "cli/batch/transforms.hpp"
#include "image/webp_animation.hpp"

namespace lanegl::cli {

// Encodes one model's files, on idle threads while the next view is drawn. They gather in a staging folder, so that a
// model that fails changes nothing.
class Outputs {
public:
    Outputs(const BatchOptions& options, std::string name, std::filesystem::path staging, const Scene& scene,
            const Playback& playback);
    Outputs(const Outputs&) = delete;
    Outputs& operator=(const Outputs&) = delete;
    ~Outputs();

    void add(Frame frame);
    // After the last view.
    void addPointCloud(std::vector<SurfacePoint> points, std::vector<std::string>& warnings);

    // Moves the files into place, and returns their names below the output folder, the first picture first. What
    // an earlier run left in the model's folder of views is removed.
    std::vector<std::string> commit();

private:
    void addToAnimation(const std::shared_ptr<const Frame>& frame);
    void addToDataset(const std::shared_ptr<const Frame>& frame);
    void stagePass(const std::string& file, const std::shared_ptr<const Frame>& frame, Pass pass);
    void stageAnimation();
    void stage(const std::string& file, std::function<FileContents()> encode);
    void stageCameras(std::string_view file, std::span<const DatasetFrame> cameras);
    void stageTransforms();
    bool suitsGaussianSplatting() const;
    void writeOneFile() const;

    const BatchOptions& options;
    const Playback& playback;
    std::string name;
    std::filesystem::path staging;
    DatasetFacts facts;
    FileContents oneFile;
    std::vector<std::string> files;
    std::vector<DatasetFrame> frames;
    std::deque<image::WebpFrame> animation;  // a task fills each while more are added
    std::shared_ptr<const Frame> previous;
    tbb::task_group encoding;
};

}  // namespace lanegl::cli
