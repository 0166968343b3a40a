// Decides which files a run analyses, and with which commands and options.

#ifndef THRUST_TIDY_LIB_DRIVER_PROJECT_PLAN_H
#define THRUST_TIDY_LIB_DRIVER_PROJECT_PLAN_H

#include "clang-tidy/ClangTidyOptions.h"
#include "lib/driver/project/Commands.h"
#include "llvm/ADT/StringSet.h"

namespace thrust_tidy {

/// A file with one way to compile it.
struct Unit {
  Command Cmd;
  clang::tidy::ClangTidyOptions Options;
  /// A packed link::Import, or empty.
  std::string Imported;
};

class Plan {
public:
  explicit Plan(const Settings &Asked)
      : Asked(Asked), Known(Asked, Own, Scanner) {}

  /// Finds the project and its database.
  llvm::Error prepare();

  /// The units of the sources that the user asked for.
  llvm::Expected<std::vector<Unit>> sources();
  /// The units of the headers, and of the sources that others include, which
  /// the user asked for and which are not among the files \p Read so far.
  llvm::Expected<std::vector<Unit>> leftovers(const llvm::StringSet<> &Read);

  /// The sources in the folders asked for that have nothing to do with CUDA.
  const std::vector<Unit> &unrelated() const { return Plain; }
  /// The units of the database's project that the user did not ask for.
  llvm::Expected<std::vector<Unit>> unasked() const;

  /// The user's files that \p File may include, and itself.
  std::vector<std::string> filesReachedFrom(const std::string &File);

  const Project &project() const { return Own; }
  IncludeScanner &scanner() { return Scanner; }
  /// Empty if there is none.
  const std::string &database() const { return Database; }

private:
  llvm::Error loadDatabase();
  void selectDatabase();
  void selectFolder(const std::string &Folder);
  llvm::Expected<std::vector<Unit>> unitsOf(llvm::ArrayRef<std::string> Files);

  const Settings &Asked;
  Project Own;
  IncludeScanner Scanner;
  Commands Known;
  std::string Database;
  /// Files that were named, or that the database lists.
  std::set<std::string> Certain;
  /// Files that were only found in a folder.
  std::set<std::string> Found;
  std::vector<std::string> Included;
  std::vector<Unit> Plain;
  /// Whether to keep notes about the database to itself.
  bool Quiet = false;
  std::map<std::string, clang::tidy::ClangTidyOptions> Configs;
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_PROJECT_PLAN_H
