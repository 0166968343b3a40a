// What a source includes, as far as its text tells without preprocessing.

#ifndef THRUST_TIDY_LIB_DRIVER_PROJECT_INCLUDESCAN_H
#define THRUST_TIDY_LIB_DRIVER_PROJECT_INCLUDESCAN_H

#include "lib/driver/command/Command.h"
#include "lib/source/Sides.h"
#include "llvm/ADT/StringMap.h"
#include <string>
#include <vector>

namespace thrust_tidy {

struct Inclusion {
  std::string Name;
  bool Angled = false;
  /// The entry path of the file with the directive.
  std::string From;
};

struct Closure {
  /// The source and the headers that are not a library's, as real paths.
  std::vector<std::string> Files;
  /// What these include from system folders, or from nowhere.
  std::vector<Inclusion> Outside;
  /// A guess: the text alone does not show which function holds a name.
  SideNaming Naming = SideNaming::Nowhere;
  bool MentionsCuda = false;
  /// Whether they include more, as through a macro, than a scan can follow, or
  /// cannot all be read.
  bool Opaque = false;
};

/// Follows the includes of all branches. It reads each file once.
class IncludeScanner {
public:
  Closure reach(const Command &Cmd);

  /// The entry path at which \p Cmd finds a header of the user's; else empty.
  std::string findUserHeader(const Command &Cmd, const Inclusion &Header);

  /// What \p File itself includes, or tests for with __has_include.
  llvm::ArrayRef<Inclusion> includesOf(const std::string &File) {
    return scan(File).Includes;
  }
  /// How many of those have nothing before them but each other, comments and a
  /// guard against a second reading.
  size_t leadingIncludesOf(const std::string &File) {
    return scan(File).Leading;
  }
  size_t sizeOf(const std::string &File) { return scan(File).Size; }
  /// Whether \p File itself mentions CUDA, or cannot be read to tell.
  bool mayUseCuda(const std::string &File) { return scan(File).MentionsCuda; }

private:
  struct Scan {
    std::vector<Inclusion> Includes;
    std::string RealPath;
    size_t Leading = 0;
    size_t Size = 0;
    SideNaming Naming = SideNaming::Nowhere;
    bool MentionsCuda = false;
    bool Opaque = false;
  };

  const Scan &scan(const std::string &File);

  llvm::StringMap<Scan> Scans;
  /// For each path that was tried, its entry path if a file is there.
  llvm::StringMap<std::string> Entries;
};

/// The folders in which \p Cmd looks for the headers of libraries, apart from
/// the compiler's own.
std::vector<std::string> libraryFoldersOf(const Command &Cmd);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_PROJECT_INCLUDESCAN_H
