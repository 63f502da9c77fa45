# Where /lib links to /usr/lib, CMake may come here through either, and only the real path leads to the headers.
get_filename_component(_lanegl_folder "${CMAKE_CURRENT_LIST_DIR}" REALPATH)
include("${_lanegl_folder}/lanegl-targets.cmake")
unset(_lanegl_folder)
