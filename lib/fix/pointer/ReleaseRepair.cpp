#include "lib/fix/pointer/ReleaseRepair.h"
#include "lib/fix/EditBuilder.h"
#include "lib/source/Syntax.h"

using namespace clang;

namespace thrust_tidy {

/// Empty if the allocation is not known.
static std::string releaseOf(const FlowFinding &Wrong) {
  const TraceStep *Made = Wrong.find(ir::Event::Allocated);
  if (!Made || (Made->At.Says.NamesFunction && !Made->At.Says.NamesLibrary))
    return "";
  if (Wrong.In != Space::Host)
    return Wrong.In == Space::Pinned ? "cudaFreeHost" : "cudaFree";
  if (Made->At.Says.Is == Label::NewArray)
    return "delete[]";
  return Made->At.Says.Is == Label::New ? "delete" : "free";
}

/// Whether the unit registers host memory, and the statement before \p Release
/// does not unregister \p Pointer.
static bool mayBeRegistered(const Expr &Release, const Expr &Pointer,
                            const UserCode &Code) {
  const ValueDecl *Released = declarationOf(*Pointer.IgnoreParenCasts());
  const auto Unregisters = [&](const Stmt &S) {
    return Released && calleeName(S).contains("HostUnregister") &&
           llvm::any_of(Code.uses(*Released),
                        [&](const Expr *E) { return encloses(&S, *E, Code); });
  };
  const Stmt &Whole = Code.outermost(Release);
  if (const auto *Block = dyn_cast_or_null<CompoundStmt>(Code.parent(Whole));
      Block && Block->body_front() != &Whole &&
      findIn(*std::prev(llvm::find(Block->body(), &Whole)), Unregisters))
    return false;
  return llvm::any_of(Code.statements(), [](const Stmt *S) {
    return calleeName(*S).contains("HostRegister");
  });
}

Repair repairRelease(EditContext &Context, const Analysis &Flow,
                     const FlowFinding &Wrong) {
  if (Wrong.Owned == ir::Owner::Container || Wrong.Owned == ir::Owner::Scope)
    return {"remove the release"};
  const std::string Right = releaseOf(Wrong);
  if (Right.empty())
    return {"use the release that belongs to the allocation"};
  const bool Deletes = StringRef(Right).starts_with("delete");
  const std::string Advice = "release it with '" + Right + "'";
  const auto *Delete = Wrong.Use.as<CXXDeleteExpr>();
  const auto *Call = Wrong.Use.as<CallExpr>();
  if (!Delete && (!Call || isa<CXXMemberCallExpr, CXXOperatorCallExpr>(Call)))
    return {Advice};

  EditBuilder Edits(Context);
  const Expr &Release = *Wrong.Use.as<Expr>();
  const Expr &Pointer = Delete ? *Delete->getArgument() : *Call->getArg(0);
  const QualType T = Pointer.IgnoreImpCasts()->getType();
  const Stmt *Parent = Context.code().parent(Context.code().outermost(Release));
  const solve::Spaces Seen = Flow.spacesAt(Release);
  if (!(Right == "cudaFree" ? Seen.within({Space::Device, Space::Managed})
                            : Seen.within({Wrong.In})) ||
      (Wrong.In == Space::Host && !Wrong.HasOneTarget))
    Edits.refuse("other memory may be released here too");
  if (!T->isPointerType() || (Call && Call->getNumArgs() != 1) ||
      (Deletes ? T->isVoidPointerType()
               : T->getPointeeType().hasQualifiers()) ||
      T->getPointeeType().isDestructedType())
    Edits.refuse("'" + Right + "' does not take these arguments");
  if (Wrong.In == Space::Host &&
      isa_and_nonnull<Expr, DeclStmt, ReturnStmt>(Parent))
    Edits.refuse("the status that the call returns is used");
  if (const auto *If = dyn_cast_or_null<IfStmt>(Parent);
      If && Wrong.In == Space::Host &&
      If->getCond()->IgnoreImplicit() == &Release)
    Edits.refuse("the status that the call returns is used");
  if (Wrong.In == Space::Host &&
      mayBeRegistered(Release, Pointer, Context.code()))
    Edits.refuse("the memory may need 'cudaHostUnregister' first");
  if (Seen.isOpen())
    Edits.markUnsafe();
  if (Call && !Deletes)
    Edits.replace(Call->getCallee()->getSourceRange(), Right);
  else if (Deletes)
    Edits.replace(Release.getSourceRange(),
                  Right + " " + Edits.operand(Pointer));
  else
    Edits.replace(Release.getSourceRange(),
                  Right + "(" + Edits.text(*Pointer.IgnoreParenImpCasts()) +
                      ")");
  return Edits.finish(Advice);
}

} // namespace thrust_tidy
