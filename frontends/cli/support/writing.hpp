// What a command needs for writing, beyond whole files.
#pragma once

#include <utility>

#include "cli/support/scene_names.hpp"
#include "formats/writing.hpp"

namespace lanegl::cli {

// Owns a file descriptor.
class Descriptor {
public:
    Descriptor() = default;
    explicit Descriptor(int number) : number(number) {}
    Descriptor(Descriptor&& other) noexcept : number(std::exchange(other.number, -1)) {}
    Descriptor& operator=(Descriptor other) noexcept {
        std::swap(number, other.number);
        return *this;
    }
    ~Descriptor();

    int get() const { return number; }

private:
    int number = -1;
};

// Returns false, and leaves the cause in errno, if it could not.
bool writeAll(int descriptor, std::string_view text);

// Makes a write past `ulimit -f` fail like one to a full disk, where it would end the process with the file half done.
void surviveFileSizeLimit();

// Likewise for a write to a pipe whose reader has gone.
void surviveClosedPipe();

}  // namespace lanegl::cli
