// Analyses each file that the user asked for, alone or through the sources that
// include it, and accounts for those that it leaves out.

#ifndef THRUST_TIDY_LIB_DRIVER_SURVEY_H
#define THRUST_TIDY_LIB_DRIVER_SURVEY_H

#include "lib/driver/Runner.h"
#include "lib/driver/gate/Changes.h"

namespace thrust_tidy {

class Survey {
public:
  /// Adds to \p Units and \p Results.
  Survey(Plan &Planned, Runner &Run, std::vector<Unit> &Units,
         std::vector<UnitResult> &Results)
      : Planned(Planned), Run(Run), Units(Units), Results(Results) {}

  /// Analyses \p Sources and then what they do not read. With \p Changes, only
  /// what those can affect.
  llvm::Error analyse(std::vector<Unit> Sources,
                      std::optional<ChangeSet> Changes);

  /// The units that were not analysed, and belong to the same programs.
  std::vector<Unit> takeSpare() { return std::move(Spare); }
  /// Whether a unit was spared because no change affects it.
  bool sparedUnaffected() const { return !Unaffected.empty(); }
  /// Whether one was because no check is on for it.
  bool sparedUnchecked() const { return HasUnchecked; }

  /// The unit of \p File has been added only for its findings in the others.
  void addProxy(llvm::StringRef File) { Proxies.insert(File); }
  /// Sets aside the files that the units read and the user does not want to
  /// hear about. Call it once the units are final.
  void setAsideUnwanted();

  /// How many files were analysed.
  size_t fileCount() const;
  /// The files that were not, and those whose \p Findings are not shown.
  std::vector<Omission> omissions(llvm::ArrayRef<Finding> Findings) const;

private:
  using Verdict = llvm::function_ref<bool(const Unit &, const UnitResult &)>;

  void check(std::vector<Unit> More, Verdict Keep = nullptr);
  void checkIncluders(llvm::ArrayRef<std::string> Files);
  void replaceBrokenFragments();
  llvm::Error checkIncluded();
  llvm::Error checkIncludedPrograms();
  bool isWanted(const Unit &Header);
  bool isCovered(const std::string &File) const;
  llvm::StringRef filterAgainst(const Unit &Reader, const std::string &File);

  Plan &Planned;
  Runner &Run;
  std::vector<Unit> &Units;
  std::vector<UnitResult> &Results;
  std::optional<ChangeSet> Changed;
  std::vector<Unit> Spare;
  std::vector<Omission> LeftOut;
  bool HasUnchecked = false;
  /// The sources that are analysed only for what they include.
  llvm::StringSet<> Proxies;
  /// The rest are real paths: what the units read,
  llvm::StringSet<> Read;
  /// what the units that no change affects would read,
  llvm::StringSet<> Unaffected;
  /// the files that the proxies stand in for,
  llvm::StringSet<> Proxied;
  /// and what the proxies read besides.
  llvm::StringSet<> Incidental;
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_SURVEY_H
