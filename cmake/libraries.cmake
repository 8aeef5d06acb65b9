# Finds the libraries in libraries.txt, or says how to install them.
file(STRINGS ${CMAKE_CURRENT_LIST_DIR}/libraries.txt rows REGEX "^[^#]")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/libraries.txt)
foreach(row IN LISTS rows)
  separate_arguments(row UNIX_COMMAND ${row})
  list(POP_FRONT row module debian homebrew)
  list(APPEND modules ${module})
  string(APPEND apt_packages " ${debian}")
  if(NOT homebrew STREQUAL "-")
    string(APPEND brew_packages " ${homebrew}")
  endif()
endforeach()

find_package(Threads REQUIRED)
find_package(PkgConfig)
if(PkgConfig_FOUND)
  # Debian's libRmath.pc names an include folder that only R itself installs.
  list(REMOVE_ITEM modules libRmath)
  pkg_check_modules(LIBRARIES IMPORTED_TARGET ${modules})
endif()
find_library(RMATH Rmath)
find_path(RMATH_INCLUDE Rmath.h)

if(NOT LIBRARIES_FOUND OR NOT RMATH OR NOT RMATH_INCLUDE)
  message(FATAL_ERROR "Some of the libraries that magure needs are missing. To install them:\n"
                      "  Debian:   sudo apt-get install --no-install-recommends pkgconf${apt_packages}\n"
                      "  Homebrew: brew install pkgconf${brew_packages}")
endif()
# From the cache, since CMake sorts a library's -isystem flags in another way the first time, and the
# second build would then compile everything again.
set_target_properties(PkgConfig::LIBRARIES PROPERTIES
                      INTERFACE_INCLUDE_DIRECTORIES "$CACHE{LIBRARIES_INCLUDE_DIRS};${RMATH_INCLUDE}"
                      INTERFACE_COMPILE_OPTIONS "$CACHE{LIBRARIES_CFLAGS_OTHER}")
