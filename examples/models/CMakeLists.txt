# Built on request. `demo_model examples/models/demo.glb` makes the model again.
find_package(fmt REQUIRED)
find_package(glm REQUIRED)
add_executable(demo_model EXCLUDE_FROM_ALL demo_model.cpp glb_writer.cpp paints.cpp shapes.cpp)
target_link_libraries(demo_model PRIVATE lanegl_image fmt::fmt glm::glm)
