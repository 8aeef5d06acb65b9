# Compiles every data file under src/ into the library, named by its path there, and the pages'
# script and styles as web/NAME.
find_program(resource_compiler glib-compile-resources REQUIRED)
file(GLOB_RECURSE assets CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/src
     src/*.ini src/*.json src/*.sql src/*.txt src/*.bin)
file(GLOB web_assets CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} web/*.css web/*.js web/*.svg)

set(entries ${assets} ${web_assets})
list(TRANSFORM entries REPLACE "(.+)" "<file>\\1</file>")
string(JOIN "" entries ${entries})
file(CONFIGURE OUTPUT generated/assets.xml
     CONTENT "<gresources><gresource prefix='/'>${entries}</gresource></gresources>")

list(TRANSFORM assets PREPEND ${PROJECT_SOURCE_DIR}/src/)
list(TRANSFORM web_assets PREPEND ${PROJECT_SOURCE_DIR}/)
add_custom_command(
  OUTPUT generated/assets.c
  COMMAND ${resource_compiler} --generate-source --c-name assets
          --sourcedir ${PROJECT_SOURCE_DIR}/src --sourcedir ${PROJECT_SOURCE_DIR}
          --target generated/assets.c generated/assets.xml
  DEPENDS ${assets} ${web_assets} ${PROJECT_BINARY_DIR}/generated/assets.xml)
set_source_files_properties(${PROJECT_BINARY_DIR}/generated/assets.c PROPERTIES COMPILE_OPTIONS -w)
target_sources(magure_core PRIVATE ${PROJECT_BINARY_DIR}/generated/assets.c)
