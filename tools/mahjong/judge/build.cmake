add_executable(fit_judge EXCLUDE_FROM_ALL ${CMAKE_CURRENT_LIST_DIR}/fit.c)
target_link_libraries(fit_judge PRIVATE magure_core)
