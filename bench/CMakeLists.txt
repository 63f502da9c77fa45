find_package(benchmark REQUIRED)

# Each NAME_bench.cpp is a program of its own. `./run bench` builds and runs them.
add_custom_target(benchmarks)
file(GLOB sources CONFIGURE_DEPENDS *_bench.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  add_executable(${name} EXCLUDE_FROM_ALL "${source}")
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bench/bin")
  target_link_libraries(${name} PRIVATE lanegl_pipeline benchmark::benchmark_main)
  add_dependencies(benchmarks ${name})
endforeach()

# Its scalar loops are to be the best that the compiler makes of plain code.
target_compile_options(fetch_bench PRIVATE -O3)
target_link_libraries(fetch_bench PRIVATE lanegl::fetch)

target_include_directories(frame_bench PRIVATE "${PROJECT_SOURCE_DIR}/tests")
target_link_libraries(frame_bench PRIVATE lanegl::lanegl)
