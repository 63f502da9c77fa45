# Thin users of the engine's public headers.
if(LANEGL_TESTS)
  enable_testing()  # the Node.js package keeps its tests with it
endif()
add_subdirectory(image)
add_subdirectory(cli)
add_subdirectory(egl)
add_subdirectory(node)
