#pragma once

#include <lanegl/scene/frame.hpp>

namespace lanegl::scene {

// Frames as one WebP file that loops for ever. They are compressed a few at a time, on all of LaneGL's threads, so only
// the file grows with their number.
class [[gnu::visibility("default")]] AnimatedWebp {
public:
    // The rate is from 0.01 to 90, above which browsers slow a file down. The quality is as in Frame::encode.
    explicit AnimatedWebp(double framesPerSecond = 30, int quality = 90);
    AnimatedWebp(AnimatedWebp&& other) noexcept;
    AnimatedWebp& operator=(AnimatedWebp&& other) noexcept;
    ~AnimatedWebp();

    // Copies the colour pass, which must be of the same size in every frame.
    void add(const Frame& frame);

    // More frames may be added afterwards.
    std::vector<std::byte> encode();
    // Afterwards the file is whole, or as it was before.
    void save(const std::filesystem::path& path);

private:
    struct [[gnu::visibility("hidden")]] State;
    std::unique_ptr<State> state;
};

}  // namespace lanegl::scene
