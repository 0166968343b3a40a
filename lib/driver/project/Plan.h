// Makes units of the selected files: gives each its commands and options.

#ifndef THRUST_TIDY_LIB_DRIVER_PROJECT_PLAN_H
#define THRUST_TIDY_LIB_DRIVER_PROJECT_PLAN_H

#include "clang-tidy/ClangTidyOptions.h"
#include "lib/driver/project/CheckList.h"
#include "lib/driver/project/Commands.h"
#include "lib/driver/project/Selection.h"
#include "llvm/ADT/StringSet.h"

namespace thrust_tidy {

/// A file with one way to compile it.
struct Unit {
  Command Cmd;
  clang::tidy::ClangTidyOptions Options;
  /// A packed link::Import, or empty.
  std::string Imported;
  /// Whether to keep its facts even if it is a whole program.
  bool KeepsFacts = false;
};

class Plan {
public:
  explicit Plan(const Settings &Asked)
      : Asked(Asked), Known(Asked, Own, Scanner) {}

  /// Finds the project, its database and the files asked for.
  llvm::Error prepare();

  /// The units of the sources that the user asked for, and that none of them
  /// includes.
  llvm::Expected<std::vector<Unit>> sources();
  /// The other files asked for: headers, and sources that others include.
  const std::vector<std::string> &included() const { return Included; }
  /// The sources in the folders asked for that have nothing to do with CUDA.
  const std::vector<Unit> &unrelated() const { return Plain; }
  /// The units of the database's project that the user did not ask for.
  llvm::Expected<std::vector<Unit>> unasked() const;

  llvm::Expected<std::vector<Unit>> unitsOf(llvm::ArrayRef<std::string> Files);
  /// The units of the project's sources that the user did not ask for, and
  /// that may include one of \p Files.
  std::vector<Unit> includersOf(llvm::ArrayRef<std::string> Files);

  /// The user's files that \p File may include, and itself, as real paths.
  std::vector<std::string> filesReachedFrom(const std::string &File);

  const Selection &selection() const { return Chosen; }
  const Project &project() const { return Own; }
  Project &project() { return Own; }
  IncludeScanner &scanner() { return Scanner; }
  /// Empty if there is none.
  const std::string &database() const { return Chosen.Database; }

private:
  llvm::Expected<std::vector<Unit>> waysOf(const std::string &File);
  void accountForUnlisted(llvm::ArrayRef<Unit> Units);
  void separateIncluded(std::vector<Unit> &Units);
  void note(const llvm::Twine &Text);

  const Settings &Asked;
  Project Own;
  IncludeScanner Scanner;
  Commands Known;
  Selection Chosen;
  std::vector<std::string> Included;
  std::vector<Unit> Plain;
  /// Whether to keep notes to itself.
  bool Quiet = false;
  llvm::StringSet<> Noted;
  Doubts Doubted;
  std::map<std::string, clang::tidy::ClangTidyOptions> Configs;
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_PROJECT_PLAN_H
