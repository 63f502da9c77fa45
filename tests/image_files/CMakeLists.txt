if(NOT LANEGL_FRONTENDS)
  return()
endif()
lanegl_test(image_files lanegl_model_files avif)
