# The test players, which some benchmarks seat too.
set(test_player_sources zoo.c othello_zoo.c othello_held_out.c mahjong_zoo.c mahjong_held_out.c)
list(TRANSFORM test_player_sources PREPEND ${CMAKE_CURRENT_LIST_DIR}/)
add_library(test_players STATIC EXCLUDE_FROM_ALL ${test_player_sources})
target_include_directories(test_players PUBLIC ${CMAKE_CURRENT_LIST_DIR})
target_link_libraries(test_players PUBLIC magure_core)

set(rating_tool_sources main.c measure.c trials.c)
list(TRANSFORM rating_tool_sources PREPEND ${CMAKE_CURRENT_LIST_DIR}/)
add_executable(rating_tool EXCLUDE_FROM_ALL ${rating_tool_sources})
target_link_libraries(rating_tool PRIVATE test_players)
