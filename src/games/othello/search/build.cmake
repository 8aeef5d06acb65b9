# The library holds the kernel built for any processor; these are the same source for newer ones.
function(add_othello_kernel target path)
  set(pext -mavx2 -mbmi -mbmi2 -mpopcnt)
  set(avx2 ${pext} -DSLOW_PEXT)
  set(avx512 ${pext} -mavx512f -mavx512vl -mavx512bw -mavx512dq -mavx512vbmi2 -mavx512vpopcntdq)
  add_library(${target} OBJECT ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/kernel/kernel.c)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_compile_definitions(${target} PRIVATE KERNEL_PATH=${path})
  # Packing a board's two halves into a vector only stalls the scalar code that reads them.
  target_compile_options(${target} PRIVATE ${${path}} -fno-tree-slp-vectorize)
  # Left alone, GCC writes out one direction after another, too far apart to run side by side.
  target_compile_options(${target} PRIVATE "$<$<C_COMPILER_ID:GNU>:-fschedule-insns;-fsched-pressure>")
endfunction()

if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  foreach(path avx2 pext avx512)
    add_othello_kernel(othello_${path} ${path})
    target_sources(magure_core PRIVATE $<TARGET_OBJECTS:othello_${path}>)
    # Sanitizers make a search seven times as slow, so only Othello's own tests get them here.
    if(MAGURE_SANITIZE)
      target_compile_options(othello_${path} PRIVATE -O2 -fno-sanitize=address,undefined)
      add_othello_kernel(othello_${path}_sanitized ${path})
      list(APPEND sanitized_kernels othello_${path}_sanitized)
    endif()
  endforeach()
endif()
