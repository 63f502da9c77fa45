find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(glm REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(simdjson REQUIRED)
find_package(TBB REQUIRED)
# Static, so that gltf/allowance.cpp sees what it allocates, and no start of the command has its symbols to bind.
find_library(LANEGL_DRACO libdraco.a REQUIRED)

# The folders hold the command's work, as libraries that tests can link. Their headers are "cli/FOLDER/header.hpp".
file(GLOB reading CONFIGURE_DEPENDS */*.cpp)
file(GLOB drawing CONFIGURE_DEPENDS batch/*.cpp render/*.cpp)
list(REMOVE_ITEM reading ${drawing})

add_library(lanegl_models STATIC ${reading})
target_include_directories(lanegl_models PUBLIC ..)
target_link_libraries(lanegl_models PUBLIC fmt::fmt glm::glm lanegl::fetch lanegl_image
                      PRIVATE meshoptimizer::meshoptimizer simdjson::simdjson ${LANEGL_DRACO})
target_link_options(lanegl_models INTERFACE LINKER:--wrap=_Znwm LINKER:--undefined=__wrap__Znwm)

add_library(lanegl_command STATIC ${drawing})
target_link_libraries(lanegl_command PUBLIC lanegl_models PRIVATE lanegl::lanegl TBB::tbb)
include(render/shaders.cmake)

# The files beside this one only parse arguments, and CLI11 is slow to optimize.
file(GLOB subcommands CONFIGURE_DEPENDS *.cpp)
add_executable(lanegl_cli ${subcommands})
set_target_properties(lanegl_cli PROPERTIES OUTPUT_NAME lanegl)
target_compile_definitions(lanegl_cli PRIVATE LANEGL_VERSION="${PROJECT_VERSION}")
target_compile_options(lanegl_cli PRIVATE -O0)
target_link_libraries(lanegl_cli PRIVATE lanegl_command CLI11::CLI11 lanegl::lanegl)
