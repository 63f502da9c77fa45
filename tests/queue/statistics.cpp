#include "statistics.hpp"

#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <regex>

#include "robustness/helpers.hpp"
#include "support/catch.hpp"

namespace lanegl::test {

std::map<std::string, long> statisticsOfTestAlone(const char* name) {
    const std::string path = std::filesystem::temp_directory_path() / ("lanegl-stats-" + std::to_string(getpid()));
    const ScopedVariable stats("LANEGL_STATS", "1"), threads("LANEGL_THREADS", "2"), log("STATS_FILE", path);
    REQUIRE(statusOfTestAlone(name) == 0);
    std::map<std::string, long> counts;
    std::ifstream lines(path);
    std::smatch parts;
    for (std::string line; std::getline(lines, line);)
        if (std::regex_match(line, parts, std::regex(" +(.*?) +([0-9]+)"))) counts[parts[1]] = std::stol(parts[2]);
    std::filesystem::remove(path);
    return counts;
}

void reportStatisticsToParent() {
    const char* file = std::getenv("STATS_FILE");
    REQUIRE((file && std::freopen(file, "w", stderr)));
}

}  // namespace lanegl::test
