set(expert_train_sources train.c model.c gradient.c optimiser.c critic.c lessons.c self_play.c)
list(TRANSFORM expert_train_sources PREPEND ${CMAKE_CURRENT_LIST_DIR}/)
add_executable(expert_train EXCLUDE_FROM_ALL ${expert_train_sources})
target_link_libraries(expert_train PRIVATE magure_core)
# Gradients need not be exact. Linking so also flushes denormals, which would slow Adam down.
set_source_files_properties(${CMAKE_CURRENT_LIST_DIR}/gradient.c ${CMAKE_CURRENT_LIST_DIR}/optimiser.c
                            PROPERTIES COMPILE_OPTIONS "-ffast-math;-ffp-contract=fast")
target_link_options(expert_train PRIVATE -ffast-math)

add_executable(expert_evaluate EXCLUDE_FROM_ALL ${CMAKE_CURRENT_LIST_DIR}/evaluate.c
               ${CMAKE_CURRENT_LIST_DIR}/calibration.c)
target_link_libraries(expert_evaluate PRIVATE magure_core)
