# `cmake --install`, and a .deb from `cpack`.
include(GNUInstallDirs)

install(TARGETS magure)
# For pip, which installs this component alone; see pyproject.toml.
install(TARGETS magure DESTINATION magure/bin COMPONENT python EXCLUDE_FROM_ALL)
install(FILES README.md README.ja.md LICENSE packaging/copyright TYPE DOC)
install(DIRECTORY docs examples TYPE DOC USE_SOURCE_PERMISSIONS
        PATTERN "*.db" EXCLUDE PATTERN "*.db-*" EXCLUDE PATTERN __pycache__ EXCLUDE)
# The manual links to these.
foreach(file src/providers/prices/prices.json src/store/schema.sql src/base/random.h)
  get_filename_component(folder ${file} DIRECTORY)
  install(FILES ${file} DESTINATION ${CMAKE_INSTALL_DOCDIR}/${folder})
endforeach()
install(FILES packaging/completion.bash RENAME magure
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)

# These two come from running the program.
if(NOT CMAKE_CROSSCOMPILING)
  add_custom_command(
    OUTPUT magure.1 experiment.schema.json
    COMMAND ${PROJECT_SOURCE_DIR}/packaging/manual.sh $<TARGET_FILE:magure> > magure.1
    COMMAND magure schema > experiment.schema.json
    DEPENDS magure packaging/manual.sh)
  add_custom_target(manual ALL DEPENDS magure.1 experiment.schema.json)
  install(FILES ${PROJECT_BINARY_DIR}/magure.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES ${PROJECT_BINARY_DIR}/experiment.schema.json
          DESTINATION ${CMAKE_INSTALL_DATADIR}/magure)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The magure maintainers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "tells skill from a fluke in games between AI players")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Seats language models, prompt pipelines, bots and outside engines at riichi\nmahjong or Othello, and reports verdicts, their causes and their cost.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "ca-certificates, librsvg2-bin")
include(CPack)
