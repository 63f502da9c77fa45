# libEGL_lanegl.so, a vendor library for libglvnd, which needs only its headers.
find_path(LANEGL_GLVND_INCLUDE glvnd/libeglabi.h REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(lanegl_egl MODULE ${sources})
set_target_properties(lanegl_egl PROPERTIES OUTPUT_NAME EGL_lanegl LINK_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
target_include_directories(lanegl_egl PRIVATE .. "${LANEGL_GLVND_INCLUDE}")
target_compile_definitions(lanegl_egl PRIVATE LANEGL_VERSION="${PROJECT_VERSION}" EGL_NO_PLATFORM_SPECIFIC_TYPES)
target_compile_options(lanegl_egl PRIVATE -fno-plt)
target_link_libraries(lanegl_egl PRIVATE lanegl_es_driver)
# libglvnd unloads its vendors at exit, when worker threads may still be running their code.
target_link_options(lanegl_egl PRIVATE "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map"
                    LINKER:-z,nodelete)
# A sanitizer's functions may be left to the program.
target_link_options(lanegl_egl PRIVATE $<$<NOT:$<BOOL:${LANEGL_SANITIZER}>>:LINKER:--no-undefined>)

# lanegl_vendor_file(OUTPUT FOLDER LIBRARY_FOLDER) writes the file that tells libglvnd where the driver is, for use from
# FOLDER. The path in it is relative, so the tree can be moved.
function(lanegl_vendor_file output folder library_folder)
  file(RELATIVE_PATH library_path "${folder}" "${library_folder}/libEGL_lanegl.so")
  configure_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/vendor.json.in" "${output}" @ONLY)
endfunction()

# `lanegl exec` looks here, from bin/. libglvnd does not, so the system's default driver stays what it was.
set(folder "${PROJECT_BINARY_DIR}/share/lanegl")
lanegl_vendor_file("${folder}/egl_vendor.json" "${folder}" "${CMAKE_LIBRARY_OUTPUT_DIRECTORY}")
