# Every *_test.c is one test program; every other file here is shared by them.
file(GLOB_RECURSE programs CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.c)
file(GLOB_RECURSE support CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.c)
list(FILTER support EXCLUDE REGEX "_(test|main)\\.c$")

add_library(test_support STATIC EXCLUDE_FROM_ALL ${support})
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC magure_core)
target_compile_definitions(test_support PUBLIC SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                               BINARY_DIR="${PROJECT_BINARY_DIR}")

# Test programs spend their time in the product, so they may as well compile fast.
add_compile_options(-O0)

add_custom_target(tests)
foreach(source IN LISTS programs)
  string(REGEX REPLACE "_test\\.c$" "" name ${source})
  string(REPLACE "/" "_" target ${name}_test)
  add_executable(${target} EXCLUDE_FROM_ALL ${source})
  target_link_libraries(${target} PRIVATE test_support)
  add_dependencies(${target} magure)
  add_dependencies(tests ${target})
  add_test(NAME ${name} COMMAND ${target})
  set_tests_properties(${name} PROPERTIES TIMEOUT 900 SKIP_RETURN_CODE 77
                                          ENVIRONMENT G_SLICE=always-malloc)
endforeach()

file(GLOB_RECURSE build_steps CONFIGURE_DEPENDS build.cmake)
foreach(step IN LISTS build_steps)
  include(${step})
endforeach()
