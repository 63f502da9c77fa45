lanegl_test(fetch lanegl_kernels)
