file(GLOB habits_bench_sources ${PROJECT_SOURCE_DIR}/tools/rating/*zoo.c
     ${PROJECT_SOURCE_DIR}/tools/rating/*held_out.c)
add_executable(habits_bench EXCLUDE_FROM_ALL ${CMAKE_CURRENT_LIST_DIR}/habits_bench.c
                                             ${habits_bench_sources})
target_include_directories(habits_bench PRIVATE ${PROJECT_SOURCE_DIR}/tools/rating)
target_link_libraries(habits_bench PRIVATE magure_core)
