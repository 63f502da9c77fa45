# Thin users of the engine's public headers.
add_subdirectory(image)
add_subdirectory(cli)
add_subdirectory(egl)
add_subdirectory(node)
