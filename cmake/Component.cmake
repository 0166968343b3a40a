add_library(ThrustTidyFlags INTERFACE)
target_include_directories(ThrustTidyFlags INTERFACE ${PROJECT_SOURCE_DIR})
target_include_directories(ThrustTidyFlags SYSTEM INTERFACE
  ${LLVM_INCLUDE_DIRS} ${CLANG_INCLUDE_DIRS})
target_compile_options(ThrustTidyFlags INTERFACE
  -Wall -Wextra -Wno-missing-field-initializers -Wno-deprecated-declarations -fno-exceptions
  $<$<NOT:$<BOOL:${LLVM_ENABLE_RTTI}>>:-fno-rtti>)

find_path(THRUST_TIDY_Z3_INCLUDE z3.h PATH_SUFFIXES z3 REQUIRED)
find_library(THRUST_TIDY_Z3 z3 REQUIRED)
target_include_directories(ThrustTidyFlags SYSTEM INTERFACE ${THRUST_TIDY_Z3_INCLUDE})
target_link_libraries(ThrustTidyFlags INTERFACE ${THRUST_TIDY_Z3})
# conda-forge's Z3 uses a newer C++ library than the compiler's, and finds that one when it is loaded.
target_link_options(ThrustTidyFlags INTERFACE LINKER:--allow-shlib-undefined)

# Parsing Clang's headers is most of the cost of compiling each source.
add_library(ThrustTidyPrecompiled OBJECT ${CMAKE_CURRENT_LIST_DIR}/Precompiled.cpp)
target_link_libraries(ThrustTidyPrecompiled PUBLIC ThrustTidyFlags)
target_precompile_headers(ThrustTidyPrecompiled PRIVATE
  ${CMAKE_CURRENT_LIST_DIR}/Precompiled.h)
# A package upgrade gives unchanged system headers new times, which Ninja may not see as newer.
target_compile_options(ThrustTidyPrecompiled PRIVATE
  "$<$<CXX_COMPILER_ID:Clang>:SHELL:-Xclang -fno-pch-timestamp>")

# An object library of every source in and under FOLDER.
function(thrust_tidy_component name folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_library(${name} OBJECT ${sources})
  target_link_libraries(${name} PUBLIC ThrustTidyFlags)
  target_precompile_headers(${name} REUSE_FROM ThrustTidyPrecompiled)
  # With CMAKE_UNITY_BUILD, each folder is one translation unit.
  set_target_properties(${name} PROPERTIES UNITY_BUILD_MODE GROUP)
  foreach(source ${sources})
    cmake_path(GET source PARENT_PATH parent)
    cmake_path(NORMAL_PATH parent)
    cmake_path(RELATIVE_PATH parent BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
    string(MAKE_C_IDENTIFIER ${parent} group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

# Lets the sources of TARGET include NAME for the text of FILE, as a string literal.
function(thrust_tidy_embed target file name)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  file(READ ${file} text)
  file(CONFIGURE OUTPUT generated/${name} CONTENT "R\"header(@text@)header\"\n" @ONLY)
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
endfunction()
