if(NOT LANEGL_FRONTENDS)
  return()
endif()
# The tests compress their own data.
lanegl_test(readers lanegl_model_files lanegl_meshoptimizer)
