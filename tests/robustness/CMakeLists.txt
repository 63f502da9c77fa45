if(LANEGL_KERNELS_ONLY)
  return()
endif()
lanegl_test(robustness lanegl_call_sequences lanegl_kernels lanegl_tasks)
target_sources(robustness_test PRIVATE ../pipeline/canvas.cpp)
# A sanitizer has an allocator of its own, and takes more memory and address space than these tests allow.
if(LANEGL_SANITIZER)
  set_source_files_properties(allocation_test.cpp flood_test.cpp footprint_test.cpp PROPERTIES HEADER_FILE_ONLY ON)
endif()
