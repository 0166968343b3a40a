thrust_tidy_component(ThrustTidySource source)
thrust_tidy_component(ThrustTidyModel model)
thrust_tidy_component(ThrustTidyAnalysis analysis)
thrust_tidy_component(ThrustTidyReport report)
thrust_tidy_component(ThrustTidyFix fix)

# Repairs carry the text of the header that repaired code includes.
set(kernel_array ${CMAKE_CURRENT_SOURCE_DIR}/runtime/thrust_tidy/kernel_array.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${kernel_array})
file(READ ${kernel_array} kernel_array_text)
file(CONFIGURE OUTPUT generated/KernelArray.inc
  CONTENT "R\"header(@kernel_array_text@)header\"\n" @ONLY)
target_include_directories(ThrustTidyFix PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
add_subdirectory(driver)
add_subdirectory(editor)
