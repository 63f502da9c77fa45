lanegl_test(raster lanegl_kernels)
