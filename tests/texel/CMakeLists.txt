lanegl_test(texel lanegl_kernels)
