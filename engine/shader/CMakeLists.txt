lanegl_layer(shader .)
target_link_libraries(lanegl_shader PUBLIC lanegl_kernels lanegl_tasks)
include("${PROJECT_SOURCE_DIR}/cmake/glslang.cmake")
