thrust_tidy_component(ThrustTidyChecks .)

# The checks with all they stand on, for the plugin, the linter and clangd.
add_library(ThrustTidyCore INTERFACE)
target_link_libraries(ThrustTidyCore INTERFACE ThrustTidyFlags)
foreach(component Analysis Checks Fix Model Report Source)
  target_sources(ThrustTidyCore INTERFACE $<TARGET_OBJECTS:ThrustTidy${component}>)
endforeach()

# The plugin takes Clang's symbols from the clang-tidy that loads it.
add_library(ThrustTidy MODULE)
target_link_libraries(ThrustTidy PRIVATE ThrustTidyCore)
