// The results of each workload on both drivers, side by side.
#pragma once

#include <limits>
#include <optional>

#include "frames/workload.hpp"

namespace lanegl::frames {

// One workload on one driver.
struct Entry {
    double milliseconds = std::numeric_limits<double>::infinity();  // for a step, in its best repetition
    std::optional<Picture> picture;                                 // of step 0
    int steps = 0;
};

struct Contest {
    std::string name;
    const Group* group;
    const Workload* workload;
    Entry llvmpipe, lanegl;
};

// Prints a Markdown table for each group, of the contests that both drivers ran. Returns whether all pictures agree.
bool printTables(const std::vector<Contest>& contests);

}  // namespace lanegl::frames
