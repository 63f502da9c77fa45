# glslang turns GLSL into SPIR-V; SPIRV-Headers names what is in it. GLSL ES needs only glslang's public interface.
# Desktop GLSL, and so the driver, needs the classes and static libraries of version 12: the system's, or else a download.
option(LANEGL_DOWNLOAD_GLSLANG "Download glslang even if the system's would do" OFF)

function(lanegl_is_glslang_12 result folder)
  lanegl_header_version(major "${folder}/glslang/build_info.h" GLSLANG_VERSION_MAJOR)
  if(NOT major EQUAL 12 OR NOT EXISTS "${folder}/glslang/MachineIndependent/ParseHelper.h")
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()

function(lanegl_download_glslang)
  include(FetchContent)
  # Only the GLSL parser and the SPIR-V writer are needed, so the source's own CMakeLists.txt is passed over.
  FetchContent_Declare(glslang GIT_REPOSITORY https://github.com/KhronosGroup/glslang.git GIT_TAG 12.0.0 GIT_SHALLOW ON
                       SOURCE_SUBDIR glslang/Include)
  FetchContent_MakeAvailable(glslang)
  set(root "${glslang_SOURCE_DIR}")
  file(GLOB_RECURSE parser "${root}/glslang/MachineIndependent/*.cpp" "${root}/glslang/GenericCodeGen/*.cpp")
  set(others OGLCompilersDLL/InitializeDll glslang/OSDependent/Unix/ossource StandAlone/ResourceLimits SPIRV/GlslangToSpv
             SPIRV/InReadableOrder SPIRV/Logger SPIRV/SpvBuilder SPIRV/SpvPostProcess SPIRV/doc)
  list(TRANSFORM others REPLACE ".+" "${root}/\\0.cpp")
  add_library(lanegl_glslang STATIC ${parser} ${others})

  # What an install would add to the headers.
  set(headers "${glslang_BINARY_DIR}/include")
  set(major 12)
  set(minor 0)
  set(patch 0)
  configure_file("${root}/build_info.h.tmpl" "${headers}/glslang/build_info.h" @ONLY)
  file(CREATE_LINK "${root}/SPIRV" "${headers}/glslang/SPIRV" SYMBOLIC)
  target_include_directories(lanegl_glslang SYSTEM PUBLIC "${root}" "${headers}")

  set_target_properties(lanegl_glslang PROPERTIES CXX_STANDARD 17)
  target_compile_definitions(lanegl_glslang PRIVATE NDEBUG GLSLANG_OSINCLUDE_UNIX ENABLE_OPT=0)
  # From version 13, GCC's headers no longer bring <cstdint> along.
  target_compile_options(lanegl_glslang PRIVATE -fno-rtti -fno-exceptions -fno-sanitize=all -w "SHELL:-include cstdint")
endfunction()

find_package(SPIRV-Headers REQUIRED)
find_package(Threads REQUIRED)
target_link_libraries(lanegl_shader PRIVATE SPIRV-Headers::SPIRV-Headers)

find_path(glslang_12_headers glslang/build_info.h VALIDATOR lanegl_is_glslang_12 NO_CACHE)
find_library(glslang_archive libMachineIndependent.a NO_CACHE)
if(LANEGL_DOWNLOAD_GLSLANG OR (LANEGL_DRIVER AND NOT (glslang_12_headers AND glslang_archive)))
  lanegl_download_glslang()
  target_link_libraries(lanegl_shader PRIVATE lanegl_glslang Threads::Threads)
else()
  # glslang's package refers to this and to Threads without finding them.
  find_package(SPIRV-Tools-opt REQUIRED)
  find_package(glslang REQUIRED)
  target_link_libraries(lanegl_shader PRIVATE glslang::SPIRV glslang::glslang glslang::glslang-default-resource-limits)
  # Distributions keep this default, on which the layout of glslang's classes depends.
  set(LANEGL_GLSLANG_DEFINITIONS ENABLE_HLSL)
endif()
