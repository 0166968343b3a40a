// The compile commands of any file: from the database, the command line or
// inference.

#ifndef THRUST_TIDY_LIB_DRIVER_PROJECT_COMMANDS_H
#define THRUST_TIDY_LIB_DRIVER_PROJECT_COMMANDS_H

#include "clang-tidy/ClangTidyOptions.h"
#include "lib/driver/Settings.h"
#include "lib/driver/project/Database.h"
#include "lib/driver/project/IncludeScan.h"
#include "lib/driver/project/Project.h"
#include <map>
#include <set>

namespace thrust_tidy {

/// What .clang-tidy does to a command. Paths start at the command's folder.
struct Adjustments {
  std::vector<std::string> Before;
  std::vector<std::string> After;
  std::vector<std::string> Removed;

  static Adjustments of(const clang::tidy::ClangTidyOptions &Options);
  bool operator==(const Adjustments &Other) const {
    return std::tie(Before, After, Removed) ==
           std::tie(Other.Before, Other.After, Other.Removed);
  }
};

/// Files go by their entry paths.
class Commands {
public:
  Commands(const Settings &Asked, const Project &Own, IncludeScanner &Scanner)
      : Asked(Asked), Own(Own), Scanner(Scanner) {}

  llvm::Error load(llvm::StringRef Database);
  void add(DatabaseEntry Entry);

  /// The sources in the database, sorted.
  std::vector<std::string> files() const;
  bool knows(const std::string &File) const { return Entries.count(File) != 0; }
  /// The names under which the database lists \p File: itself if it does, else
  /// the others that lead to the same file.
  std::vector<std::string> listingsOf(const std::string &File) const;
  /// The files in the database that speak of CUDA in some other language.
  const std::vector<std::string> &foreignFiles() const { return Foreign; }

  /// The commands of \p File that differ in meaning.
  llvm::Expected<std::vector<Command>> of(const std::string &File,
                                          const Adjustments &Extra);

  /// The options seen so far that no compiler is known to have.
  const std::set<std::string> &unknownOptions() const { return Unknown; }

private:
  llvm::Expected<Command> read(const DatabaseEntry &Entry,
                               const Adjustments &Extra);
  llvm::Expected<Command> borrow(const std::string &File,
                                 const Adjustments &Extra);
  llvm::Error complete(Command &Cmd);

  const Settings &Asked;
  const Project &Own;
  IncludeScanner &Scanner;
  std::map<std::string, std::vector<DatabaseEntry>> Entries;
  /// By real path.
  std::map<std::string, std::set<std::string>> Listings;
  std::vector<std::string> Foreign;
  /// By the root that a command names.
  std::map<std::string, Toolkit> Toolkits;
  std::set<std::string> Unknown;
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_PROJECT_COMMANDS_H
