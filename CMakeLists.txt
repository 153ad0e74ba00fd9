# For projects that use CMake: the target sloop::sloop, and an install. The tests and examples are built with Meson.

# As a component of ESP-IDF, which first reads this file as a script, where project() is not allowed. If another
# component fetches sloop, COMPONENT_DIR is that one's folder, and it gets the ordinary target.
if(ESP_PLATFORM AND COMPONENT_DIR STREQUAL CMAKE_CURRENT_LIST_DIR)
  idf_component_register(INCLUDE_DIRS include)
  return()
endif()

cmake_minimum_required(VERSION 3.21)

file(STRINGS meson.build SLOOP_VERSION REGEX "^  version: '" LIMIT_COUNT 1)
string(REGEX MATCH "[0-9.]+" SLOOP_VERSION "${SLOOP_VERSION}")
project(sloop VERSION ${SLOOP_VERSION} LANGUAGES NONE)

option(SLOOP_INSTALL "Install sloop, and let targets that link it be exported" ${PROJECT_IS_TOP_LEVEL})

add_library(sloop INTERFACE)
add_library(sloop::sloop ALIAS sloop)
target_include_directories(sloop INTERFACE "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
target_compile_features(sloop INTERFACE cxx_std_20)

if(NOT SLOOP_INSTALL)
  return()
endif()

# With no compiler, GNUInstallDirs warns that it cannot guess the folder for libraries, which sloop does not use.
# These are not cache variables, so a parent project does not see them.
if(NOT CMAKE_SIZEOF_VOID_P)
  set(CMAKE_SIZEOF_VOID_P 8)
  set(CMAKE_INSTALL_LIBDIR lib)
endif()
include(GNUInstallDirs)

# The same files, in the same places, as Meson installs.
file(RELATIVE_PATH SLOOP_HEADERS "${CMAKE_INSTALL_FULL_DATADIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
foreach(name sloop.pc sloop-config.cmake sloop-config-version.cmake)
  configure_file(tools/package/${name}.in package/${name} @ONLY)
endforeach()

install(DIRECTORY include/sloop TYPE INCLUDE)
install(FILES "${PROJECT_BINARY_DIR}/package/sloop.pc" DESTINATION "${CMAKE_INSTALL_DATADIR}/pkgconfig")
install(FILES "${PROJECT_BINARY_DIR}/package/sloop-config.cmake" "${PROJECT_BINARY_DIR}/package/sloop-config-version.cmake"
  DESTINATION "${CMAKE_INSTALL_DATADIR}/cmake/sloop")
install(FILES tools/sloop_gdb.py DESTINATION "${CMAKE_INSTALL_DATADIR}/sloop")

# CMake exports a parent's target only if all that it links is exported too. That gives it the name sloop::sloop to
# write down, which find_package(sloop) later defines from the files above.
if(NOT PROJECT_IS_TOP_LEVEL)
  install(TARGETS sloop EXPORT sloop-targets INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
  install(EXPORT sloop-targets NAMESPACE sloop:: DESTINATION "${CMAKE_INSTALL_DATADIR}/cmake/sloop")
  export(EXPORT sloop-targets NAMESPACE sloop:: FILE "${PROJECT_BINARY_DIR}/package/sloop-targets.cmake")
endif()
