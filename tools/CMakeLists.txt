add_executable(thrust-tidy Linter.cpp)
target_link_libraries(thrust-tidy PRIVATE ThrustTidyLinter)
