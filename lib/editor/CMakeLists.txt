# thrust-clangd is clangd's own libraries, linked with the checks and the hooks.
set(clangd_archives "")
foreach(library clangdMain clangDaemon clangDaemonTweaks clangdSupport clangIncludeCleaner
    clangTidy clangTidyUtils clangQuery)
  set(archive ${LLVM_LIBRARY_DIR}/lib${library}.a)
  if(NOT EXISTS ${archive})
    message(WARNING "thrust-clangd will not be built: this LLVM has no ${archive}")
    return()
  endif()
  list(APPEND clangd_archives ${archive})
endforeach()
file(GLOB tidy_modules ${LLVM_LIBRARY_DIR}/libclangTidy*Module.a)
# Nothing refers to clangd's refactorings, which register themselves.
list(TRANSFORM clangd_archives REPLACE "(.*Tweaks\\.a)$" "-Wl,--whole-archive,\\1,--no-whole-archive")

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS Hooks.cpp)
file(READ Hooks.cpp hooks)
string(REGEX REPLACE "\"[ \n]+\"" "" hooks "${hooks}")
string(REGEX MATCHALL "_ZN[A-Za-z0-9_]+" hooks "${hooks}")
list(TRANSFORM hooks PREPEND -Wl,--wrap=)

thrust_tidy_component(ThrustTidyEditor .)
# From an archive the linker takes only the parts of the driver that are used.
add_library(ThrustTidyDriverArchive STATIC $<TARGET_OBJECTS:ThrustTidyDriver>)

# CMake's targets for these archives would bring a second copy of Clang, and gRPC.
add_library(ThrustTidyServer INTERFACE)
target_sources(ThrustTidyServer INTERFACE $<TARGET_OBJECTS:ThrustTidyEditor>)
target_link_options(ThrustTidyServer INTERFACE ${hooks})
target_link_libraries(ThrustTidyServer INTERFACE ThrustTidyCore ThrustTidyDriverArchive
  -Wl,--start-group ${clangd_archives} ${tidy_modules} -Wl,--end-group clang-cpp LLVM Threads::Threads)
