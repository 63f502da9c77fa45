#include "frames/tables.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace lanegl::frames {
namespace {

constexpr const char* rowFormat = "| {:<56} | {:>12} | {:>10} | {:>8} | {:<8} |\n";

// Three significant digits, and never an exponent.
std::string figure(double value) {
    return fmt::format("{:.{}f}", value, std::max(0, 2 - int(std::floor(std::log10(value)))));
}

bool printTable(const std::vector<const Contest*>& contests) {
    fmt::print("\n");
    fmt::print(rowFormat, contests.front()->group->heading, "llvmpipe, ms", "LaneGL, ms", "Ratio", "Pictures");
    fmt::print("|{0:-<58}|{0:-<13}:|{0:-<11}:|{0:-<9}:|{0:-<10}|\n", "");
    bool allAgree = true;
    double llvmpipeLogs = 0, laneglLogs = 0;
    for (const Contest* contest : contests) {
        const double llvmpipe = contest->llvmpipe.milliseconds, lanegl = contest->lanegl.milliseconds;
        const Difference difference = compare(*contest->llvmpipe.picture, *contest->lanegl.picture);
        const std::string verdict = difference.isSmall()
                                        ? "agree"
                                        : fmt::format("DIFFER by {:.1f} levels, and widely in {:.2f}% of blocks",
                                                      difference.mean, difference.outliers);
        fmt::print(rowFormat, contest->workload->description, figure(llvmpipe), figure(lanegl),
                   figure(llvmpipe / lanegl), verdict);
        allAgree &= difference.isSmall();
        llvmpipeLogs += std::log(llvmpipe);
        laneglLogs += std::log(lanegl);
    }
    const auto mean = [&](double logs) { return figure(std::exp(logs / double(contests.size()))); };
    fmt::print(rowFormat, "**Geometric mean**", mean(llvmpipeLogs), mean(laneglLogs),
               "**" + mean(llvmpipeLogs - laneglLogs) + "**", "");
    return allAgree;
}

}  // namespace

bool printTables(const std::vector<Contest>& contests) {
    std::vector<std::vector<const Contest*>> tables;
    for (const Contest& contest : contests) {
        if (!contest.llvmpipe.picture || !contest.lanegl.picture) continue;
        if (tables.empty() || tables.back().front()->group != contest.group) tables.emplace_back();
        tables.back().push_back(&contest);
    }
    bool allAgree = true;
    for (const auto& table : tables) allAgree &= printTable(table);
    return allAgree;
}

}  // namespace lanegl::frames
