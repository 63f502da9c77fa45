#pragma once

#include <vector>

#include "shader/program_interface.hpp"

namespace lanegl {

// What transform feedback writes for a vertex: for each buffer, the last stage's output row of each word.
inline std::vector<std::vector<int>> feedbackRecords(const ProgramInterface& interface) {
    std::vector<std::vector<int>> buffers;
    for (const FeedbackVarying& varying : interface.feedbackVaryings) {
        if (buffers.empty() || !interface.feedbackInterleaved) buffers.emplace_back();
        for (int i = 0; i < varying.components; ++i) buffers.back().push_back(varying.firstRow + i);
    }
    return buffers;
}

}  // namespace lanegl
