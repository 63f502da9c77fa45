if(NOT LANEGL_FRONTENDS)
  return()
endif()
# The tests compress their own SPZ files.
find_package(PkgConfig REQUIRED)
pkg_check_modules(LANEGL_SPZ_CODECS REQUIRED IMPORTED_TARGET libdeflate libzstd)
lanegl_test(splats lanegl_model_files PkgConfig::LANEGL_SPZ_CODECS)
