thrust_tidy_component(ThrustTidySource source)
thrust_tidy_component(ThrustTidyModel model)
thrust_tidy_component(ThrustTidyAnalysis analysis)
thrust_tidy_component(ThrustTidyReport report)
thrust_tidy_component(ThrustTidyFix fix)

# Repairs carry the text of the header that repaired code includes.
thrust_tidy_embed(ThrustTidyFix runtime/thrust_tidy/kernel_array.h KernelArray.inc)
thrust_tidy_embed(ThrustTidyReport report/page.html Page.inc)
add_subdirectory(driver)
add_subdirectory(editor)
