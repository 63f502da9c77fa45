#include "cli/support/writing.hpp"

#include <unistd.h>

#include <csignal>

namespace lanegl::cli {

Descriptor::~Descriptor() {
    if (number >= 0) close(number);
}

bool writeAll(int descriptor, std::string_view text) {
    while (!text.empty()) {
        const ssize_t length = write(descriptor, text.data(), text.size());
        if (length < 0) return false;
        text.remove_prefix(length);
    }
    return true;
}

void surviveFileSizeLimit() { std::signal(SIGXFSZ, SIG_IGN); }

void surviveClosedPipe() { std::signal(SIGPIPE, SIG_IGN); }

}  // namespace lanegl::cli
