#pragma once

#include <lanegl/webgl.hpp>
#include <map>
#include <string>

namespace lanegl::cli {

// The variants of the model shader that a context has made.
class Programs {
public:
    explicit Programs(Context& gl) : gl(gl) {}

    // Returns at once: the context compiles in the background.
    WebGLProgram variant(const std::string& macros);
    // Waits for the compiler, and throws its log if it failed.
    void use(WebGLProgram program);

private:
    Context& gl;
    std::map<std::string, WebGLProgram> programs;
};

}  // namespace lanegl::cli
