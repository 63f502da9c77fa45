lanegl_test(blend lanegl_kernels)
