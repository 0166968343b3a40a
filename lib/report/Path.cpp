#include "lib/report/Path.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace thrust_tidy {

using Steps = std::vector<PathStep>;

static auto hasRole(NoteRole Role) {
  return [Role](const PathStep &Step) { return Step.Place->Role == Role; };
}

/// Takes the steps that have \p Role out of \p Notes.
static Steps takeSteps(Steps &Notes, NoteRole Role) {
  Steps Taken;
  copy_if(Notes, std::back_inserter(Taken), hasRole(Role));
  erase_if(Notes, hasRole(Role));
  return Taken;
}

/// Takes the host's way to a launch or an access out of \p Notes, which have it
/// from the inside out.
static Steps takeApproach(Steps &Notes) {
  auto First = find_if(Notes, hasRole(NoteRole::Launch));
  if (First == Notes.end())
    First = find_if_not(reverse(Notes), hasRole(NoteRole::Call)).base();
  Steps Way(std::make_reverse_iterator(Notes.end()),
            std::make_reverse_iterator(First));
  Notes.erase(First, Notes.end());
  return Way;
}

static Steps witnessedWay(Steps Notes, PathStep Warned, const Story &Told) {
  Steps Approach = takeApproach(Notes),
        Way = takeSteps(Notes, NoteRole::Origin),
        Uses = takeSteps(Notes, NoteRole::Use);
  if (Uses.empty()) {
    Warned.Text = Told.Witness;
    Uses.push_back(std::move(Warned));
  } else {
    // The warning is on the launch or the call that passes the wrong size.
    if (!Told.Witness.empty())
      Uses.front().Text += ", " + Told.Witness;
    const bool IsLaunch = StringRef(Warned.Place->Excerpt).contains("<<");
    Approach.insert(IsLaunch ? Approach.end() : Approach.begin(),
                    std::move(Warned));
  }
  append_range(Way, takeSteps(Notes, NoteRole::PartialWrite));
  append_range(Way, concat<PathStep>(Approach, Notes, Uses));
  return Way;
}

static Steps threadsWay(Steps Notes, const PathStep &Warned,
                        const Story &Told) {
  Steps Sides;
  bool HasWarning = false;
  for (const unsigned Lane : {1, 0}) {
    const Steps Noted = takeSteps(Notes, Lane == 0 ? NoteRole::FirstSide
                                                   : NoteRole::SecondSide);
    Sides.insert(Sides.begin(),
                 {Noted.empty() ? Warned.Place : Noted.front().Place,
                  Lane == 0 ? Told.FirstDoes : Told.SecondDoes,
                  Noted.empty() && !HasWarning, Lane});
    HasWarning |= Noted.empty();
  }
  Steps Approach = takeApproach(Notes),
        Way = takeSteps(Notes, NoteRole::Origin);
  append_range(Way, concat<PathStep>(Approach, Notes));
  if (!HasWarning)
    Way.push_back(Warned);
  append_range(Way, Sides);
  return Way;
}

/// Adds the steps of one side: its stream, the calls, \p Work, and the access.
static void addLane(Steps &Way, unsigned Lane, Steps Notes, PathStep Work) {
  Steps Own = takeSteps(Notes, NoteRole::Stream);
  const Steps Calls = takeSteps(Notes, NoteRole::Call);
  append_range(Own, reverse(Calls));
  Own.push_back(std::move(Work));
  for (const PathStep &Step : concat<PathStep>(Own, Notes))
    Way.emplace_back(Step).Lane = Lane;
}

static Steps streamsWay(Steps Notes, PathStep Warned, const Story &Told) {
  Steps Way = takeSteps(Notes, NoteRole::Origin);
  const Steps Waits = takeSteps(Notes, NoteRole::Wait);
  const auto Queued = find_if(Notes, hasRole(NoteRole::FirstSide));
  assert(Queued != Notes.end() && "the earlier work always has a note");
  addLane(Way, 0, {std::next(Queued), Notes.end()},
          {Queued->Place, Told.FirstDoes});
  for (const PathStep &Wait : Waits)
    Way.emplace_back(Wait).Lane = 1;
  Warned.Text = Told.SecondDoes;
  addLane(Way, 1, {Notes.begin(), Queued}, std::move(Warned));
  return Way;
}

FindingPath pathOf(const Finding &Found) {
  const Story &Told = Found.Told;
  FindingPath Way{{}, {Told.First, Told.Second}, Told.Gap};
  Steps &Notes = Way.Steps;
  for (const Message &Said : Found.Notes)
    Notes.push_back({&Said, Said.Text});
  const PathStep Warned{&Found.Head, "", true};
  switch (Told.Is) {
  case Story::Traced:
    Notes.insert(std::min(find_if(Notes, hasRole(NoteRole::Use)),
                          find_if(Notes, hasRole(NoteRole::Launch))),
                 Warned);
    break;
  case Story::EndsInWarning:
    Notes.push_back(Warned);
    break;
  case Story::Witnessed:
    Notes = witnessedWay(Notes, Warned, Told);
    break;
  case Story::Threads:
    Notes = threadsWay(Notes, Warned, Told);
    break;
  case Story::Streams:
    Notes = streamsWay(Notes, Warned, Told);
    break;
  }
  return Way;
}

} // namespace thrust_tidy
