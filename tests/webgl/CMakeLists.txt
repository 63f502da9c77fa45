if(LANEGL_KERNELS_ONLY)
  return()
endif()

lanegl_test(webgl lanegl_es_driver)
find_path(LANEGL_KHRONOS_INCLUDE GL/glcorearb.h REQUIRED)
set_property(SOURCE entry_points_test.cpp PROPERTY COMPILE_DEFINITIONS LANEGL_KHRONOS_INCLUDE="${LANEGL_KHRONOS_INCLUDE}")
