lanegl_test(sample lanegl_kernels)
