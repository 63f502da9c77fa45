#pragma once

#include <cstdlib>
#include <optional>
#include <string>
#include <string_view>

namespace lanegl::test {

// Sets an environment variable while it lives. A context reads LANEGL_ISA and LANEGL_THREADS when it is made.
class ScopedVariable {
public:
    ScopedVariable(const char* name, std::string_view value) : name(name) {
        if (const char* old = std::getenv(name)) previous = old;
        setenv(name, std::string(value).c_str(), 1);
    }
    ~ScopedVariable() { previous ? setenv(name, previous->c_str(), 1) : unsetenv(name); }
    ScopedVariable(const ScopedVariable&) = delete;
    ScopedVariable& operator=(const ScopedVariable&) = delete;

private:
    const char* name;
    std::optional<std::string> previous;
};

}  // namespace lanegl::test
