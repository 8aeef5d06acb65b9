set(rating_tool_sources main.c real_games.c trials.c zoo.c othello_zoo.c mahjong_zoo.c)
list(TRANSFORM rating_tool_sources PREPEND ${CMAKE_CURRENT_LIST_DIR}/)
add_executable(rating_tool EXCLUDE_FROM_ALL ${rating_tool_sources})
target_link_libraries(rating_tool PRIVATE magure_core)
