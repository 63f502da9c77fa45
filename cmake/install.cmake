# What `cmake --install` lays out, with the files that find_package(lanegl) and pkg-config read. Every path in the
# result is relative, so an install can be moved.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# The build tree has the same search paths as an install. Otherwise CMake pads them with empty entries, which stand for
# the current folder: a library planted among someone's models would be loaded.
function(lanegl_search_libraries_in target)
  list(REMOVE_DUPLICATES ARGN)
  set_target_properties(${target} PROPERTIES INSTALL_RPATH "${ARGN}" BUILD_WITH_INSTALL_RPATH ON)
endfunction()

# lanegl_install_library(TARGET NAME HEADER_FOLDER DESCRIPTION) installs TARGET as lanegl::NAME. The libraries are shared
# and their headers show no other library's types, so their users have nothing else to find.
function(lanegl_install_library target name header_folder description)
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  lanegl_search_libraries_in(${target} "$ORIGIN")
  install(TARGETS ${target} EXPORT lanegl INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
  install(DIRECTORY "${header_folder}/" TYPE INCLUDE)

  string(REPLACE _ - module ${target})
  file(RELATIVE_PATH headers_from_libraries "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
  configure_file(cmake/library.pc.in for_install/${module}.pc @ONLY)
  install(FILES "${PROJECT_BINARY_DIR}/for_install/${module}.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
endfunction()

lanegl_install_library(lanegl_fetch fetch frontends/fetch/include "Decodes and encodes vertex attributes")
if(NOT LANEGL_KERNELS_ONLY)
  lanegl_install_library(lanegl lanegl engine/api/webgl/include "${PROJECT_DESCRIPTION}")
  install(DIRECTORY engine/gl/include/ TYPE INCLUDE)
endif()
if(LANEGL_FRONTENDS)
  lanegl_install_library(lanegl_scene scene scene/include "Draws models to arrays")
endif()

# So that what Debian 12 builds loads on older systems too.
add_library(lanegl_old_runtimes OBJECT packaging/old_runtimes.cpp)
target_link_options(lanegl_old_runtimes INTERFACE LINKER:--wrap=arc4random
                    LINKER:--wrap=_ZNSt18condition_variable4waitERSt11unique_lockISt5mutexE
                    LINKER:--wrap=_ZSt21__glibcxx_assert_failPKciS0_S0_)
foreach(target IN ITEMS lanegl lanegl_scene lanegl_cli lanegl_egl lanegl_import lanegl_node)
  if(TARGET ${target})
    target_link_libraries(${target} PRIVATE lanegl_old_runtimes)
  endif()
endforeach()

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/lanegl")
install(EXPORT lanegl NAMESPACE lanegl:: FILE lanegl-targets.cmake DESTINATION "${package_folder}")
write_basic_package_version_file(lanegl-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/lanegl-config.cmake "${PROJECT_BINARY_DIR}/lanegl-config-version.cmake"
        DESTINATION "${package_folder}")
install(FILES LICENSE TYPE DOC RENAME copyright)

if(LANEGL_FRONTENDS)
  file(RELATIVE_PATH libraries_from_command "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}")
  lanegl_search_libraries_in(lanegl_cli "$ORIGIN/${libraries_from_command}" "$ORIGIN/../lib")
  lanegl_search_libraries_in(lanegl_egl "$ORIGIN")
  install(TARGETS lanegl_cli lanegl_egl LIBRARY DESTINATION "${CMAKE_INSTALL_LIBDIR}")
  install(FILES ${LANEGL_CARRIED_LIBRARIES} TYPE LIB)
  lanegl_search_libraries_in(lanegl_import "$ORIGIN/..")
  install(TARGETS lanegl_import RUNTIME DESTINATION "${CMAKE_INSTALL_LIBDIR}/lanegl")

  # Where `lanegl exec` looks: beside the command's folder.
  cmake_path(REPLACE_FILENAME CMAKE_INSTALL_BINDIR share/lanegl OUTPUT_VARIABLE vendor_folder)
  cmake_path(REPLACE_FILENAME CMAKE_INSTALL_FULL_BINDIR share/lanegl OUTPUT_VARIABLE full_vendor_folder)
  set(vendor_file "${PROJECT_BINARY_DIR}/for_install/egl_vendor.json")
  lanegl_vendor_file("${vendor_file}" "${full_vendor_folder}" "${CMAKE_INSTALL_FULL_LIBDIR}")
  install(FILES "${vendor_file}" DESTINATION "${vendor_folder}")
  cmake_path(REPLACE_FILENAME CMAKE_INSTALL_BINDIR lib/lanegl/glx OUTPUT_VARIABLE glx_folder)
  install(TARGETS lanegl_glx LIBRARY DESTINATION "${glx_folder}")
endif()
