cmake_minimum_required(VERSION 4.4)
include(cmake/compiler.cmake)
project(magure VERSION 0.1.0 LANGUAGES C)

option(MAGURE_STRICT "Treat warnings as errors" OFF)
option(MAGURE_SANITIZE "Build with AddressSanitizer and UBSan" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_STANDARD 23)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# Fused multiply-add would let a report differ between processors.
add_compile_options(-ffp-contract=off -Wall -Wextra -Wshadow -Wstrict-prototypes
                    -Wmissing-prototypes -Wformat=2 -Wundef -Wvla -Wwrite-strings -Wno-missing-field-initializers)
if(MAGURE_STRICT)
  add_compile_options(-Werror)
endif()
if(MAGURE_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all
                      -fno-omit-frame-pointer -g1 -O1 -UNDEBUG)
  add_link_options(-fsanitize=address,undefined)
endif()

include(cmake/libraries.cmake)

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS src/*.c)
list(FILTER core_sources EXCLUDE REGEX "/src/cli/[^/]*$")
add_library(magure_core STATIC ${core_sources})
target_include_directories(magure_core PUBLIC src ${PROJECT_BINARY_DIR}/generated)
target_compile_definitions(magure_core PUBLIC _GNU_SOURCE MAGURE_VERSION="${PROJECT_VERSION}")
target_link_libraries(magure_core PUBLIC PkgConfig::LIBRARIES ${RMATH} Threads::Threads m)
include(cmake/assets.cmake)

file(GLOB cli_sources CONFIGURE_DEPENDS src/cli/*.c)
add_executable(magure ${cli_sources})
target_link_libraries(magure PRIVATE magure_core)

# A folder with build steps of its own (generated tables, tools) keeps them in a build.cmake.
file(GLOB_RECURSE build_steps CONFIGURE_DEPENDS src/build.cmake tools/build.cmake bench/build.cmake)
foreach(step IN LISTS build_steps)
  include(${step})
endforeach()

include(cmake/install.cmake)

enable_testing()
add_subdirectory(tests)
