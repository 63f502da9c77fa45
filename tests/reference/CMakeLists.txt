if(LANEGL_KERNELS_ONLY)
  return()
endif()
lanegl_test(reference lanegl::lanegl lanegl_kernels)
target_sources(reference_test PRIVATE ../pipeline/canvas.cpp)
# These visit every sample.
set_source_files_properties(painter.cpp shading.cpp shape.cpp PROPERTIES COMPILE_OPTIONS -O2)
