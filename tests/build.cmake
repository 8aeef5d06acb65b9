# One file that includes every generic header, so that no two of them use one name for two things.
file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/src
     ${PROJECT_SOURCE_DIR}/src/*.h)
list(FILTER headers EXCLUDE REGEX "^games/.*/|^stats/distributions")
list(TRANSFORM headers REPLACE "(.+)" "#include \"\\1\"\n")
string(JOIN "" includes ${headers})
file(CONFIGURE OUTPUT all_headers.c CONTENT "${includes}")
add_library(all_headers OBJECT EXCLUDE_FROM_ALL ${CMAKE_CURRENT_BINARY_DIR}/all_headers.c)
target_link_libraries(all_headers PRIVATE magure_core)
add_dependencies(tests all_headers)
