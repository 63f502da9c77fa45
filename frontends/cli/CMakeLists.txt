find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(glm REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(simdjson REQUIRED)
find_package(TBB REQUIRED)
# The shared library has thousands of symbols to bind, which every start of the command would pay for.
find_library(LANEGL_DRACO NAMES libdraco.a draco REQUIRED)

# The folders hold the command's work, as a library that tests can link. Its headers are "cli/FOLDER/header.hpp".
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
file(GLOB subcommands CONFIGURE_DEPENDS *.cpp)
list(REMOVE_ITEM sources ${subcommands})
add_library(lanegl_command STATIC ${sources})
target_include_directories(lanegl_command PUBLIC ..)
target_link_libraries(lanegl_command PUBLIC fmt::fmt glm::glm lanegl::fetch lanegl_image
                      PRIVATE lanegl::lanegl meshoptimizer::meshoptimizer simdjson::simdjson TBB::tbb ${LANEGL_DRACO})
include(render/shaders.cmake)

# The files beside this one only parse arguments, and CLI11 is slow to optimize.
add_executable(lanegl_cli ${subcommands})
set_target_properties(lanegl_cli PROPERTIES OUTPUT_NAME lanegl)
target_compile_definitions(lanegl_cli PRIVATE LANEGL_VERSION="${PROJECT_VERSION}")
target_compile_options(lanegl_cli PRIVATE -O0)
target_link_libraries(lanegl_cli PRIVATE lanegl_command CLI11::CLI11 lanegl::lanegl)
