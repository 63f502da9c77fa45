if(LANEGL_KERNELS_ONLY)
  return()
endif()
lanegl_test(shader_front lanegl_shader)
