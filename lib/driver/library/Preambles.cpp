#include "lib/driver/library/Preambles.h"
#include "lib/driver/library/Builder.h"
#include "lib/driver/library/PreambleBuilder.h"
#include "lib/driver/parse/ResultCache.h"
#include "lib/report/Text.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include <chrono>

using namespace llvm;

namespace thrust_tidy {

/// Less code than this is parsed about as fast as it is loaded.
static constexpr size_t LeastWeight = size_t{96} << 10;
/// How many parses of its code it costs to build a preamble.
static constexpr double BuildCost = 1.5;

static bool wasJustEdited(const Input &Before) {
  sys::fs::file_status Status;
  return !InputChecker().unchanged(ArrayRef(Before)) &&
         !sys::fs::status(Before.Path, Status) &&
         std::chrono::system_clock::now() - Status.getLastModificationTime() <
             std::chrono::hours(1);
}

/// Takes for each need the lead that saves most, less its share of the cost. A
/// source that is parsed alone is being worked on, and will be parsed again.
std::vector<Preambles::Choice> Preambles::choose(ArrayRef<Need> Needs,
                                                 IncludeScanner &Scanner,
                                                 const Overlay &Changes) {
  const auto IsUnstable = [&](const std::string &File) {
    return (!Changes.empty() || !Edited.empty()) &&
           (Changes.count(realPath(File)) != 0 ||
            Edited.contains(realPath(File)));
  };
  std::vector<std::vector<std::pair<std::string, Lead>>> Offers;
  StringMap<unsigned> Takers;
  for (const Need &Each : Needs) {
    Command Cmd = *Each.Cmd;
    Cmd.File = preamblePath();
    const std::string Setting =
        keyOf(pack(describeParse(Cmd, Each.Parsed), Each.Kept,
                   Each.Shared ? Each.Shared->AST.Checksum.str() : ""));
    Offers.emplace_back();
    for (Lead &Offer : leadsOf(*Each.Cmd, Scanner, Each.Shared, IsUnstable))
      if (Offer.Weight >= LeastWeight &&
          (Offer.HasAllLibraries || !Each.WantsAllLibraries)) {
        std::string Key = keyOf(Setting + Offer.Source);
        ++Takers[Key];
        Offers.back().emplace_back(std::move(Key), std::move(Offer));
      }
  }
  std::vector<Choice> Chosen(Needs.size());
  for (const auto &[Own, Best] : zip_equal(Offers, Chosen)) {
    double Most = 0;
    for (const auto &[Key, Offer] : Own) {
      const bool IsPaidFor = Sources.size() == 1 || Entries.has(Key);
      const double Saving = static_cast<double>(Offer.Weight) *
                            (IsPaidFor ? 1 : 1 - (BuildCost / Takers[Key]));
      if (Saving > 0 && Saving >= Most) {
        Most = Saving;
        Best = {Key, Offer.Source};
      }
    }
  }
  return Chosen;
}

const Preamble *Preambles::load(const Choice &Chosen, const Need &For) {
  if (Chosen.Key.empty())
    return nullptr;
  const auto [Entry, IsNew] = Loaded.try_emplace(Chosen.Key);
  if (auto Found = IsNew ? loadAST<PreambleContents>(Entries, Chosen.Key)
                         : std::nullopt) {
    auto &[Contents, AST] = *Found;
    if (Inputs.unchanged(Contents.Read.SharedKeys.front()))
      Entry->second = {Chosen.Source, For.Shared != nullptr,
                       std::move(Contents), std::move(AST)};
    else if (Sources.size() == 1)
      for (const Input &Each : Contents.Read.Inputs)
        if (wasJustEdited(Each))
          Edited.insert(realPath(Each.Path));
  }
  return Entry->second ? &*Entry->second : nullptr;
}

std::vector<const Preamble *> Preambles::provide(ArrayRef<Need> Needs,
                                                 IncludeScanner &Scanner,
                                                 const Overlay &Changes) {
  for (const Need &Each : Needs)
    Sources.insert(Each.Cmd->File);
  std::vector<Choice> Chosen;
  for (size_t Known = ~size_t{0};
       std::exchange(Known, Edited.size()) != Edited.size();) {
    Chosen = choose(Needs, Scanner, Changes);
    for (const auto &[Best, Each] : zip_equal(Chosen, Needs))
      load(Best, Each);
  }

  std::vector<size_t> Builds;
  for (const auto [Index, Best] : enumerate(Chosen))
    if (const auto Entry = Loaded.find(Best.Key);
        Entry != Loaded.end() && !Entry->second && Entries.isWritable()) {
      Loaded.erase(Entry);
      Builds.push_back(Index);
    }
  if (Asked.Verbose && !Builds.empty())
    printNote("precompiling " + counted(Builds.size(), "preamble"));
  Progress Line("precompiling the project's headers", Builds.size());
  runTasks(
      Builds.size(), Asked.Bounds,
      [&](size_t I) {
        const Need &For = Needs[Builds[I]];
        const Choice &Best = Chosen[Builds[I]];
        buildPreamble(Entries, Best.Key, *For.Cmd, For.Parsed, For.Kept,
                      Best.Source, For.Shared);
        return std::string();
      },
      [&](size_t /*I*/, Expected<std::string> Built) {
        noteFailedBuild(Built.takeError(), Asked);
        Line.advance();
      });

  std::vector<const Preamble *> All;
  for (const auto &[Best, Each] : zip_equal(Chosen, Needs)) {
    const Preamble *Found = load(Best, Each);
    // The scan does not see an include that a macro names.
    const bool IsChanged =
        Found && any_of(Found->Contents.Sources, [&](const SourceFile &Source) {
          return Changes.count(Source.Path) != 0;
        });
    All.push_back(IsChanged ? nullptr : Found);
  }
  return All;
}

} // namespace thrust_tidy
