#include "lib/analysis/defects/SymbolMisuses.h"
#include "lib/analysis/values/Buffers.h"
#include "lib/analysis/values/Syntax.h"
#include "lib/model/Algorithms.h"
#include "lib/model/Names.h"
#include "lib/model/Symbols.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "llvm/ADT/SetVector.h"

using namespace clang;

namespace thrust_tidy {

using SymbolFault = SymbolMisuse::Kind;
using Misuse = std::optional<std::pair<SymbolFault, const Expr *>>;

static Role roleOf(const Expr &Call, const Expr &Argument, Tracer &Trace) {
  if (const std::optional<Signature> Known = Trace.signatureOf(Call))
    for (const auto [Given, Does] :
         llvm::zip(argumentsOf(Call), Known->Parameters))
      if (Given == &Argument)
        return Does.Does;
  return Role::Ignored;
}

static Misuse follow(const Expr &From, bool IsAddress, Tracer &Trace,
                     unsigned Depth);

static Misuse followAlias(const ValueDecl *Alias, bool IsAddress, Tracer &Trace,
                          unsigned Depth) {
  const auto *Variable = dyn_cast_or_null<VarDecl>(Alias);
  if (!Variable || Depth > 4 ||
      (IsAddress && !Trace.Changes.of(*Variable).empty()))
    return std::nullopt;
  for (const Expr *Use : Trace.Code.uses(*Variable))
    if (const Misuse Found =
            follow(IsAddress ? Trace.Code.outermost(*Use) : *Use, IsAddress,
                   Trace, Depth + 1))
      return Found;
  return std::nullopt;
}

static Misuse followIntoCall(const Expr &Call, const Expr &Argument,
                             bool IsAddress, Tracer &Trace, unsigned Depth) {
  const Role Does = roleOf(Call, Argument, Trace);
  if (Does == Role::Symbol || Does == Role::Queries)
    return std::nullopt;
  const auto *Plain = dyn_cast<CallExpr>(&Call);
  if (IsAddress &&
      (Does != Role::Ignored || isa<CUDAKernelCallExpr>(Call) ||
       (Plain && algorithmOf(*Plain)) ||
       calleeName(Call) == "device_pointer_cast" ||
       (!Plain && plainName(Call.getType()) == "thrust::device_ptr")))
    return {{SymbolFault::AddressPassed, &Call}};
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(calleeOf(Call));
  if (const auto *Copy = dyn_cast_or_null<CXXConstructorDecl>(Method);
      Copy && Copy->isCopyOrMoveConstructor())
    return {{SymbolFault::Read, &Call}};
  if (const auto *Operator = dyn_cast<CXXOperatorCallExpr>(&Call);
      Operator && !IsAddress && Operator->isAssignmentOp())
    return {{Operator->getArg(0) == &Argument ? SymbolFault::Written
                                              : SymbolFault::Read,
             &Call}};
  return followAlias(parameterFor(Call, Argument), IsAddress, Trace, Depth);
}

/// What becomes of \p From, which is a device variable or points into one.
static Misuse follow(const Expr &From, bool IsAddress, Tracer &Trace,
                     unsigned Depth) {
  for (const Expr *Inner = &From;;) {
    if (const ValueDecl *Alias = Trace.Code.initialised(*Inner))
      return followAlias(Alias, IsAddress, Trace, Depth);
    const auto *Outer = dyn_cast_or_null<Expr>(Trace.Code.parent(*Inner));
    if (!Outer)
      return std::nullopt;
    const auto *Cast = dyn_cast<CastExpr>(Outer);
    const auto *Unary = dyn_cast<UnaryOperator>(Outer);
    const auto *Binary = dyn_cast<BinaryOperator>(Outer);
    if (Cast && Cast->getCastKind() == CK_LValueToRValue && !IsAddress)
      return {{SymbolFault::Read, Outer}};
    if (!IsAddress && ((Unary && Unary->isIncrementDecrementOp()) ||
                       (Binary && Binary->isAssignmentOp())))
      return {{SymbolFault::Written, Outer}};
    if (isa<CallExpr, CXXConstructExpr>(Outer))
      return followIntoCall(*Outer, *Inner, IsAddress, Trace, Depth);
    if (Binary && Binary->getOpcode() == BO_Assign)
      for (const Expr *Use :
           declarationOf(*Binary->getLHS())
               ? Trace.Code.uses(*declarationOf(*Binary->getLHS()))
               : ArrayRef<const Expr *>())
        if (Depth < 4 && Trace.step({Use}).E == Inner &&
            !encloses(Binary, *Use, Trace.Code))
          if (const Misuse Found =
                  follow(Trace.Code.outermost(*Use), true, Trace, Depth + 1))
            return Found;
    if (const auto *Member = dyn_cast<MemberExpr>(Outer);
        Member && !isa<FieldDecl>(Member->getMemberDecl()))
      return std::nullopt;
    if (!Cast &&
        !isa<ParenExpr, FullExpr, MaterializeTemporaryExpr, MemberExpr,
             ArraySubscriptExpr>(Outer) &&
        !(Unary && (Unary->getOpcode() == UO_AddrOf ||
                    Unary->getOpcode() == UO_Deref)) &&
        !(Binary && Binary->isAdditiveOp()))
      return std::nullopt;
    if (!isa<ParenExpr, FullExpr, MaterializeTemporaryExpr>(Outer))
      IsAddress = Outer->isPRValue();
    if (IsAddress && !Outer->getType()->isPointerType())
      return std::nullopt;
    Inner = Outer;
  }
}

/// Host code has a copy of each device variable. A program that never uses the
/// device's, or that uploads the one to the other, is served by it.
static void findHostUses(const VarDecl &D, Tracer &Trace,
                         std::vector<SymbolMisuse> &Found) {
  const UserCode &Code = Trace.Code;
  std::vector<SymbolMisuse> Uses;
  bool UsedOnDevice = false;
  for (const Expr *Name : Code.uses(D)) {
    const auto *Plain = dyn_cast<DeclRefExpr>(Name);
    const auto *Call = dyn_cast_or_null<CallExpr>(consumer(*Name, Code));
    if (isDeviceCode(*Name, Code) ||
        (Call && roleOf(*Call, Code.outermost(*Name), Trace) == Role::Symbol)) {
      UsedOnDevice = true;
      continue;
    }
    if (!Code.function(*Name) || isInPattern(*Name, Code) ||
        (Plain && Plain->isNonOdrUse()))
      continue;
    const Misuse Use = follow(*Name, false, Trace, 0);
    if (!Use)
      continue;
    if (Use->first == SymbolFault::AddressPassed &&
        calleeName(*Use->second).contains("Symbol") &&
        llvm::any_of(argumentsOf(*Use->second), [&](const Expr *Argument) {
          return declaresSameEntity(declarationOf(*Argument), &D) &&
                 roleOf(*Use->second, *Argument, Trace) == Role::Symbol;
        }))
      return;
    // Both ends of one range are one mistake.
    if (!Uses.empty() && Uses.back().Use == Use->second &&
        encloses(Use->second, *Name, Code))
      continue;
    // The copy of a constant has the same value.
    if (Use->first != SymbolFault::Read ||
        !Trace.AST.getBaseElementType(D.getType()).isConstQualified())
      Uses.push_back({Use->first, Name, &D, Use->second});
  }
  for (const SymbolMisuse &Use : Uses)
    if (UsedOnDevice ||
        (Use.Is == SymbolFault::AddressPassed && !D.getType()->isPointerType()))
      Found.push_back(Use);
}

/// The variable that \p Object is, or is a part of. \p Inside says whether that
/// part is known to begin after the variable does.
static const VarDecl *variableAround(Value Object, bool &Inside,
                                     Tracer &Trace) {
  for (unsigned Levels = 0; Levels < 8; ++Levels) {
    Object = Trace.object(Object);
    if (const auto *Variable =
            dyn_cast_or_null<VarDecl>(declarationOf(*Object.E)))
      return Variable->getType()->isReferenceType() ? nullptr : Variable;
    if (const auto *Member = Object.as<MemberExpr>();
        Member && !Member->isArrow()) {
      const auto *Field = dyn_cast<FieldDecl>(Member->getMemberDecl());
      Inside |=
          Field && Field->getFieldIndex() > 0 && !Field->getParent()->isUnion();
      Object.E = Member->getBase();
    } else if (const auto *Element = Object.as<ArraySubscriptExpr>();
               Element && Element->getBase()
                              ->IgnoreParenImpCasts()
                              ->getType()
                              ->isArrayType()) {
      Inside |= evaluate(Object.with(Element->getIdx()), Trace) != 0;
      Object.E = Element->getBase();
    } else {
      break;
    }
  }
  return nullptr;
}

static const VarDecl *symbolNamed(StringRef Name, const UserCode &Code) {
  for (const NamedDecl *D : Code.named(Name))
    if (const auto *Variable = dyn_cast<VarDecl>(D);
        Variable && !symbolSpace(*Variable).empty())
      return Variable;
  return nullptr;
}

static std::optional<SymbolMisuse> examineSymbol(const CallExpr &Call,
                                                 const Signature &Known,
                                                 const Frame *In,
                                                 Tracer &Trace) {
  const unsigned Index = *Known.find(Role::Symbol);
  const Value Argument{Call.getArg(Index), In};
  SymbolMisuse Found{SymbolFault::NoSymbol, Argument.E, nullptr, &Call, In};
  if (const auto *Name = Trace.source(Argument).as<StringLiteral>();
      Name && Name->isOrdinary()) {
    Found.Is = SymbolFault::NameAsSymbol;
    Found.Variable = symbolNamed(Name->getString(), Trace.Code);
    return Found;
  }
  // The C++ overloads take the variable by reference, the C function its
  // address.
  const bool ByReference =
      Call.getDirectCallee()->getParamDecl(Index)->getType()->isReferenceType();
  bool Inside = false;
  if (ByReference)
    Found.Variable = variableAround(Argument, Inside, Trace);
  const bool IsTemporary = ByReference && Trace.object(Argument).E->isPRValue();
  if (!ByReference || IsTemporary ||
      (Found.Variable && Found.Variable->hasLocalStorage())) {
    Value Target = Trace.source(Argument);
    const auto *Address = Target.as<UnaryOperator>();
    if (Address && Address->getOpcode() == UO_AddrOf) {
      Target.E = Address->getSubExpr();
    } else if (const auto P = positionOf(Argument, Trace);
               P && P->Buffer.E->getType()->isArrayType()) {
      Target = P->Buffer;
      Inside |= !isAtStart(*P, Trace);
    } else {
      Target = {};
    }
    const VarDecl *Pointee =
        Target ? variableAround(Target, Inside, Trace) : nullptr;
    if (ByReference && Pointee && !symbolSpace(*Pointee).empty())
      return SymbolMisuse{Inside ? SymbolFault::PartAsSymbol
                                 : SymbolFault::PointerAsSymbol,
                          Argument.E, Pointee, &Call, In};
    if (!Found.Variable)
      Found.Variable = Pointee;
  }
  if (!Found.Variable)
    return IsTemporary ? std::optional(Found) : std::nullopt;
  if (symbolSpace(*Found.Variable).empty()) {
    // Outside CUDA files, and in a declaration, the attribute may be left out.
    const bool Certain =
        Found.Variable->hasLocalStorage() ||
        (Trace.AST.getLangOpts().CUDA && Found.Variable->getDefinition());
    return Certain ? std::optional(Found) : std::nullopt;
  }
  Found.Is = Inside ? SymbolFault::PartAsSymbol : SymbolFault::Overrun;
  const std::optional<unsigned> Bytes = Known.find(Role::Bytes);
  const QualType T = Found.Variable->getType();
  return Inside || (Bytes && T->isPointerType() &&
                    evaluate({Call.getArg(*Bytes), In}, Trace) >
                        Trace.AST.getTypeSizeInChars(T).getQuantity())
             ? std::optional(Found)
             : std::nullopt;
}

std::vector<SymbolMisuse> findSymbolMisuses(Tracer &Trace) {
  std::vector<SymbolMisuse> Found;
  for (const CallExpr *Call : all<CallExpr>(Trace.Code)) {
    const std::optional<Signature> Known = Trace.signatureOf(*Call);
    if (!Known || !Known->find(Role::Symbol) || Call->containsErrors() ||
        Call->getNumArgs() != Call->getDirectCallee()->getNumParams())
      continue;
    for (const Frame *In : Trace.contexts(*Call))
      if (const auto One = examineSymbol(*Call, *Known, In, Trace)) {
        Found.push_back(*One);
        if (!In)
          break;
      }
  }
  // An argument in the wrong place is one mistake.
  const std::vector<SymbolMisuse> Arguments = Found;
  llvm::SetVector<const VarDecl *> Symbols;
  for (const Expr *Name : all<Expr>(Trace.Code))
    if (isa<DeclRefExpr, MemberExpr>(Name))
      if (const auto *D = dyn_cast<VarDecl>(declarationOf(*Name));
          D &&
          (D->hasAttr<CUDADeviceAttr>() || D->hasAttr<CUDAConstantAttr>()) &&
          !isLibrary(*D))
        Symbols.insert(D->getMostRecentDecl());
  for (const VarDecl *D : Symbols)
    if (const StringRef Space = symbolSpace(*D);
        !Space.empty() && Space != "__managed__")
      findHostUses(*D, Trace, Found);
  Found.erase(std::remove_if(Found.begin() + Arguments.size(), Found.end(),
                             [&](const SymbolMisuse &Use) {
                               return llvm::any_of(Arguments,
                                                   [&](const SymbolMisuse &A) {
                                                     return A.Use == Use.Use;
                                                   });
                             }),
              Found.end());
  return Found;
}

} // namespace thrust_tidy
