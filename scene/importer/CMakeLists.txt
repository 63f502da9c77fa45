# lanegl-import, the program in which assimp reads FBX, Collada, 3MF, OFF and 3DS. formats/imported/ runs it.
# assimp's own CMake files ask for the development files of every library that it uses.
find_library(LANEGL_ASSIMP assimp REQUIRED)
find_library(LANEGL_MINIZIP minizip REQUIRED)
find_library(LANEGL_PUGIXML pugixml REQUIRED)
find_path(LANEGL_ASSIMP_HEADERS assimp/Importer.hpp REQUIRED)

# It starts once for each model, so it takes the little that it needs of the layers, and not the engine below them.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(lanegl_import ${sources} ../formats/strings.cpp ../formats/text.cpp ../model/error.cpp
               ../model/triangulate.cpp)
set_target_properties(lanegl_import PROPERTIES OUTPUT_NAME lanegl-import
                      RUNTIME_OUTPUT_DIRECTORY "${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/lanegl")
target_include_directories(lanegl_import PRIVATE .. $<TARGET_PROPERTY:lanegl_model,INTERFACE_INCLUDE_DIRECTORIES>)
target_include_directories(lanegl_import SYSTEM PRIVATE "${LANEGL_ASSIMP_HEADERS}")
target_link_libraries(lanegl_import PRIVATE ${LANEGL_ASSIMP} ${LANEGL_MINIZIP} ${LANEGL_PUGIXML} fmt::fmt glm::glm)
if(LANEGL_SANITIZER)
  # A sanitizer cannot run under a limit on address space.
  target_compile_options(lanegl_import PRIVATE -fno-sanitize=all)
  target_link_options(lanegl_import PRIVATE -fno-sanitize=all)
endif()

include(GNUInstallDirs)
file(RELATIVE_PATH libraries "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}")
set_property(SOURCE ../formats/imported/process.cpp TARGET_DIRECTORY lanegl_formats
             PROPERTY COMPILE_DEFINITIONS "LANEGL_LIBRARIES_FROM_COMMAND=\"${libraries}\"")
add_dependencies(lanegl_formats lanegl_import)
