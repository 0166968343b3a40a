// The compile commands of any file: from the database, the command line or
// inference.

#ifndef THRUST_TIDY_LIB_DRIVER_PROJECT_COMMANDS_H
#define THRUST_TIDY_LIB_DRIVER_PROJECT_COMMANDS_H

#include "lib/driver/Settings.h"
#include "lib/driver/project/Database.h"
#include "lib/driver/project/Includes.h"
#include "lib/driver/project/Project.h"
#include <map>
#include <set>

namespace thrust_tidy {

class Commands {
public:
  Commands(const Settings &Asked, const Project &Own, IncludeScanner &Scanner)
      : Asked(Asked), Own(Own), Scanner(Scanner) {}

  llvm::Error load(llvm::StringRef Database);
  void add(const DatabaseEntry &Entry) { Entries[Entry.File].push_back(Entry); }

  /// The sources in the database, sorted.
  std::vector<std::string> files() const;
  bool knows(const std::string &File) const { return Entries.count(File) != 0; }

  /// The commands of \p File that differ in meaning, each with \p Extra flags.
  llvm::Expected<std::vector<Command>> of(const std::string &File,
                                          llvm::ArrayRef<std::string> Extra);

  /// The options seen so far that no compiler is known to have.
  const std::set<std::string> &unknownOptions() const { return Unknown; }

private:
  llvm::Expected<Command> borrow(const std::string &File);
  llvm::Error complete(Command &Cmd, llvm::ArrayRef<std::string> Extra);

  const Settings &Asked;
  const Project &Own;
  IncludeScanner &Scanner;
  std::map<std::string, std::vector<DatabaseEntry>> Entries;
  /// By the root that a command names.
  std::map<std::string, Toolkit> Toolkits;
  std::set<std::string> Unknown;
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_PROJECT_COMMANDS_H
