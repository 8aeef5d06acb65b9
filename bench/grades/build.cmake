foreach(name accuracy ladder)
  add_executable(grades_${name}_bench EXCLUDE_FROM_ALL ${CMAKE_CURRENT_LIST_DIR}/${name}.c)
  target_link_libraries(grades_${name}_bench PRIVATE magure_core)
endforeach()
