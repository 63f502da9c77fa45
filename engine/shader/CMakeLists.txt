file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
if(NOT LANEGL_DRIVER)
  list(FILTER sources EXCLUDE REGEX "/shader/desktop/[^/]*$")
endif()
lanegl_layer(shader . ${sources})
target_link_libraries(lanegl_shader PUBLIC lanegl_features lanegl_kernels lanegl_platform)
lanegl_check_stages(shader basic_types.hpp program_interface.hpp invocation.hpp geometry_rows.hpp linked_program.hpp
                    shader_rules.hpp common preprocess glslang parse link desktop ir from_spirv llvm compiler.hpp cache)
include("${PROJECT_SOURCE_DIR}/cmake/glslang.cmake")
include("${PROJECT_SOURCE_DIR}/cmake/llvm.cmake")
target_link_libraries(lanegl_shader PRIVATE lanegl_llvm)
# The compiler indexes tables by what it finds in untrusted source, so every build checks the bounds.
target_compile_definitions(lanegl_shader PRIVATE _GLIBCXX_ASSERTIONS)
# The disk cache tells builds apart by this id.
target_link_options(lanegl_shader INTERFACE LINKER:--build-id)
# See platform/exit_hooks.cpp.
target_link_options(lanegl_shader INTERFACE LINKER:--wrap=__cxa_atexit LINKER:--undefined=__wrap___cxa_atexit
                                            LINKER:-z,nodelete)
