#include "lib/analysis/patterns/LateFrees.h"
#include "lib/model/Iterators.h"
#include "lib/source/Names.h"
#include "lib/source/Syntax.h"
#include "clang/AST/ASTContext.h"

using namespace clang;

namespace thrust_tidy {

/// Whether a function of the user's is a template argument in \p T.
static bool namesUserFunction(QualType T) {
  return llvm::any_of(templateArguments(T), [](const TemplateArgument &Part) {
    if (Part.getKind() == TemplateArgument::Declaration)
      return !isLibrary(*Part.getAsDecl());
    return Part.getKind() == TemplateArgument::Type &&
           namesUserFunction(Part.getAsType());
  });
}

static std::optional<HeldContainer> cudaMemoryIn(QualType T) {
  return findHeldContainer(T, [](const Container &Held, QualType Type) {
    // An allocator's own release function may well expect the teardown.
    return !namesUserFunction(typeArgument(Type, 1)) &&
           Held.Elements != Space::Host && Held.Elements != Space::Unknown &&
           deviceSystemIsCuda(Type);
  });
}

/// Whether the mention \p Name gives up the memory of what it names. clear()
/// alone keeps a vector's memory, but destroys the vectors in it.
static bool releases(const Expr &Name, const UserCode &Code,
                     unsigned Depth = 0) {
  const Stmt *User = consumer(Name, Code);
  const auto *Operator = dyn_cast_or_null<CXXOperatorCallExpr>(User);
  if (isa_and_nonnull<ArraySubscriptExpr>(User) ||
      (Operator && Operator->getOperator() == OO_Subscript))
    return releases(*cast<Expr>(User), Code, Depth);
  if (Operator && Operator->getOperator() == OO_Equal) {
    const Expr &New = *Operator->getArg(1)->IgnoreUnlessSpelledInSource();
    return isa<CXXNullPtrLiteralExpr>(New) ||
           (isa<CXXConstructExpr, InitListExpr>(New) && New.children().empty());
  }
  if (const auto *Member = dyn_cast_or_null<MemberExpr>(User)) {
    const std::string Method = Member->getMemberDecl()->getNameAsString();
    if (isa<FieldDecl>(Member->getMemberDecl()))
      return false;
    const auto Held = containerOf(Name.getType());
    if (Method == "clear")
      return Held && Held->Elements == Space::Host;
    const auto *Call = dyn_cast_or_null<CallExpr>(Code.parent(*Member));
    if (Method == "reset")
      return Call &&
             (Call->getNumArgs() == 0 || Call->getArg(0)->isDefaultArgument() ||
              isa<CXXNullPtrLiteralExpr>(asWritten(*Call->getArg(0))));
    return Method == "shrink_to_fit" || Method == "swap" || Method == "release";
  }
  if (!User || Depth > 3)
    return false;
  if (const FunctionDecl *Accessor = Code.function(Name);
      isa<ReturnStmt>(User) && Accessor->getReturnType()->isReferenceType())
    return llvm::any_of(callsOf(*Accessor, Code), [&](const Expr *Call) {
      return releases(*Call, Code, Depth + 1);
    });
  if (calleeName(*User) == "swap" || calleeName(*User) == "move")
    return true;
  const ValueDecl *Alias = parameterFor(*User, Code.outermost(Name));
  if (const ValueDecl *Bound = Code.initialised(Code.outermost(Name))) {
    const auto *Loop = dyn_cast_or_null<CXXForRangeStmt>(Code.parent(*User));
    Alias = Loop ? Loop->getLoopVariable() : Bound;
  }
  return Alias && Alias->getType()->isReferenceType() &&
         llvm::any_of(Code.uses(*Alias), [&](const Expr *Use) {
           return releases(*Use, Code, Depth + 1);
         });
}

static bool isReleased(const LateFree &Late, const UserCode &Code) {
  SmallVector<const ValueDecl *> Holders{Late.Owner};
  llvm::append_range(Holders, Late.Holds.Fields);
  return llvm::any_of(Holders, [&](const ValueDecl *Holder) {
    return llvm::any_of(Code.uses(*Holder), [&](const Expr *Use) {
      return !isa_and_nonnull<CXXDestructorDecl>(Code.function(*Use)) &&
             releases(*Use, Code);
    });
  });
}

/// Whether \p Init, as far as is seen, makes an object that holds no memory.
static bool makesEmpty(const Expr *Init) {
  if (const auto *Default = dyn_cast_or_null<CXXDefaultInitExpr>(Init))
    Init = Default->getExpr();
  const auto *Made =
      dyn_cast_or_null<CXXConstructExpr>(Init ? &asWritten(*Init) : nullptr);
  if (!Made || Made->getNumArgs() > 0)
    return false;
  const FunctionDecl *Written = nullptr;
  const Stmt *Body = Made->getConstructor()->getBody(Written);
  if (!Body || isLibrary(*Written))
    return true;
  return Body->children().empty() &&
         llvm::all_of(cast<CXXConstructorDecl>(Written)->inits(),
                      [](const CXXCtorInitializer *Part) {
                        return !cudaMemoryIn(Part->getInit()->getType()) ||
                               makesEmpty(Part->getInit());
                      });
}

/// Adds the locals that are alive at the first call of \p Reset, and goes on in
/// the callers if its function always makes that call.
static void findOutliving(SmallVector<const Expr *, 2> Reset,
                          const UserCode &Code, std::vector<LateFree> &Found) {
  const FunctionDecl *F = Code.function(*Reset.front());
  bool Always = true;
  const Stmt *Inner = Reset.front();
  for (const Stmt *Outer;
       (Outer = Code.parent(*Inner)) && !isa<LambdaExpr>(Outer);
       Inner = Outer) {
    const auto *If = dyn_cast<IfStmt>(Outer);
    Always &= !(If && Inner != If->getCond()) &&
              !isa<SwitchStmt, CXXCatchStmt>(Outer);
    const auto *Block = dyn_cast<CompoundStmt>(Outer);
    if (!Block)
      continue;
    const auto *Here = llvm::find(Block->body(), Inner);
    // exit() and abort() destroy no local.
    if (std::any_of(Here, Block->body_end(), [](const Stmt *S) {
          const auto *E = dyn_cast<Expr>(S);
          return E && isa<CallExpr>(asWritten(*E)) && jumpsAway(E);
        }))
      return;
    const auto Before = llvm::make_range(Block->body_begin(), Here);
    for (const Stmt *Earlier : Before) {
      const auto *Declarations = dyn_cast<DeclStmt>(Earlier);
      if (!Declarations)
        continue;
      for (const Decl *D : Declarations->decls()) {
        const auto *Owner = dyn_cast<VarDecl>(D);
        const auto Holds = Owner && Owner->hasLocalStorage()
                               ? cudaMemoryIn(Owner->getType())
                               : std::nullopt;
        if (!Holds)
          continue;
        const auto Mentions = [&](const Stmt *S) {
          return findIn(S, [&](const Stmt &Node) {
            return isa<DeclRefExpr>(Node) &&
                   declarationOf(cast<Expr>(Node)) == Owner;
          });
        };
        if (!makesEmpty(Owner->getInit()) || llvm::any_of(Before, Mentions))
          Found.push_back({Owner, *Holds, Reset});
      }
    }
  }
  if (F && Always && Reset.size() < 4)
    for (const Expr *Call : callsOf(*F, Code)) {
      SmallVector<const Expr *, 2> Longer{Call};
      Longer.append(Reset);
      findOutliving(Longer, Code, Found);
    }
}

std::vector<LateFree> findLateFrees(const UserCode &Code) {
  std::vector<LateFree> Found;
  for (const DeclaratorDecl *D : Code.variables()) {
    const auto *Owner = dyn_cast<VarDecl>(D);
    if (!Owner || !Owner->hasGlobalStorage() || Owner->isTemplated() ||
        !Owner->isThisDeclarationADefinition() ||
        Owner->isNoDestroy(Code.AST) ||
        Owner->getTLSKind() != VarDecl::TLS_None ||
        (makesEmpty(Owner->getInit()) && Code.uses(*Owner).empty()))
      continue;
    if (const auto Holds = cudaMemoryIn(Owner->getType()))
      Found.push_back({Owner, *Holds});
  }
  for (const CallExpr *Call : all<CallExpr>(Code))
    if (calleeName(*Call) == "cudaDeviceReset" ||
        calleeName(*Call) == "cudaThreadExit")
      findOutliving({Call}, Code, Found);
  llvm::erase_if(Found,
                 [&](const LateFree &Late) { return isReleased(Late, Code); });
  return Found;
}

} // namespace thrust_tidy
