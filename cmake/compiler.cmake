# Chooses the first compiler that is new enough, unless the user named one. It runs before project().
function(check_compiler passes compiler)
  execute_process(COMMAND ${compiler} ${ARGN} -E -x c ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/compiler-check.in
                  RESULT_VARIABLE status OUTPUT_QUIET ERROR_QUIET)
  if(NOT status EQUAL 0)
    set(${passes} FALSE PARENT_SCOPE)
  endif()
endfunction()

set(usable TRUE)
if(CMAKE_C_COMPILER)
  check_compiler(usable ${CMAKE_C_COMPILER})
  set(problem "${CMAKE_C_COMPILER} is neither")
elseif(NOT "$ENV{CC}" STREQUAL "")
  separate_arguments(named NATIVE_COMMAND "$ENV{CC}")
  check_compiler(usable ${named})
  set(problem "CC names $ENV{CC}, which is neither")
elseif(NOT CMAKE_TOOLCHAIN_FILE)
  find_program(new_compiler NAMES cc gcc-16 clang-22 VALIDATOR check_compiler NO_CACHE)
  if(new_compiler)
    set(CMAKE_C_COMPILER ${new_compiler})
  endif()
  set(usable ${new_compiler})
  set(problem "neither was found")
endif()

if(NOT usable)
  message(FATAL_ERROR "magure needs GCC 16 or Clang 22, or a later one, and ${problem}. "
                      "Name one in the variable CC, or install one:\n"
                      "  Debian:   sudo apt-get satisfy 'gcc-16 | clang-22'\n"
                      "  Homebrew: brew install gcc")
endif()
