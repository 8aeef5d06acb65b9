# For bench/luck and bench/short-runs, which give it a reviewed run.
add_executable(resample EXCLUDE_FROM_ALL ${CMAKE_CURRENT_LIST_DIR}/resample.c)
target_link_libraries(resample PRIVATE test_support)

set(zoo_folder ${PROJECT_SOURCE_DIR}/tools/rating)
file(GLOB zoo_sources ${zoo_folder}/*zoo.c ${zoo_folder}/*held_out.c)
add_executable(habit_games EXCLUDE_FROM_ALL ${CMAKE_CURRENT_LIST_DIR}/habit_games.c ${zoo_sources})
target_include_directories(habit_games PRIVATE ${zoo_folder})
target_link_libraries(habit_games PRIVATE magure_core)
