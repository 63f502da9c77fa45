find_package(benchmark REQUIRED)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bench/bin")

# Each NAME_bench.cpp is a program of its own. `./run bench` builds and runs them.
add_custom_target(benchmarks)
file(GLOB sources CONFIGURE_DEPENDS *_bench.cpp)
list(FILTER sources EXCLUDE REGEX "/frame_bench.cpp$")
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  add_executable(${name} EXCLUDE_FROM_ALL "${source}")
  target_link_libraries(${name} PRIVATE lanegl_pipeline benchmark::benchmark_main)
  add_dependencies(benchmarks ${name})
endforeach()

# Its scalar loops are to be the best that the compiler makes of plain code.
target_compile_options(fetch_bench PRIVATE -O3)
target_link_libraries(fetch_bench PRIVATE lanegl::fetch)

if(NOT LANEGL_FRONTENDS)
  return()
endif()

# This one links libglvnd and nothing of LaneGL, so that both drivers run the same code.
find_package(PkgConfig REQUIRED)
pkg_check_modules(glvnd REQUIRED IMPORTED_TARGET egl glesv2)
find_package(fmt REQUIRED)
find_package(glm REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS frames/*.cpp)
add_executable(frame_bench frame_bench.cpp ${sources})
target_include_directories(frame_bench PRIVATE .)
target_compile_definitions(frame_bench PRIVATE LANEGL_VENDOR_FILE="${PROJECT_BINARY_DIR}/share/lanegl/egl_vendor.json"
                                               EGL_NO_PLATFORM_SPECIFIC_TYPES)
target_link_libraries(frame_bench PRIVATE PkgConfig::glvnd benchmark::benchmark fmt::fmt glm::glm)
add_dependencies(frame_bench lanegl_egl)
add_dependencies(benchmarks frame_bench)
if(LANEGL_TESTS)
  add_test(NAME frame_bench COMMAND frame_bench "--benchmark_filter=small_targets|mipmaps_small")
endif()
