lanegl_layer(webgl .)
target_include_directories(lanegl_webgl PUBLIC include driver)
target_link_libraries(lanegl_webgl PUBLIC lanegl_pipeline)
target_compile_definitions(lanegl_webgl PRIVATE LANEGL_VERSION="${PROJECT_VERSION}")

# A host may hold another LLVM or glslang, so the library exports nothing but its own API.
add_library(lanegl SHARED $<TARGET_OBJECTS:lanegl_webgl>)
add_library(lanegl::lanegl ALIAS lanegl)
target_include_directories(lanegl PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>")
target_compile_features(lanegl PUBLIC cxx_std_20)
target_link_libraries(lanegl PRIVATE lanegl_pipeline)
set(exports "${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
target_link_options(lanegl PRIVATE "LINKER:--version-script=${exports}" LINKER:--exclude-libs,ALL LINKER:--gc-sections
                    LINKER:-Bsymbolic-functions)
set_target_properties(lanegl PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}
                      LINK_DEPENDS "${exports}")

# The library together with <lanegl/es_context.hpp>, which is not installed.
add_library(lanegl_es INTERFACE)
target_include_directories(lanegl_es INTERFACE driver)
target_link_libraries(lanegl_es INTERFACE lanegl)
