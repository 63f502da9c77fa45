# The header-only target lanegl_xsimd, version 13 or later: the one that ./run puts in build/dependencies, the
# system's, or else a download.
function(lanegl_is_recent_xsimd result folder)
  lanegl_header_version(major "${folder}/xsimd/config/xsimd_config.hpp" XSIMD_VERSION_MAJOR)
  if(major LESS 13)
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()

find_path(LANEGL_XSIMD_INCLUDE xsimd/xsimd.hpp HINTS "${PROJECT_SOURCE_DIR}/build/dependencies/include"
          VALIDATOR lanegl_is_recent_xsimd CMAKE_FIND_ROOT_PATH_BOTH)
if(NOT LANEGL_XSIMD_INCLUDE)
  include(FetchContent)
  # The headers are all that is needed, so the source's own CMakeLists.txt is passed over.
  FetchContent_Declare(xsimd GIT_REPOSITORY https://github.com/xtensor-stack/xsimd.git GIT_TAG 14.2.0 GIT_SHALLOW ON
                       SOURCE_SUBDIR include)
  FetchContent_MakeAvailable(xsimd)
  set(LANEGL_XSIMD_INCLUDE "${xsimd_SOURCE_DIR}/include")
endif()

add_library(lanegl_xsimd INTERFACE)
target_include_directories(lanegl_xsimd SYSTEM INTERFACE "${LANEGL_XSIMD_INCLUDE}")
