lanegl_test(digests lanegl_kernels)
