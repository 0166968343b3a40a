#include "lib/fix/order/Gap.h"
#include "lib/source/Syntax.h"
#include "clang/AST/StmtCXX.h"

using namespace clang;

namespace thrust_tidy {

static const Stmt *bodyOf(const Stmt &Loop) {
  if (const auto *For = dyn_cast<ForStmt>(&Loop))
    return For->getBody();
  if (const auto *While = dyn_cast<WhileStmt>(&Loop))
    return While->getBody();
  const auto *Do = dyn_cast<DoStmt>(&Loop);
  return Do ? Do->getBody() : nullptr;
}

Gap gapBetween(ir::NodeId First, ir::NodeId Second, ir::NodeId Loop,
               EditContext &Context) {
  const UserCode &Code = Context.code();
  const Stmt *Earlier = Context.values().exprAt(First),
             *Later = Context.values().exprAt(Second);
  if (!Earlier || !Later)
    return {};
  if (Loop) {
    const Stmt *Turning = Context.values().Whole.at(Loop).S,
               *Body = Turning ? bodyOf(*Turning) : nullptr;
    if (!Body || !encloses(Body, *Earlier, Code) ||
        findIn(Body,
               [](const Stmt &S) { return isa<ContinueStmt, GotoStmt>(S); }))
      return {};
    const auto *Block = dyn_cast<CompoundStmt>(Body);
    if (const Stmt *Last = Block ? Block->body_back() : Body;
        isa<Expr, DeclStmt, DoStmt>(Last))
      return {Last, /*IsAfter=*/true, Earlier};
    return {encloses(Body, *Later, Code) ? Block ? Block->body_front() : Body
                                         : nullptr,
            /*IsAfter=*/false, Earlier};
  }
  while (Code.parent(*Later) && !encloses(Code.parent(*Later), *Earlier, Code))
    Later = Code.parent(*Later);
  if (!isa_and_nonnull<CompoundStmt>(Code.parent(*Later)) ||
      encloses(Later, *Earlier, Code) || isa<SwitchCase, LabelStmt>(Later))
    return {};
  return {Later, /*IsAfter=*/false, Earlier};
}

void fill(const Gap &Place, const std::string &Statement, EditBuilder &Edits) {
  if (Place.IsAfter)
    Edits.insertStatements(*Place.Beside, {}, Statement);
  else
    Edits.insertStatements(*Place.Beside, Statement);
}

} // namespace thrust_tidy
