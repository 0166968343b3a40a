add_executable(thrust-tidy LinterMain.cpp)
target_link_libraries(thrust-tidy PRIVATE ThrustTidyLinter)

if(TARGET ThrustTidyServer)
  add_executable(thrust-clangd Clangd.cpp)
  target_link_libraries(thrust-clangd PRIVATE ThrustTidyServer)
endif()
