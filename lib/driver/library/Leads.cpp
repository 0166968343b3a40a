#include "lib/driver/library/Leads.h"
#include "lib/driver/library/Sharing.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace thrust_tidy {

/// A guess at any library but C's and C++'s, whose files are not scanned.
static constexpr size_t LibraryWeight = size_t{1} << 20;
/// The runtime's headers, which every source reads.
static constexpr size_t RuntimeWeight = size_t{4} << 20;

static bool seemsLarge(StringRef Library) {
  return Library.ends_with(".hpp") ||
         (Library.contains('/') && !Library.starts_with("sys/"));
}

/// The directive that finds the same file from anywhere.
static std::string directiveFor(const Inclusion &Header, StringRef Found) {
  if (Header.Angled)
    return "#include <" + Header.Name + ">\n";
  const std::string Beside =
      joinPath(sys::path::parent_path(Header.From), Header.Name);
  const bool IsBeside = !Found.empty() && entryPath(Beside) == Found;
  return "#include \"" + (IsBeside ? Beside : Header.Name) + "\"\n";
}

namespace {

class LeadFinder {
public:
  LeadFinder(const Command &Cmd, IncludeScanner &Scanner, bool OnSharedHeader,
             function_ref<bool(const std::string &)> IsUnstable)
      : Cmd(Cmd), Scanner(Scanner), OnSharedHeader(OnSharedHeader),
        IsUnstable(IsUnstable), Weight(OnSharedHeader ? 0 : RuntimeWeight) {}

  std::vector<Lead> find() {
    if (!OnSharedHeader)
      Found.push_back({"", Weight});
    Seen.insert(Cmd.File);
    enter(Cmd.File, "");
    return std::move(Found);
  }

private:
  /// \p Before holds the directives before \p File, if it is in the lead.
  void enter(const std::string &File, std::optional<std::string> Before) {
    const size_t Leading = Scanner.leadingIncludesOf(File);
    for (const auto [Index, Header] : enumerate(Scanner.includesOf(File))) {
      if (Index == Leading)
        Before.reset();
      const std::string Path = Scanner.findUserHeader(Cmd, Header);
      if (Path.empty() && OnSharedHeader && isSharable(Cmd, Header.Name)) {
        noteLibrary(Header.Name, 0);
        if (Before && Before->empty())
          continue;
      } else if (Path.empty()) {
        noteLibrary(Header.Name, LibraryWeight);
      } else if (Seen.insert(Path).second) {
        enter(Path, Before);
        Weight += Scanner.sizeOf(Path);
        HoldsUnstable |= IsUnstable(Path);
      }
      if (Before && !HoldsUnstable)
        Found.push_back({ *Before += directiveFor(Header, Path), Weight});
    }
  }

  void noteLibrary(StringRef Name, size_t WeightIfLarge) {
    if (!seemsLarge(Name) || !Seen.insert(Name).second)
      return;
    Weight += WeightIfLarge;
    for (Lead &Earlier : Found)
      Earlier.HasAllLibraries = false;
  }

  const Command &Cmd;
  IncludeScanner &Scanner;
  const bool OnSharedHeader;
  function_ref<bool(const std::string &)> IsUnstable;
  StringSet<> Seen;
  size_t Weight;
  bool HoldsUnstable = false;
  std::vector<Lead> Found;
};

} // namespace

std::vector<Lead> leadsOf(const Command &Cmd, IncludeScanner &Scanner,
                          bool OnSharedHeader,
                          function_ref<bool(const std::string &)> IsUnstable) {
  return LeadFinder(Cmd, Scanner, OnSharedHeader, IsUnstable).find();
}

} // namespace thrust_tidy
