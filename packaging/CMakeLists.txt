# What `cmake --install` and `cpack` deliver.
include(CMakePackageConfigHelpers)

set(programs thrust-tidy thrust-clang-tidy)
if(TARGET thrust-clangd)
  list(APPEND programs thrust-clangd)
endif()
# A bundle brings its LLVM along.
set_target_properties(${programs} ThrustTidy PROPERTIES
  INSTALL_RPATH "$ORIGIN/../lib/thrust-tidy/llvm/lib;${LLVM_LIBRARY_DIR}")

add_library(KernelArray INTERFACE)
target_include_directories(KernelArray INTERFACE $<INSTALL_INTERFACE:include>)
install(TARGETS ${programs} ThrustTidy KernelArray EXPORT ThrustTidy
  RUNTIME DESTINATION bin LIBRARY DESTINATION lib)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/lib/runtime/thrust_tidy DESTINATION include)

set(package lib/cmake/ThrustTidy)
install(EXPORT ThrustTidy NAMESPACE ThrustTidy:: FILE ThrustTidyTargets.cmake DESTINATION ${package})
write_basic_package_version_file(ThrustTidyConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ThrustTidyConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/ThrustTidyConfigVersion.cmake
  DESTINATION ${package})

set(manual ${CMAKE_CURRENT_BINARY_DIR}/thrust-tidy.1)
add_custom_command(OUTPUT ${manual}
  COMMAND ${CMAKE_COMMAND} -DLINTER=$<TARGET_FILE:thrust-tidy> -DVERSION=${PROJECT_VERSION}
    -DOUTPUT=${manual} -P ${CMAKE_CURRENT_SOURCE_DIR}/Manual.cmake
  DEPENDS thrust-tidy Manual.cmake thrust-tidy.1.in)
add_custom_target(manual ALL DEPENDS ${manual})
add_custom_target(programs)
add_dependencies(programs ${programs} ThrustTidy manual)
install(FILES ${manual} DESTINATION share/man/man1)
install(FILES completion.bash DESTINATION share/bash-completion/completions RENAME thrust-tidy)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION share/doc/thrust-tidy RENAME copyright)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ DESTINATION share/doc/thrust-tidy)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The thrust-tidy project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Finds and repairs memory bugs and races in CUDA and Thrust code")
set(CPACK_PACKAGE_DESCRIPTION "A linter, a clang-tidy plugin and a language server. They need a CUDA toolkit's headers.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "clang-tidy-${LLVM_VERSION_MAJOR}, g++")
include(CPack)
