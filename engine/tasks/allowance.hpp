// How much of the machine this process may use.
#pragma once

#include <cstddef>
#include <limits>
#include <string>

namespace lanegl {

// The tightest limits among a process's control groups and their ancestors, in version 1 or 2.
struct Allowance {
    static constexpr double unlimited = std::numeric_limits<double>::infinity();

    double memoryBytes = unlimited;
    double processors = unlimited;  // seconds of processor time in a second

    // `membership` is a file like /proc/self/cgroup, and `mounts` a folder like /sys/fs/cgroup.
    static Allowance read(const std::string& membership, const std::string& mounts);
    // Read once.
    static const Allowance& ofThisProcess();
};

// Bytes that the machine has, or that the control group allows.
size_t usableMemory();

// Throws std::bad_alloc unless this much more memory could be mapped now. It goes before a call into a library that
// aborts when an allocation fails.
void requireAddressSpace(size_t bytes);

}  // namespace lanegl
