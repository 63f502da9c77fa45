# The target lanegl_meshoptimizer. KHR_meshopt_compression needs version 1.0: the system's, the one that ./run puts in
# build/meshoptimizer, or else a download. Failing those it is an older one, which decodes EXT_meshopt_compression alone.
option(LANEGL_DOWNLOAD_MESHOPTIMIZER "Download meshoptimizer if there is no version 1.0 or later" OFF)

function(lanegl_is_recent_meshoptimizer result folder)
  lanegl_header_version(version "${folder}/meshoptimizer.h" MESHOPTIMIZER_VERSION)
  if(version LESS 1000)
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()

# A library from outside the system goes wherever LaneGL's own go, under a name that no host's copy has.
function(lanegl_carry_meshoptimizer prefix)
  find_program(LANEGL_PATCHELF patchelf REQUIRED)
  set(name libmeshoptimizer-lanegl.so)
  set(copy "${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/${name}")
  add_custom_command(OUTPUT "${copy}" DEPENDS "${prefix}/lib/libmeshoptimizer.so" VERBATIM
                     COMMAND "${LANEGL_PATCHELF}" --set-soname ${name} --output "${copy}" "${prefix}/lib/libmeshoptimizer.so")
  add_custom_target(lanegl_meshoptimizer_copy DEPENDS "${copy}")
  add_library(lanegl_meshoptimizer SHARED IMPORTED GLOBAL)
  add_dependencies(lanegl_meshoptimizer lanegl_meshoptimizer_copy)
  set_target_properties(lanegl_meshoptimizer PROPERTIES IMPORTED_LOCATION "${copy}" IMPORTED_SONAME ${name}
                        INTERFACE_INCLUDE_DIRECTORIES "${prefix}/include")
  set(LANEGL_CARRIED_LIBRARIES "${copy}" PARENT_SCOPE)
endfunction()

function(lanegl_download_meshoptimizer)
  include(FetchContent)
  # Only the codecs are needed, so the source's own CMakeLists.txt is passed over.
  FetchContent_Declare(meshoptimizer URL https://github.com/zeux/meshoptimizer/archive/refs/tags/v1.0.1.tar.gz
                       URL_HASH SHA256=9579624541e27e1cd01379c87e1295407e72c49e4b5b3e2f948393f3b68258ac SOURCE_SUBDIR src)
  FetchContent_MakeAvailable(meshoptimizer)
  set(sources "${meshoptimizer_SOURCE_DIR}/src")
  add_library(lanegl_meshoptimizer STATIC "${sources}/indexcodec.cpp" "${sources}/vertexcodec.cpp"
                                          "${sources}/vertexfilter.cpp")
  target_include_directories(lanegl_meshoptimizer SYSTEM PUBLIC "${sources}")
endfunction()

find_path(recent_meshoptimizer meshoptimizer.h VALIDATOR lanegl_is_recent_meshoptimizer NO_CACHE)
set(provided_meshoptimizer "${PROJECT_SOURCE_DIR}/build/meshoptimizer")
if(NOT recent_meshoptimizer AND NOT CMAKE_CROSSCOMPILING AND EXISTS "${provided_meshoptimizer}/include/meshoptimizer.h")
  lanegl_carry_meshoptimizer("${provided_meshoptimizer}")
elseif(NOT recent_meshoptimizer AND LANEGL_DOWNLOAD_MESHOPTIMIZER)
  lanegl_download_meshoptimizer()
else()
  find_package(meshoptimizer REQUIRED GLOBAL)
  add_library(lanegl_meshoptimizer ALIAS meshoptimizer::meshoptimizer)
  if(NOT recent_meshoptimizer)
    message(WARNING "meshoptimizer is older than 1.0, so this build will refuse most files with KHR_meshopt_compression. "
                    "-DLANEGL_DOWNLOAD_MESHOPTIMIZER=ON gets a newer one.")
  endif()
endif()
