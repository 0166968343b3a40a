// A note has no role but its words, so this file reads them. One that it does
// not know keeps its place before the warning. test/gate/paths.test holds the
// wording that it relies on.

#include "lib/report/Path.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace thrust_tidy {

using Groups = SmallVector<StringRef, 12>;

static constexpr StringLiteral LaunchNote = "the kernel is launched here";

static std::string threadPattern() {
  const std::string Index = "[0-9]+|\\([0-9, ]+\\)";
  return "(thread (" + Index + ")( of block (" + Index + "))?)";
}

static bool isCallNote(const PathStep &Step) {
  return StringRef(Step.Text).starts_with("in this call of ");
}

static bool isOriginNote(const PathStep &Step) {
  const StringRef Text = Step.Text;
  return Text.starts_with("allocated by ") ||
         Text.ends_with(" is declared here") ||
         Text == "the buffer comes from here" ||
         Text == "the capture begins here";
}

/// Takes the steps that \p Matches out of \p Steps.
static std::vector<PathStep>
takeSteps(std::vector<PathStep> &Steps,
          function_ref<bool(const PathStep &)> Matches) {
  std::vector<PathStep> Taken;
  copy_if(Steps, std::back_inserter(Taken), Matches);
  erase_if(Steps, Matches);
  return Taken;
}

static std::vector<PathStep> takeSteps(std::vector<PathStep> &Steps,
                                       ArrayRef<StringRef> Texts) {
  return takeSteps(Steps, [&](const PathStep &Step) {
    return is_contained(Texts, Step.Text);
  });
}

/// "with n = 1000, in thread 232 of block 3".
static std::string witnessOf(StringRef Text) {
  static const Regex Opening("^(with [^']* = -?[0-9]+, |for example, )?" +
                             threadPattern() + "?");
  Groups Parts;
  Opening.match(Text, &Parts);
  const StringRef Sizes = Parts[1].starts_with("with") ? Parts[1] : "";
  return Parts[2].empty() ? Sizes.rtrim(", ").str()
                          : (Sizes + "in " + Parts[2]).str();
}

/// The notes of a traced pointer are in order, and some come after the warning.
static std::vector<PathStep> tracedWay(std::vector<PathStep> Notes,
                                       PathStep Warned) {
  static constexpr StringLiteral Later[] = {"dereferenced here",
                                            "freed again here",
                                            "it is widened here",
                                            "sent to the GPU here",
                                            "used as device memory here",
                                            "used here",
                                            LaunchNote};
  Notes.insert(find_if(Notes,
                       [](const PathStep &Step) {
                         return is_contained(Later, Step.Text);
                       }),
               std::move(Warned));
  return Notes;
}

/// Takes the host's way to a launch or an access out of \p Notes, which have it
/// from the inside out.
static std::vector<PathStep> takeApproach(std::vector<PathStep> &Notes) {
  auto First = find_if(
      Notes, [](const PathStep &Step) { return Step.Text == LaunchNote; });
  if (First == Notes.end())
    First = find_if_not(reverse(Notes), isCallNote).base();
  std::vector<PathStep> Way(std::make_move_iterator(First),
                            std::make_move_iterator(Notes.end()));
  Notes.erase(First, Notes.end());
  std::reverse(Way.begin(), Way.end());
  return Way;
}

static std::vector<PathStep> witnessedWay(std::vector<PathStep> Notes,
                                          PathStep Warned) {
  std::vector<PathStep> Approach = takeApproach(Notes);
  std::vector<PathStep> Steps = takeSteps(Notes, isOriginNote);
  std::vector<PathStep> Uses =
      takeSteps(Notes, {"the access is here", "it is read here"});
  std::string Witness = witnessOf(Warned.Place->Text);
  if (Uses.empty()) {
    Warned.Text = std::move(Witness);
    Uses.push_back(std::move(Warned));
  } else {
    // The warning is on the launch or the call that passes the wrong size.
    if (!Witness.empty())
      Uses.front().Text += ", " + Witness;
    const bool IsLaunch = StringRef(Warned.Place->Excerpt).contains("<<");
    Approach.insert(IsLaunch ? Approach.end() : Approach.begin(),
                    std::move(Warned));
  }
  append_range(Steps, takeSteps(Notes, {"this writes only a part"}));
  append_range(Steps, concat<PathStep>(Approach, Notes, Uses));
  return Steps;
}

static std::optional<FindingPath> racePath(std::vector<PathStep> Notes,
                                           const PathStep &Warned) {
  static const Regex Form("(" + threadPattern() + " .*) and (" +
                          threadPattern() + " .*), both at (.*), " +
                          "(with no barrier between|and nothing orders .*)$");
  Groups Parts;
  if (!Form.match(Warned.Place->Text, &Parts))
    return std::nullopt;
  const StringRef Accesses[] = {Parts[6], Parts[1]};
  const StringRef Places[] = {"the other access is here", "one access is here"};
  FindingPath Way{
      {},
      {Parts[7].str(), Parts[2].str()},
      ((Parts[12].starts_with("with") ? "no barrier" : "nothing orders them") +
       (", and both are at " + Parts[11]))
          .str()};
  std::vector<PathStep> Sides;
  bool HasWarning = false;
  for (const unsigned Lane : {1, 0}) {
    const std::vector<PathStep> Noted = takeSteps(Notes, Places[Lane]);
    Sides.insert(Sides.begin(),
                 {Noted.empty() ? Warned.Place : Noted.front().Place,
                  Accesses[Lane].str(), Noted.empty() && !HasWarning, Lane});
    HasWarning |= Noted.empty();
  }
  std::vector<PathStep> Approach = takeApproach(Notes);
  Way.Steps = takeSteps(Notes, isOriginNote);
  append_range(Way.Steps, concat<PathStep>(Approach, Notes));
  if (!HasWarning)
    Way.Steps.push_back(Warned);
  append_range(Way.Steps, Sides);
  return Way;
}

/// Adds the steps of one side: its stream, the calls, \p Work, and the access.
static void addLane(FindingPath &Way, unsigned Lane,
                    std::vector<PathStep> Notes, PathStep Work) {
  std::vector<PathStep> Steps = takeSteps(Notes, {"its stream is made here"});
  const std::vector<PathStep> Calls = takeSteps(Notes, isCallNote);
  append_range(Steps, reverse(Calls));
  Steps.push_back(std::move(Work));
  for (PathStep &Step : concat<PathStep>(Steps, Notes)) {
    Step.Lane = Lane;
    Way.Steps.push_back(std::move(Step));
  }
}

static std::optional<FindingPath> streamPath(std::vector<PathStep> Notes,
                                             PathStep Warned) {
  static const Regex OnStreams(
      "^((.*) (reads|writes|allocates|frees|ends the life of) memory) that "
      "(.*) may (.*) at the same time$");
  static const Regex OnHost("^(the (host|function) (.*)) while (.*) may still "
                            "(.*) it$");
  Groups Parts;
  const bool IsOnHost = OnHost.match(Warned.Place->Text, &Parts);
  if (!IsOnHost && !OnStreams.match(Warned.Place->Text, &Parts))
    return std::nullopt;
  FindingPath Way{takeSteps(Notes, isOriginNote),
                  {Parts[4].str(), IsOnHost ? "the host" : Parts[2].str()},
                  IsOnHost ? "the host does not wait for it"
                           : "nothing orders the two streams"};
  std::vector<PathStep> Waits =
      takeSteps(Notes, {"this wait does not cover it",
                        "only some inputs reach this wait"});
  const auto Queued = find_if(Notes, [](const PathStep &Step) {
    return StringRef(Step.Text).starts_with("that work is queued here");
  });
  if (Queued == Notes.end())
    return std::nullopt;
  Queued->Text.replace(0, StringRef("that work").size(), Parts[4]);
  addLane(Way, 0, {std::next(Queued), Notes.end()}, *Queued);
  for (PathStep &Wait : Waits) {
    Wait.Lane = 1;
    Way.Steps.push_back(std::move(Wait));
  }
  Warned.Text = Parts[1].rtrim(',');
  addLane(Way, 1, {Notes.begin(), Queued}, std::move(Warned));
  return Way;
}

FindingPath pathOf(const Finding &Found) {
  std::vector<PathStep> Notes;
  for (const Message &Said : Found.Notes)
    Notes.push_back({&Said, Said.Text});
  const PathStep Warned{&Found.Head, "", true};
  const auto IsOneOf = [&](ArrayRef<StringRef> Checks) {
    return is_contained(Checks, Found.Check);
  };
  // Its warning is in the functor, which runs last.
  if (IsOneOf({"cuda-host-data-in-functor"})) {
    Notes.push_back(Warned);
    return {Notes};
  }
  std::optional<FindingPath> Way;
  if (IsOneOf({"cuda-shared-race", "cuda-global-race"}))
    Way = racePath(Notes, Warned);
  else if (IsOneOf({"cuda-missing-sync", "cuda-stream-race"}))
    Way = streamPath(Notes, Warned);
  else if (!IsOneOf({"cuda-divergent-barrier", "cuda-invalid-launch",
                     "cuda-memory-leak", "cuda-out-of-bounds",
                     "cuda-uninitialized-memory"}))
    return {tracedWay(std::move(Notes), Warned)};
  return Way ? *Way : FindingPath{witnessedWay(std::move(Notes), Warned)};
}

} // namespace thrust_tidy
