// The linter's options and what each of its modes runs.

#ifndef THRUST_TIDY_LIB_DRIVER_COMMANDLINE_H
#define THRUST_TIDY_LIB_DRIVER_COMMANDLINE_H

namespace thrust_tidy {

/// Returns the exit status.
int linterMain(int Count, const char **Arguments);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_COMMANDLINE_H
