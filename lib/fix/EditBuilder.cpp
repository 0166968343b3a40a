#include "lib/fix/EditBuilder.h"
#include "lib/fix/Includes.h"
#include "lib/fix/Stringified.h"
#include "lib/source/Lexing.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace thrust_tidy {

/// The words of the #define that holds \p Loc, from its parameters on.
static ArrayRef<Word> definitionAround(UserFiles &Files, SourceLocation Loc) {
  const ArrayRef<Word> Rest = Files.wordsFrom(Loc);
  const Word *Begin = Rest.begin();
  while (!Begin->StartsLine)
    --Begin;
  return {Begin,
          Rest.take_until([](const Word &W) { return W.StartsLine; }).end()};
}

/// Refuses to edit a macro argument if the edit would reach places where it
/// means something else.
void EditBuilder::checkMacroArgument(SourceRange Range) {
  const SourceManager &SM = Context.SM;
  SourceLocation Begin = Range.getBegin();
  SourceLocation End = Range.getEnd();
  const unsigned LastLength = lengthOfWord(End, Context.AST);
  SourceLocation Parameter;
  for (; SM.isMacroArgExpansion(Begin, &Parameter);
       Begin = SM.getImmediateSpellingLoc(Begin),
       End = SM.getImmediateSpellingLoc(End)) {
    Parameter = SM.getSpellingLoc(Parameter);
    if (!Context.Files.contains(SM.getFileID(Parameter)))
      continue;
    const StringRef Name = Context.Files.wordsFrom(Parameter).front().Text;
    const ArrayRef<Word> Macro = definitionAround(Context.Files, Parameter);
    unsigned Mentions = 0;
    for (size_t I = 1; I < Macro.size(); ++I) {
      if (Macro[I].Text != Name)
        continue;
      if (Macro[I - 1].Kind != tok::hash)
        ++Mentions;
      else if (!isShownOnlyOnFailure(Context, Range.getBegin()))
        refuse("a macro turns the code into a string");
    }
    const bool Whole =
        End.isMacroID() && SM.isAtStartOfImmediateMacroExpansion(Begin) &&
        SM.isAtEndOfImmediateMacroExpansion(End.getLocWithOffset(LastLength));
    // A named parameter is also mentioned in the parameter list.
    if (Whole && Mentions > (Name == "__VA_ARGS__" ? 1U : 2U))
      refuse("a macro uses the argument more than once");
  }
}

CharSourceRange EditBuilder::editable(SourceRange Range) {
  const CharSourceRange Characters = charactersOf(Range, Context.AST);
  if (Characters.isInvalid())
    refuse("the code is in a macro");
  else
    checkMacroArgument(Range);
  return Characters;
}

std::string EditBuilder::text(SourceRange Range) {
  const StringRef Text = textOf(Range, Context.AST);
  if (Text.empty())
    refuse("the code is in a macro");
  return Text.str();
}

std::string EditBuilder::operand(const Expr &E) {
  const Expr &Written = asWritten(E);
  const auto *Operator = dyn_cast<CXXOperatorCallExpr>(&Written);
  const bool Postfix =
      Operator ? Operator->getOperator() == OO_Subscript ||
                     Operator->getOperator() == OO_Call
               : isa<DeclRefExpr, MemberExpr, CXXDependentScopeMemberExpr,
                     CallExpr, ArraySubscriptExpr, CXXThisExpr>(Written);
  return Postfix ? text(Written) : "(" + text(Written) + ")";
}

void EditBuilder::add(Change New) {
  if (New.Begin.isInvalid())
    return;
  if (!Context.Files.contains(Context.SM.getFileID(New.Begin)))
    return refuse("the code is in a library's header");
  const ArrayRef<Word> Rest = Context.Files.wordsFrom(New.Begin);
  if (!Rest.empty() && Rest.front().InDirective && !Rest.front().StartsLine)
    return refuse("the code is in a macro");
  New.Number = Changes.size();
  const auto Fields = [](const Change &C) {
    return std::tie(C.Begin, C.End, C.Before, C.After, C.Drops);
  };
  if (llvm::none_of(Changes,
                    [&](const Change &C) { return Fields(C) == Fields(New); }))
    Changes.push_back(std::move(New));
}

void EditBuilder::replace(SourceRange Range, const Twine &Text) {
  replace(editable(Range), Text);
}

void EditBuilder::replace(CharSourceRange Range, const Twine &Text) {
  add({Range.getBegin(), Range.getEnd(), Text.str(), "", true});
}

void EditBuilder::wrap(SourceRange Range, const Twine &Before,
                       const Twine &After) {
  wrap(editable(Range), Before, After);
}

void EditBuilder::wrap(CharSourceRange Range, const Twine &Before,
                       const Twine &After) {
  add({Range.getBegin(), Range.getEnd(), Before.str(), After.str(), false});
}

void EditBuilder::include(SourceLocation Use, StringRef Header) {
  if (!isIncluded(Context, Header, Context.SM.getExpansionLoc(Use)))
    addToPreamble(Use, "#include <" + Header + ">\n");
}

void EditBuilder::addToPreamble(SourceLocation Use, const Twine &Lines) {
  Use = Context.SM.getExpansionLoc(Use);
  if (!Context.Files.contains(Context.SM.getFileID(Use)))
    return refuse("the code is in a library's header");
  const std::pair Entry(includePoint(Context, Use), Lines.str());
  if (!llvm::is_contained(Preamble, Entry))
    Preamble.push_back(Entry);
}

void EditBuilder::createFile(NewFile File) {
  if (llvm::none_of(Result.NewFiles,
                    [&](const NewFile &F) { return F.Path == File.Path; }))
    Result.NewFiles.push_back(std::move(File));
}

void EditBuilder::refuse(const Twine &Reason) {
  if (!refused())
    Result.Refusal = Reason.str();
}

void EditBuilder::emit(SourceLocation Begin, SourceLocation End,
                       StringRef Text) {
  const auto [File, Offset] = Context.SM.getDecomposedLoc(Begin);
  SmallVector<StringRef> Lines;
  Text.split(Lines, '\n');
  for (StringRef &Line : Lines)
    Line.consume_back("\r");
  Result.Edits.push_back({Context.Files.offsetOf(Begin),
                          Context.SM.getFileOffset(End) - Offset,
                          llvm::join(Lines, Context.Files.lineEnd(File))});
}

/// Turns the changes, which must nest, into edits that do not touch.
void EditBuilder::emitChanges() {
  // Outer changes first.
  llvm::sort(Changes, [](const Change &A, const Change &B) {
    return std::tie(A.Begin, B.End, A.Drops, B.Number) <
           std::tie(B.Begin, A.End, B.Drops, A.Number);
  });
  std::vector<Change> Pieces;
  const auto Put = [&](SourceLocation Begin, SourceLocation End,
                       const std::string &Text) {
    if (!Pieces.empty() && Pieces.back().End == Begin) {
      Pieces.back().End = End;
      Pieces.back().Before += Text;
    } else if (Begin != End || !Text.empty()) {
      Pieces.push_back({Begin, End, Text, "", true});
    }
  };
  SmallVector<const Change *> Open;
  const auto Close = [&] {
    const Change *Done = Open.pop_back_val();
    Put(Done->End, Done->End, Done->After);
  };
  for (const Change &C : Changes) {
    while (!Open.empty() && Open.back()->End <= C.Begin)
      Close();
    if (!Open.empty() && (Open.back()->Drops || Open.back()->End < C.End))
      return refuse("the same code needs two different edits");
    Put(C.Begin, C.Drops ? C.End : C.Begin, C.Before);
    Open.push_back(&C);
  }
  while (!Open.empty())
    Close();
  for (const Change &Piece : Pieces)
    emit(Piece.Begin, Piece.End, Piece.Before);
}

Repair EditBuilder::finish(const Twine &Advice) {
  for (const auto &[At, Lines] : Preamble)
    emit(At, At, Lines);
  emitChanges();
  if (refused()) {
    Result.Edits.clear();
    Result.NewFiles.clear();
  }
  Result.Advice = Advice.str();
  return std::move(Result);
}

} // namespace thrust_tidy
