# What the linter must know of the LLVM and the sources it was built from.
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/checks/*.md)
set(dialect ${CMAKE_CURRENT_SOURCE_DIR}/parse/nvcc_dialect.cuh)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${pages} ${dialect})
file(READ ${dialect} DIALECT)
set(PAGES "")
foreach(page ${pages})
  get_filename_component(check ${page} NAME_WE)
  file(READ ${page} text)
  string(APPEND PAGES "  if (Check == \"${check}\")\n    return R\"page(${text})page\";\n")
endforeach()
set(THRUST_TIDY_MANUAL_URL "" CACHE STRING "Where docs/ is published; empty for the installed copy")
# The build tree has the manual where an installation has it.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/doc)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/docs ${PROJECT_BINARY_DIR}/share/doc/thrust-tidy SYMBOLIC)
configure_file(Build.cpp.in Build.cpp @ONLY)

thrust_tidy_component(ThrustTidyDriver .)
target_sources(ThrustTidyDriver PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/Build.cpp)

# clangTidy would bring Clang's static libraries along, a second copy of Clang.
add_library(ThrustTidyLinter INTERFACE)
target_sources(ThrustTidyLinter INTERFACE $<TARGET_OBJECTS:ThrustTidyDriver>)
target_link_libraries(ThrustTidyLinter INTERFACE
  ThrustTidyCore $<TARGET_FILE:clangTidy> clang-cpp LLVM)
