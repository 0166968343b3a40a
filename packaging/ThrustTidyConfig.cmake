include(${CMAKE_CURRENT_LIST_DIR}/ThrustTidyTargets.cmake)

# thrust_tidy_add_check(TARGET [ALL] [OPTIONS option...])
# Adds TARGET-thrust-tidy, which lints the sources of TARGET and fails on a finding.
function(thrust_tidy_add_check target)
  cmake_parse_arguments(PARSE_ARGV 1 arg ALL "" OPTIONS)
  if(arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "thrust_tidy_add_check: unknown arguments: ${arg_UNPARSED_ARGUMENTS}")
  endif()
  if(arg_ALL)
    set(all ALL)
  else()
    set(all "")
  endif()
  set_target_properties(${target} PROPERTIES EXPORT_COMPILE_COMMANDS ON)
  add_custom_target(${target}-thrust-tidy ${all}
    COMMAND ThrustTidy::thrust-tidy -p ${CMAKE_BINARY_DIR} ${arg_OPTIONS}
      "$<FILTER:$<TARGET_PROPERTY:${target},SOURCES>,INCLUDE,\\.(cu|c|cc|cpp|cxx)$>"
    WORKING_DIRECTORY $<TARGET_PROPERTY:${target},SOURCE_DIR>
    COMMAND_EXPAND_LISTS VERBATIM)
endfunction()
