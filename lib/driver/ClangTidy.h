// thrust-clang-tidy: runs stock clang-tidy with the plugin, on commands that
// are translated from nvcc's.

#ifndef THRUST_TIDY_LIB_DRIVER_CLANGTIDY_H
#define THRUST_TIDY_LIB_DRIVER_CLANGTIDY_H

namespace thrust_tidy {

int clangTidyMain(int Count, const char **Arguments);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_CLANGTIDY_H
