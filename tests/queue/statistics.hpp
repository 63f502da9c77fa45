// What LANEGL_STATS says. It speaks as a process ends, so a test case that is to be counted has a process of its own.
#pragma once

#include <map>
#include <string>

namespace lanegl::test {

// The whole numbers, by their labels. The case must begin with reportStatisticsToParent.
std::map<std::string, long> statisticsOfTestAlone(const char* name);
void reportStatisticsToParent();

}  // namespace lanegl::test
