if(NOT LANEGL_FRONTENDS)
  return()
endif()
# The tests compress their own data.
find_package(meshoptimizer REQUIRED)
lanegl_test(readers lanegl_models meshoptimizer::meshoptimizer)
target_sources(readers_test PRIVATE ../cli/models.cpp)
