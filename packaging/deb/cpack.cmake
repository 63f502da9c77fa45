# CPack's settings for the .deb. make-packages gives the version and the files.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME lanegl)
set(CPACK_PACKAGE_FILE_NAME lanegl)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_PACKAGE_CONTACT "The LaneGL authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "WebGL 1 and 2 on the CPU")
set(CPACK_PACKAGE_DESCRIPTION [[
A C++ library, an OpenGL ES driver and a command that renders models, for
machines with no GPU and no display. Only programs that `lanegl exec` starts
use the driver.]])
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)

set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# CPack can generate this file, but warns that the driver has no soname.
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA "${CMAKE_CURRENT_LIST_DIR}/shlibs")
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
# A program that uses the driver links these itself, and they would bring Mesa with them.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libegl1, libgles2, libopengl0")
