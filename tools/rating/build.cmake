set(rating_tool_sources main.c measure.c trials.c zoo.c othello_zoo.c othello_held_out.c
    mahjong_zoo.c mahjong_held_out.c)
list(TRANSFORM rating_tool_sources PREPEND ${CMAKE_CURRENT_LIST_DIR}/)
add_executable(rating_tool EXCLUDE_FROM_ALL ${rating_tool_sources})
target_link_libraries(rating_tool PRIVATE magure_core)
