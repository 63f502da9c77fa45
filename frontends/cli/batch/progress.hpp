#pragma once

#include "cli/batch/record.hpp"
#include "cli/batch/stopwatch.hpp"

namespace lanegl::cli {

// Tells standard error of warnings and failures, above a progress bar if it is a terminal.
class Progress {
public:
    explicit Progress(size_t total);
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress() { erase(); }

    void add(const Record& record);
    void draw();

    size_t failures() const { return failed; }

private:
    void erase();

    size_t total;
    size_t finished = 0;
    size_t failed = 0;
    bool hasBar;
    bool isShown = false;
    Stopwatch sinceStart;
    Stopwatch sinceDrawn;
};

}  // namespace lanegl::cli
