add_executable(habits_bench EXCLUDE_FROM_ALL ${CMAKE_CURRENT_LIST_DIR}/habits_bench.c)
target_link_libraries(habits_bench PRIVATE test_players)
