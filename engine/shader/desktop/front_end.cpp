#include "shader/desktop/front_end.hpp"

#include "shader/common/compile_error.hpp"
#include "shader/link/compiled_shader.hpp"

namespace lanegl {

const DesktopFrontEnd desktopFrontEnd{
    .compile = [](Stage, std::string_view, const ShaderRules&,
                  std::string&) { return std::shared_ptr<CompiledShader>(); },
    .combine = [](std::span<const CompiledShader* const>) -> std::shared_ptr<CompiledShader> {
        glsl::refuse("a stage can have only one shader");
    },
};

}  // namespace lanegl
