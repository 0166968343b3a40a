#include "checks/Conflicts.h"
#include "checks/Wording.h"
#include "lib/fix/order/Barriers.h"
#include "lib/fix/order/Waits.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace thrust_tidy {

/// " writes 'tile[t]'".
static std::string accessOf(const rules::Race::Side &Side,
                            const Analysis &Flow) {
  const Place At = Flow.placeOf(Side.Node);
  if (isa_and_nonnull<CXXMemberCallExpr>(At.S) && At.as<Expr>()->isPRValue())
    return " " + verbOf(Side.Mode) + " the storage of " + quotedCallee(At);
  return (Side.IsAtomic ? " has an atomic at "
                        : " " + verbOf(Side.Mode) + " ") +
         quoted(At, Flow.values().Code.AST);
}

Warning describe(const rules::Race &Found, const Analysis &Flow,
                 EditContext &Edits) {
  const bool Crosses = Found.First.With.Block != Found.Second.With.Block;
  const auto Who = [&](const rules::Race::Side &Side) {
    return Crosses ? threadOf(Side.With) : threadInBlock(Side.With);
  };
  const std::string Cell =
      (Found.Bytes > 1 && Found.Offset % Found.Bytes == 0
           ? "element " + llvm::itostr(Found.Offset / Found.Bytes)
           : "byte " + llvm::itostr(Found.Offset)) +
      (Found.IsShared ? " of shared memory" : " of a buffer");
  const std::string First =
                        Who(Found.First) + accessOf(Found.First, Flow) +
                        (Found.Loop ? " in an earlier turn of the loop" : ""),
                    Second = Who(Found.Second) + accessOf(Found.Second, Flow);
  Warning W{Flow.placeOf(Found.home()).Loc,
            withSizes(Found.Second.With, Flow) + Second + " and " + First +
                ", both at " + Cell +
                (Crosses ? ", and nothing orders the two blocks"
                         : ", with no barrier between")};
  noteAt(W, Flow.placeOf(Found.Second.Node), "one access is here",
         NoteRole::SecondSide);
  noteAt(W, Flow.placeOf(Found.First.Node), "the other access is here",
         NoteRole::FirstSide);
  for (const rules::Race::Side *Side : {&Found.First, &Found.Second})
    if (Side->Step != Side->Node)
      noteWay(W, Side->Step, Flow);
  noteAt(W, Flow.placeOf(Found.Loop), "the loop begins here");
  noteBuffer(W, Flow.placeOf(Found.Buffer));
  noteWay(W, Found.Second.With, Flow);
  W.Told = {Story::Threads,
            "",
            Who(Found.First),
            Who(Found.Second),
            First,
            Second,
            (Crosses ? "nothing orders them" : "no barrier") +
                (", and both are at " + Cell)};
  W.Fix = repairRace(Edits, Found);
  return W;
}

static std::string verbOf(stream::Verb Does, bool IsInfinitive) {
  static constexpr const char *Words[] = {"read", "write", "allocate", "free",
                                          "end the life of"};
  const auto [Verb, Rest] = StringRef(Words[unsigned(Does)]).split(' ');
  return (Verb + (IsInfinitive ? "" : "s") + (Rest.empty() ? "" : " ") + Rest)
      .str();
}

/// "'cudaMemcpyAsync' on 'upload'".
static std::string workOf(const rules::StreamConflict::Side &Side,
                          const Analysis &Flow) {
  const Place Call = Flow.placeOf(Side.Node);
  const Expr *Stream = streamArgumentOf(Call.as<Expr>());
  return (Call.Says.NamesFunction ? quotedCallee(Call) : "Thrust's copy") +
         (Stream ? " on " + quoted(*Stream, Flow.values().Code.AST)
          : Side.IsOnLegacyStream ? " on the default stream"
                                  : "");
}

Warning describe(const rules::StreamConflict &Found, const Analysis &Flow,
                 EditContext &Edits) {
  const Place At = Flow.placeOf(Found.Second.Node);
  const std::string Earlier = workOf(Found.First, Flow),
                    Does = verbOf(Found.Second.Does, /*IsInfinitive=*/false),
                    May = verbOf(Found.First.Does, /*IsInfinitive=*/true);
  const bool Ends = Found.Second.Does == stream::Verb::Ends;
  const std::string Who = Found.IsOnHost ? "the host"
                                         : workOf(Found.Second, Flow),
                    Act = Ends
                              ? "the function returns, and its variable is gone"
                              : Who + " " + Does + " " +
                                    (!Found.IsOnHost || Found.Second.Does ==
                                                            stream::Verb::Frees
                                         ? "memory"
                                         : quoted(At, Edits.AST)),
                    Queued =
                        Found.Loop
                            ? " is queued here, in an earlier turn of the loop"
                            : " is queued here";
  Warning W{At.Loc, Found.IsOnHost ? Act + (Ends ? "," : "") + " while " +
                                         Earlier + " may still " + May + " it"
                                   : Act + " that " + Earlier + " may " + May +
                                         " at the same time"};
  W.Told = {Story::Streams,
            "",
            Earlier,
            Who,
            Earlier + Queued,
            Act,
            Found.IsOnHost ? "the host does not wait for it"
                           : "nothing orders the two streams"};
  for (const rules::StreamConflict::Side *Side :
       {&Found.Second, &Found.First}) {
    if (Side == &Found.First)
      W.Notes.push_back({Flow.placeOf(Side->Node).Loc, "that work" + Queued,
                         NoteRole::FirstSide});
    noteWay(W, Side->Calls, Flow);
    noteAt(W, Flow.placeOf(Side->Inner),
           "it " + verbOf(Side->Does, /*IsInfinitive=*/false) +
               " the memory here");
    if (!Found.IsOnHost)
      noteAt(W, Flow.placeOf(Side->Stream), "its stream is made here",
             NoteRole::Stream);
  }
  noteAt(W, Flow.placeOf(Found.Wait), "this wait does not cover it",
         NoteRole::Wait);
  noteAt(W, Flow.placeOf(Found.Skipped), "only some inputs reach this wait",
         NoteRole::Wait);
  noteBuffer(W, Flow.placeOf(Found.Buffer));
  W.Fix = repairConflict(Edits, Found);
  return W;
}

} // namespace thrust_tidy
