// The part of EditBuilder that adds statements.

#include "lib/fix/EditBuilder.h"
#include "lib/source/Syntax.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Basic/CharInfo.h"

using namespace clang;

namespace thrust_tidy {

/// Whether \p Child is a branch or the body of \p Parent.
static bool isBodyOf(const Stmt &Child, const Stmt &Parent) {
  if (const auto *If = dyn_cast<IfStmt>(&Parent))
    return &Child == If->getThen() || &Child == If->getElse();
  if (const auto *Do = dyn_cast<DoStmt>(&Parent))
    return &Child == Do->getBody();
  if (const auto *Case = dyn_cast<SwitchCase>(&Parent))
    return &Child == Case->getSubStmt();
  const Stmt *Last = nullptr;
  for (const Stmt *S : Parent.children())
    Last = S;
  return isa<ForStmt, CXXForRangeStmt, WhileStmt, LabelStmt>(Parent) &&
         &Child == Last;
}

/// Whether \p Parent may evaluate \p Child not at all, or more than once.
static bool isConditional(const Stmt &Child, const Stmt &Parent) {
  if (const auto *Binary = dyn_cast<BinaryOperator>(&Parent))
    return (Binary->isLogicalOp() || Binary->isCommaOp()) &&
           &Child == Binary->getRHS();
  if (const auto *Choice = dyn_cast<AbstractConditionalOperator>(&Parent))
    return &Child != Choice->getCond();
  if (const auto *If = dyn_cast<IfStmt>(&Parent))
    return If->getInit() != nullptr;
  return isa<ForStmt, CXXForRangeStmt, WhileStmt, DoStmt, SwitchStmt>(Parent);
}

/// The statement that the macro around \p S expands to, if that runs \p S once
/// and its other arguments do nothing. Else \p S.
static const Stmt *withMacro(const Stmt &S, EditContext &Context) {
  const SourceManager &SM = Context.SM;
  const UserCode &Code = Context.code();
  const SourceLocation Macro = SM.getExpansionLoc(S.getBeginLoc());
  const Stmt *Whole = &S;
  for (const Stmt *Outer;
       S.getBeginLoc().isMacroID() && (Outer = Code.parent(*Whole)) &&
       SM.getExpansionRange(Outer->getSourceRange()).getAsRange() ==
           SM.getExpansionRange(S.getBeginLoc()).getAsRange();
       Whole = Outer)
    if (!isa<CompoundStmt, DoStmt>(Outer) || isLoop(*Outer) ||
        SM.getFileLoc(Outer->getBeginLoc()) != Macro)
      return &S;
  // An argument that the macro evaluates again is written at the same place.
  const auto IsOtherWork = [&](const Stmt &Part) {
    const SourceLocation Written = SM.getFileLoc(Part.getBeginLoc());
    return isa<CallExpr, BinaryOperator>(Part) && Written != Macro &&
           !findIn(&S,
                   [&](const Stmt &Own) {
                     return SM.getFileLoc(Own.getBeginLoc()) == Written &&
                            Own.getStmtClass() == Part.getStmtClass();
                   }) &&
           SM.getFileLoc(Part.getEndLoc()) != Macro;
  };
  return Whole == &S || findIn(Whole, IsOtherWork) ? &S : Whole;
}

const Stmt *EditBuilder::statementOf(const Stmt &Inner) {
  const UserCode &Code = Context.code();
  for (const Stmt *S = &Inner; const Stmt *Parent = Code.parent(*S);
       S = Parent) {
    if (isa<CompoundStmt>(Parent) || isBodyOf(*S, *Parent))
      return withMacro(*S, Context);
    if (isConditional(*S, *Parent))
      break;
  }
  refuse("there is no place for a statement before the code");
  return nullptr;
}

/// Whether a jump in or to \p Block could cross a new declaration.
static bool hasLabels(const Stmt &Block) {
  return llvm::any_of(Block.children(), [](const Stmt *S) {
    return isa<SwitchCase, LabelStmt>(S);
  });
}

void EditBuilder::insertStatements(const Stmt &Inner,
                                   ArrayRef<std::string> Before,
                                   ArrayRef<std::string> After) {
  const Stmt *S = statementOf(Inner);
  if (!S || (Before.empty() && After.empty()))
    return;
  if (!After.empty() && !isa<Expr, DeclStmt, DoStmt>(S) &&
      !(isa<CompoundStmt>(S) && S->getBeginLoc().isMacroID()))
    return refuse("there is no place for a statement after the code");
  const Stmt &Parent = *Context.code().parent(*S);
  const bool Braces = !isa<CompoundStmt>(Parent) || hasLabels(Parent);
  if (Braces && isa<DeclStmt>(S))
    return refuse("a jump could cross a new declaration");
  if (Context.SM.isMacroArgExpansion(S->getBeginLoc()))
    return refuse("the statement is the argument of a macro");
  CharSourceRange Range = editable(S->getSourceRange());
  if (Range.isInvalid())
    return;

  UserFiles &Files = Context.Files;
  ArrayRef<Word> Rest = Files.wordsFrom(Range.getEnd());
  if (!isa<DeclStmt>(S) && !Rest.empty() && Rest.front().Kind == tok::semi) {
    Range.setEnd(Rest.front().end());
    Rest = Rest.drop_front();
  }
  const Word &First = Files.wordsFrom(Range.getBegin()).front();
  const Word &Previous = Files.wordsBefore(Range.getBegin()).back();
  if (Previous.InDirective && (Braces || !isa<Expr, DeclStmt>(S)))
    return refuse("a directive comes right before the statement");
  const std::string Break =
      First.StartsLine ? ("\n" + Files.indentation(First.Loc)).str() : " ";
  std::string Opening;
  std::string Closing;
  for (const std::string &Line : Before)
    Opening += Line + Break;
  for (const std::string &Line : After)
    Closing += Break + Line;

  // A comment after the statement stays with it.
  if (First.StartsLine && !Rest.empty() && Rest.front().StartsLine) {
    const char *End = Context.SM.getCharacterData(Range.getEnd());
    const StringRef Tail = StringRef(End, Rest.front().Text.begin() - End)
                               .take_until(isVerticalWhitespace);
    if (Tail.ltrim().starts_with("//"))
      Range.setEnd(Range.getEnd().getLocWithOffset(Tail.size()));
  }
  wrap(Range, Opening, Closing);
  if (!Braces)
    return;
  if (!First.StartsLine)
    return wrap(Range, "{ ", " }");
  const SourceLocation Head =
      isa<CompoundStmt>(Parent) || Previous.Text == "else"
          ? Previous.Loc
          : Parent.getBeginLoc();
  wrap(CharSourceRange::getCharRange(Previous.end(), Range.getEnd()), " {",
       "\n" + Files.indentation(Head) + "}");
}

std::string EditBuilder::freshName(StringRef Base, const Stmt &Inner) {
  return Context.freshName(Base, Inner);
}

} // namespace thrust_tidy
