# Each program lies where lit runs its source's RUN line.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
foreach(name edits translator)
  add_executable(${name} ${name}.cpp)
  target_link_libraries(${name} PRIVATE ThrustTidyLinter)
  add_dependencies(check-thrust-tidy ${name})
endforeach()
