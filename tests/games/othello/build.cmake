# These objects come before the library, and so stand in for its kernels, which have no sanitizers.
foreach(name bots grades rules search)
  target_link_libraries(games_othello_${name}_test PRIVATE ${sanitized_kernels})
endforeach()
