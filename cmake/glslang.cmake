# glslang turns GLSL ES into SPIR-V; SPIRV-Headers names what is in it.
find_package(SPIRV-Headers REQUIRED)
# glslang's package refers to these two without finding them.
find_package(Threads REQUIRED)
find_package(SPIRV-Tools-opt REQUIRED)
find_package(glslang REQUIRED)

target_link_libraries(lanegl_shader PRIVATE SPIRV-Headers::SPIRV-Headers glslang::SPIRV glslang::glslang
                                            glslang::glslang-default-resource-limits)
