#include "api/option_checks.hpp"

#include <cmath>

namespace lanegl::scene {

void checkTime(double seconds) { require(std::isfinite(seconds), "the time must be a finite number of seconds"); }

void checkQuality(int quality) { requireRange("the quality", quality, 1, 100); }

void checkOptions(const LoadOptions& options) {
    checkTime(options.time.value_or(0));
    requireRange("the smoothing angle", options.smoothAngle.value_or(0), 0.0, 180.0);
}

void checkOptions(const RenderOptions& options, Size size) {
    require(!options.passes.isEmpty(), "there must be at least one pass");
    require(!std::isnan(options.timeLimit), "the time limit must be a number");
    require(std::isfinite(options.look.environmentRotation), "the environment's rotation must be finite");
    requireRange("the point size", options.pointSize, 1.0f, mostPointSize);
    requireRange("the exposure", options.look.exposure, 0.0, mostExposure);
    requireRange("supersample", options.supersample, 1, mostSupersampling);
    requireSize({size.width * options.supersample, size.height * options.supersample}, "the supersampled picture");
}

}  // namespace lanegl::scene
