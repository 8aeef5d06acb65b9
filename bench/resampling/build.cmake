# For bench/luck and bench/short-runs, which give it a reviewed run.
add_executable(resample EXCLUDE_FROM_ALL ${CMAKE_CURRENT_LIST_DIR}/resample.c)
target_link_libraries(resample PRIVATE test_support)

add_executable(habit_games EXCLUDE_FROM_ALL ${CMAKE_CURRENT_LIST_DIR}/habit_games.c)
target_link_libraries(habit_games PRIVATE test_players)
