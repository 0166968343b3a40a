#include "lib/analysis/patterns/SymbolMisuses.h"
#include "lib/model/Symbols.h"
#include "lib/source/Syntax.h"
#include "clang/AST/ASTContext.h"
#include "llvm/ADT/MapVector.h"

using namespace clang;
using namespace thrust_tidy::ir;

namespace thrust_tidy {

using SymbolFault = SymbolMisuse::Kind;

/// The argument of \p Call that is a symbol; else null.
static const Expr *symbolArgument(const Stmt *Call, Values &Known) {
  const Signature *Roles = Call ? Known.signatureOf(*Call) : nullptr;
  return Roles && Roles->find(Role::Symbol)
             ? argumentsOf(*Call)[*Roles->find(Role::Symbol)]
             : nullptr;
}

static SymbolFault kindOfHostUse(const FlowFinding &F) {
  if (F.How != UseKind::Access || F.Launch || F.Use.Says.NamesFunction)
    return SymbolFault::AddressPassed;
  return F.Mode == AccessMode::Read ? SymbolFault::Read : SymbolFault::Written;
}

/// Host code has a copy of each device variable. A program that never uses the
/// device's, or that uploads the one to the other, is served by it.
static void addHostUses(const VarDecl &D, ArrayRef<const FlowFinding *> Uses,
                        Values &Known, std::vector<SymbolMisuse> &Found) {
  const UserCode &Code = Known.Code;
  if (llvm::any_of(Uses, [&](const FlowFinding *F) {
        const Expr *Symbol = symbolArgument(F->Use.S, Known);
        return Symbol && declaresSameEntity(declarationOf(*Symbol), &D);
      }))
    return;
  const bool UsedOnDevice = llvm::any_of(Code.uses(D), [&](const Expr *Name) {
    return isDeviceCode(*Name, Code) ||
           symbolArgument(consumer(*Name, Code), Known) ==
               &Code.outermost(*Name);
  });
  for (const FlowFinding *F : Uses) {
    const SymbolMisuse Use{kindOfHostUse(*F), F->Trace.front().At.as<Expr>(),
                           &D, F->Launch ? F->Launch : F->Use};
    // The copy of a constant has the same value.
    if (Use.Is == SymbolFault::Read &&
        Code.AST.getBaseElementType(D.getType()).isConstQualified())
      continue;
    // Both ends of one range are one mistake, and so is an argument in the
    // wrong place.
    if ((UsedOnDevice || (Use.Is == SymbolFault::AddressPassed &&
                          !D.getType()->isPointerType())) &&
        llvm::none_of(Found, [&](const SymbolMisuse &Old) {
          return Old.At == Use.At ||
                 (Old.Use.S == Use.Use.S &&
                  encloses(Use.Use.S, *Use.At, Code) &&
                  (Old.Variable == &D ||
                   symbolArgument(Use.Use.S, Known) == Old.At));
        }))
      Found.push_back(Use);
  }
}

namespace {

/// The variable, temporary or literal that an address lies in.
struct Storage {
  const VarDecl *Variable = nullptr;
  const Expr *Unnamed = nullptr;
  /// Whether the address is known to come after its start.
  bool IsInside = false;
};

} // namespace

static Storage storageAround(TermId Address, Values &Known) {
  Storage Result;
  while (Address) {
    Term T;
    for (const TermId Id : lineageOf(Address, Known.Terms)) {
      T = Known.Terms[Id];
      Result.IsInside |=
          T.Is == Term::Advance && Known.Terms.value(T.second()) != 0;
    }
    if (const FieldDecl *Field = T.Is == Term::Member
                                     ? Known.Whole.fieldDecl(FieldId(T.Id))
                                     : nullptr)
      Result.IsInside |= Field->getFieldIndex() > 0;
    if (T.Is == Term::Global || T.isLocal()) {
      Result.Variable = dyn_cast_or_null<VarDecl>(Known.Whole.at(T.Node).D);
      Result.Unnamed = Result.Variable ? nullptr : Known.exprAt(T.Node);
    }
    Address =
        T.Is == Term::Member || T.Is == Term::Instance ? T.first() : NoTerm;
  }
  return Result;
}

static const VarDecl *symbolNamed(StringRef Name, const UserCode &Code) {
  for (const NamedDecl *D : Code.named(Name))
    if (const auto *Variable = dyn_cast<VarDecl>(D);
        Variable && !symbolSpace(*Variable).empty())
      return Variable;
  return nullptr;
}

static std::optional<SymbolMisuse>
examineSymbol(const Expr &Argument, solve::Context At, Values &Known) {
  // The C++ overloads take the variable by reference, the C function its
  // address.
  const Storage Given = storageAround(Known.term(At, Argument), Known);
  const Storage Pointee = Argument.isGLValue()
                              ? storageAround(Known.value(At, Argument), Known)
                              : Storage();
  for (const Storage &Each : {Given, Pointee})
    if (const auto *Name = dyn_cast_or_null<StringLiteral>(Each.Unnamed);
        Name && Name->isOrdinary())
      return SymbolMisuse{SymbolFault::NameAsSymbol, &Argument,
                          symbolNamed(Name->getString(), Known.Code)};
  if (Given.Variable && !symbolSpace(*Given.Variable).empty())
    return Given.IsInside
               ? std::optional(SymbolMisuse{SymbolFault::PartAsSymbol,
                                            &Argument, Given.Variable})
               : std::nullopt;
  if (Pointee.Variable && !symbolSpace(*Pointee.Variable).empty())
    return SymbolMisuse{Pointee.IsInside ? SymbolFault::PartAsSymbol
                                         : SymbolFault::PointerAsSymbol,
                        &Argument, Pointee.Variable};
  // Outside CUDA files, and in a declaration, the attribute may be left out.
  if (Given.Unnamed || (Given.Variable && (Given.Variable->hasLocalStorage() ||
                                           (Known.Code.AST.getLangOpts().CUDA &&
                                            Given.Variable->getDefinition()))))
    return SymbolMisuse{SymbolFault::NoSymbol, &Argument,
                        Given.Variable ? Given.Variable : Pointee.Variable};
  return std::nullopt;
}

std::vector<SymbolMisuse> findSymbolMisuses(const Analysis &Flow) {
  Values &Known = Flow.values();
  std::vector<SymbolMisuse> Found;
  for (const CallExpr *Call : all<CallExpr>(Known.Code))
    if (const Expr *Argument = symbolArgument(Call, Known);
        Argument && !Call->containsErrors())
      Known.search(*Call, [&](solve::Context At) {
        const std::optional<SymbolMisuse> One =
            examineSymbol(*Argument, At, Known);
        if (One)
          Found.push_back({One->Is,
                           Argument,
                           One->Variable,
                           {Call, Call->getDirectCallee(), Call->getBeginLoc()},
                           callsOf(At)});
        return One.has_value();
      });
  for (const rules::SymbolOverrun &Each :
       Flow.reports<rules::SymbolOverrun>()) {
    const Place Call = Flow.placeOf(Each.Call);
    const Expr *Argument = symbolArgument(Call.S, Known);
    Found.push_back(
        {SymbolFault::Overrun, Argument,
         storageAround(Known.term(Known.contextOf(*Argument), *Argument), Known)
             .Variable,
         Call, Each.Calls});
  }
  llvm::MapVector<const Decl *, std::vector<const FlowFinding *>> ByVariable;
  for (const FlowFinding *F : Flow.findings(FlowFinding::StandIn))
    if (!F->Trace.empty() && isa_and_nonnull<VarDecl>(F->Trace.front().At.D))
      ByVariable[F->Trace.front().At.D->getMostRecentDecl()].push_back(F);
  for (const auto &[D, Uses] : ByVariable)
    addHostUses(*cast<VarDecl>(D), Uses, Known, Found);
  return Found;
}

} // namespace thrust_tidy
