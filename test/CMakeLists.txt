find_package(Python3 COMPONENTS Interpreter)
find_program(THRUST_TIDY_LIT NAMES lit llvm-lit lit.py
  HINTS ${LLVM_TOOLS_BINARY_DIR} ${LLVM_INSTALL_PREFIX}/build/utils/lit)
find_program(THRUST_TIDY_FILECHECK FileCheck
  HINTS ${LLVM_TOOLS_BINARY_DIR} ${LLVM_INSTALL_PREFIX}/libexec/llvm)
if(NOT Python3_FOUND OR NOT THRUST_TIDY_LIT OR NOT THRUST_TIDY_FILECHECK)
  message(STATUS "No tests: they need Python 3, lit and FileCheck")
  return()
endif()

get_filename_component(filecheck_dir ${THRUST_TIDY_FILECHECK} DIRECTORY)
configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
# Keeps the settings for our own code away from the files that tests write.
configure_file(.clang-tidy .clang-tidy COPYONLY)

set(gpu_stage ${PROJECT_BINARY_DIR}/gpu-tests)
add_custom_target(check-thrust-tidy
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${gpu_stage}
  COMMAND ${THRUST_TIDY_LIT} -sv ${CMAKE_CURRENT_BINARY_DIR}
  COMMAND ${gpu_stage}/run -sv
  USES_TERMINAL)
foreach(folder checks packaging tools)
  get_directory_property(targets
    DIRECTORY ${PROJECT_SOURCE_DIR}/${folder} BUILDSYSTEM_TARGETS)
  if(targets)
    add_dependencies(check-thrust-tidy ${targets})
  endif()
endforeach()
add_subdirectory(unit)
