file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
if(NOT LANEGL_DRIVER)
  list(FILTER sources EXCLUDE REGEX "/engine/shader/desktop/")
endif()
lanegl_layer(shader . ${sources})
target_link_libraries(lanegl_shader PUBLIC lanegl_features lanegl_kernels lanegl_platform)
lanegl_check_stages(shader basic_types.hpp program_interface.hpp invocation.hpp geometry_rows.hpp linked_program.hpp
                    shader_rules.hpp common preprocess glslang parse link ir from_spirv desktop llvm compiler.hpp cache)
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

if(LANEGL_DRIVER)
  # desktop/glslang/ works on glslang's own classes, and must see them as its libraries were built.
  file(GLOB sources CONFIGURE_DEPENDS desktop/glslang/*.cpp)
  # glslang::TIntermediate::addBuiltInFunctionCall; see desktop/glslang/folding.cpp.
  set(call _ZN7glslang13TIntermediate22addBuiltInFunctionCallERKNS_10TSourceLocENS_9TOperatorEbP11TIntermNodeRKNS_5TTypeE)
  set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS -fno-rtti
                              COMPILE_DEFINITIONS "${LANEGL_GLSLANG_DEFINITIONS};LANEGL_BUILT_IN_CALL=\"${call}\"")
  target_link_options(lanegl_shader INTERFACE LINKER:--wrap=${call} LINKER:--undefined=__wrap_${call})
endif()
