foreach(name perft evaluation ladder positions)
  add_executable(othello_${name}_bench EXCLUDE_FROM_ALL ${CMAKE_CURRENT_LIST_DIR}/${name}.c)
  target_link_libraries(othello_${name}_bench PRIVATE magure_core)
endforeach()

# It holds a build of the solver's kernel of its own, which counts.
target_compile_options(othello_positions_bench PRIVATE -march=native -fno-tree-slp-vectorize)
