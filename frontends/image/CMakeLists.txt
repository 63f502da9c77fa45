find_package(PkgConfig REQUIRED)
pkg_check_modules(LANEGL_CODECS REQUIRED IMPORTED_TARGET spng libdeflate libturbojpeg libwebp)
find_package(tinyexr REQUIRED)

lanegl_layer(image .)
target_link_libraries(lanegl_image PRIVATE PkgConfig::LANEGL_CODECS tinyexr::tinyexr)
# Lets the compiler vectorize the loop that filters rows.
set_source_files_properties(png.cpp PROPERTIES COMPILE_OPTIONS -O3)
