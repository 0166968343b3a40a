add_executable(thrust-tidy LinterMain.cpp)
target_link_libraries(thrust-tidy PRIVATE ThrustTidyLinter)

add_executable(thrust-clang-tidy ClangTidyMain.cpp)
target_link_libraries(thrust-clang-tidy PRIVATE ThrustTidyLinter)
add_dependencies(thrust-clang-tidy ThrustTidy)

if(TARGET ThrustTidyServer)
  add_executable(thrust-clangd Clangd.cpp)
  target_link_libraries(thrust-clangd PRIVATE ThrustTidyServer)
endif()
