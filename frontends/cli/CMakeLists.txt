find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(glm REQUIRED)
find_package(simdjson REQUIRED)
find_package(TBB REQUIRED)

# The folders hold the command's work, as a library that tests can link. Their headers are "cli/FOLDER/header.hpp".
file(GLOB work CONFIGURE_DEPENDS */*.cpp)
add_library(lanegl_command STATIC ${work})
target_include_directories(lanegl_command PUBLIC ..)
target_link_libraries(lanegl_command PUBLIC lanegl_api PRIVATE lanegl::lanegl simdjson::simdjson TBB::tbb)

# The files beside this one only parse arguments, and CLI11 is slow to optimize.
file(GLOB subcommands CONFIGURE_DEPENDS *.cpp)
# Yet declaring render's options is much of each start. So their file is optimized, and comes first, since the linker
# keeps the first copy of each of CLI11's functions.
list(FILTER subcommands EXCLUDE REGEX "/render_options\\.cpp$")
add_executable(lanegl_cli render_options.cpp ${subcommands})
set_property(SOURCE render_options.cpp PROPERTY COMPILE_OPTIONS -O1)
set_target_properties(lanegl_cli PROPERTIES OUTPUT_NAME lanegl)
target_compile_definitions(lanegl_cli PRIVATE LANEGL_VERSION="${PROJECT_VERSION}")
set(chromium_flags_file "${PROJECT_SOURCE_DIR}/frontends/egl/chromium-flags.txt")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${chromium_flags_file}")
file(STRINGS "${chromium_flags_file}" chromium_flags)
list(JOIN chromium_flags "\",\"" chromium_flags)
set_property(SOURCE exec_command.cpp PROPERTY COMPILE_DEFINITIONS "LANEGL_CHROMIUM_FLAGS=\"${chromium_flags}\"")
target_compile_options(lanegl_cli PRIVATE -O0)
target_link_libraries(lanegl_cli PRIVATE lanegl_command CLI11::CLI11 lanegl::lanegl)
