foreach(name perft evaluation ladder)
  add_executable(othello_${name}_bench EXCLUDE_FROM_ALL ${CMAKE_CURRENT_LIST_DIR}/${name}.c)
  target_link_libraries(othello_${name}_bench PRIVATE magure_core)
endforeach()

# It needs a file, so its name keeps it out of bench/run. It holds a build of the solver's kernel
# of its own, which counts.
add_executable(othello_count_positions EXCLUDE_FROM_ALL ${CMAKE_CURRENT_LIST_DIR}/positions.c)
target_link_libraries(othello_count_positions PRIVATE magure_core)
target_compile_options(othello_count_positions PRIVATE -march=native -fno-tree-slp-vectorize)
