# Leduc poker joins the list of games only in the programs named below.
get_target_property(shared_sources test_support SOURCES)
list(FILTER shared_sources EXCLUDE REGEX "games/leduc/")
set_target_properties(test_support PROPERTIES SOURCES "${shared_sources}")

file(GLOB_RECURSE leduc_assets CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
     games/leduc/*.ini games/leduc/*.txt)
list(TRANSFORM leduc_assets REPLACE "(.+)" "<file>\\1</file>" OUTPUT_VARIABLE entries)
string(JOIN "" entries ${entries})
file(CONFIGURE OUTPUT leduc_assets.xml
     CONTENT "<gresources><gresource prefix='/'>${entries}</gresource></gresources>")
add_custom_command(
  OUTPUT leduc_assets.c
  COMMAND ${resource_compiler} --generate-source --sourcedir ${CMAKE_CURRENT_SOURCE_DIR}
          leduc_assets.xml
  DEPENDS ${leduc_assets} ${CMAKE_CURRENT_BINARY_DIR}/leduc_assets.xml)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/leduc_assets.c PROPERTIES COMPILE_OPTIONS -w)

add_library(leduc OBJECT EXCLUDE_FROM_ALL games/leduc/leduc.c ${PROJECT_SOURCE_DIR}/src/games/list.c
            ${CMAKE_CURRENT_BINARY_DIR}/leduc_assets.c)
target_compile_definitions(leduc PRIVATE EXTRA_GAME=leduc_game)
target_include_directories(leduc PRIVATE .)
target_link_libraries(leduc PUBLIC magure_core)

add_executable(magure-leduc EXCLUDE_FROM_ALL $<TARGET_OBJECTS:magure>)
add_dependencies(magure-leduc magure)
add_dependencies(games_leduc_commands_test magure-leduc)
foreach(target magure-leduc games_conformance_test games_leduc_luck_test)
  target_link_libraries(${target} PRIVATE leduc)
endforeach()
