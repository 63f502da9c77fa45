if(NOT LANEGL_FRONTENDS)
  return()
endif()

# Like tests/egl, these link libglvnd and nothing of LaneGL, so another vendor's driver can check their answers.
find_package(PkgConfig REQUIRED)
pkg_check_modules(desktop_glvnd REQUIRED IMPORTED_TARGET egl opengl)
lanegl_test(desktop PkgConfig::desktop_glvnd)
target_compile_definitions(desktop_test PRIVATE LANEGL_VENDOR_FILE="${PROJECT_BINARY_DIR}/share/lanegl/egl_vendor.json")
add_dependencies(desktop_test lanegl_egl)
