#include "lib/fix/device/CallOrder.h"
#include "lib/analysis/lower/PatternLowering.h"
#include "lib/fix/view/MemberPaths.h"
#include "lib/source/Names.h"
#include "lib/source/Syntax.h"

using namespace clang;

namespace thrust_tidy {

/// The bodies of the methods that a call of \p Class can reach.
static std::vector<SourceRange> methodBodies(EditContext &Context,
                                             const CXXRecordDecl &Class) {
  const CXXRecordDecl *Pattern = Class.getTemplateInstantiationPattern();
  std::vector<SourceRange> Bodies;
  for (const FunctionDecl *F : Context.code().functions())
    if (isa<CXXMethodDecl>(F) &&
        !isa<CXXConstructorDecl, CXXDestructorDecl>(F) && !F->isDefaulted() &&
        (F->getParent() == &Class || F->getParent() == Pattern) && F->getBody())
      Bodies.push_back(F->getBody()->getSourceRange());
  return Bodies;
}

/// Whether \p Test holds for a mention of a member or capture of \p Class.
static bool
anyMention(EditContext &Context, const CXXRecordDecl &Class,
           llvm::function_ref<bool(const FieldDecl &, const TokenRun &)> Test) {
  const CXXRecordDecl *Pattern = Class.getTemplateInstantiationPattern();
  for (const FieldDecl *Field : Class.fields()) {
    const ValueDecl *Named = Field;
    if (Class.isLambda()) {
      const LambdaCapture *Capture = Class.getCapture(Field->getFieldIndex());
      Named = Capture->capturesVariable() ? Capture->getCapturedVar() : Field;
    } else if (Pattern) {
      Named = *std::next(Pattern->field_begin(), Field->getFieldIndex());
    }
    for (const SourceRange Body : methodBodies(Context, Class))
      for (const TokenRun &Mention : mentionsOf(Context, *Named, Body))
        if (Test(*Field, Mention))
          return true;
  }
  return false;
}

bool keepsState(EditContext &Context, QualType Functor) {
  return llvm::any_of(callOperators(Functor), [&](const CXXMethodDecl *Call) {
    const CXXRecordDecl &Class = *Call->getParent();
    if (isLibrary(Class))
      return !Call->isConst() && !Class.isEmpty();
    const bool Inherits = llvm::any_of(Class.bases(), [](const auto &Base) {
      return !Base.getType()->getAsCXXRecordDecl()->isEmpty();
    });
    return (Inherits && !Call->isConst()) ||
           anyMention(Context, Class,
                      [&](const FieldDecl &Field, const TokenRun &Mention) {
                        const QualType T = Field.getType();
                        return (!Call->isConst() || Field.isMutable()) &&
                               !T->isReferenceType() &&
                               ((T->isRecordType() && Mention.after() != "[" &&
                                 Mention.after() != ".") ||
                                mayWrite(Context, Mention, T));
                      });
  });
}

static bool writesThrough(EditContext &Context, const FieldDecl &Field,
                          const TokenRun &Mention) {
  const MemberPath Path = longestPath(Mention, "", Field.getType());
  const TokenRun &Place = Path.Mentions.front();
  if (Path.Type->isPointerType())
    return mayWriteThrough(Context, Place, Path.Type->getPointeeType());
  if (Path.Type->isRecordType() &&
      (Place.after() == "[" || Place.after() == "(" ? Place.withBrackets()
                                                    : Place)
          .isAssigned())
    return true;
  return (Path.Indirect || Field.getType()->isReferenceType()) &&
         mayWrite(Context, Place, Path.Type);
}

bool hasSideEffects(EditContext &Context, QualType Functor) {
  return llvm::any_of(callOperators(Functor), [&](const CXXMethodDecl *Call) {
    const FunctionDecl *Code =
        isLibrary(*Call) ? nullptr : lower::codeOf(*Call);
    return Code &&
           (llvm::any_of(
                wordsReachedFrom(Context, Code->getBody()->getSourceRange()),
                [](const TokenRun &Name) { return Name.text() == "printf"; }) ||
            anyMention(Context, *Call->getParent(),
                       [&](const FieldDecl &Field, const TokenRun &Mention) {
                         return writesThrough(Context, Field, Mention);
                       }));
  });
}

static bool isMinimumOrMaximum(const CallExpr &Call) {
  const FunctionDecl *Callee = calleeOf(Call);
  return Callee && isLibrary(*Callee) &&
         (calleeName(Call).contains("min") || calleeName(Call).contains("max"));
}

/// Whether \p Use of one operand is compared with the other, is chosen as the
/// result, or is joined with the other in a way that ignores their order.
static bool isUsedEvenly(const Expr &Use, const FunctionDecl &Operator,
                         const UserCode &Code) {
  const auto IsOperand = [&](const Expr *E) {
    return llvm::is_contained(Operator.parameters(),
                              declarationOf(*E->IgnoreParenCasts()));
  };
  for (const Stmt *S = &Use; isa_and_nonnull<Expr>(S); S = Code.parent(*S))
    if (const auto *Test = dyn_cast<BinaryOperator>(S);
        Test && Test->isComparisonOp())
      return llvm::all_of(Operator.parameters(), [&](const ParmVarDecl *P) {
        return llvm::any_of(Code.uses(*P), [&](const Expr *Mention) {
          return encloses(Test, *Mention, Code);
        });
      });
  const Stmt *User = consumer(Use, Code);
  while (isa_and_nonnull<ExplicitCastExpr>(User))
    User = consumer(*cast<Expr>(User), Code);
  const auto *Binary = dyn_cast_or_null<BinaryOperator>(User);
  const auto *Call = dyn_cast_or_null<CallExpr>(User);
  if (Binary ? llvm::is_contained(
                   {BO_Add, BO_Mul, BO_And, BO_Or, BO_Xor, BO_LAnd, BO_LOr},
                   Binary->getOpcode()) &&
                   IsOperand(Binary->getLHS()) && IsOperand(Binary->getRHS())
             : Call && Call->getNumArgs() == 2 && isMinimumOrMaximum(*Call) &&
                   llvm::all_of(Call->arguments(), IsOperand))
    User = consumer(*cast<Expr>(User), Code);
  if (const auto *Choice = dyn_cast_or_null<ConditionalOperator>(User))
    return !encloses(Choice->getCond(), Use, Code);
  return isa_and_nonnull<ReturnStmt>(User);
}

bool mayDependOnGrouping(EditContext &Context, const CallExpr &Call,
                         const AlgorithmCall &Model) {
  const StringRef Name = Model.Name;
  const bool IsProduct = Name == "thrust::inner_product";
  if (Model.Callables.empty() ||
      !(IsProduct || Name.contains("reduce") || Name.contains("scan")))
    return false;
  const QualType T =
      Call.getArg(IsProduct ? Model.Callables.front() : Model.Callables.back())
          ->getType();
  if (llvm::is_contained({"minus", "divides", "modulus"},
                         StringRef(plainName(T)).rsplit("::").second))
    return true;
  return llvm::any_of(callOperators(T), [&](const CXXMethodDecl *Operator) {
    const FunctionDecl *Code =
        isLibrary(*Operator) ? nullptr : lower::codeOf(*Operator);
    // What an operator does with the members of a class is not judged.
    return Code && !Call.getType()->isRecordType() &&
           llvm::any_of(Code->parameters(), [&](const ParmVarDecl *Operand) {
             const auto Uses = Context.code().uses(*Operand);
             return !Operand->getType().getNonReferenceType()->isRecordType() &&
                    (Uses.empty() || llvm::any_of(Uses, [&](const Expr *Use) {
                       return !isUsedEvenly(*Use, *Code, Context.code());
                     }));
           });
  });
}

bool shiftsInPlace(Values &Known, const CallExpr &Call,
                   const AlgorithmCall &Model) {
  const auto At = [&](const AlgorithmCall::Iterator &It) {
    return Known.value(*Call.getArg(It.Position));
  };
  const auto Between = [&](ir::TermId A, ir::TermId B) {
    return Known.Terms.value(Known.Terms.minus(A, B));
  };
  const ArrayRef<AlgorithmCall::Iterator> All = Model.Iterators;
  const std::optional<int64_t> Length = All.size() > 1 && All[1].IsEnd
                                            ? Between(At(All[1]), At(All[0]))
                                            : std::nullopt;
  for (const AlgorithmCall::Iterator &To : All)
    for (const AlgorithmCall::Iterator &From : All)
      if (To.IsOutput && !From.IsOutput && !From.IsEnd)
        if (const int64_t Shift = Between(At(To), At(From)).value_or(0);
            Shift != 0 && (!Length || std::abs(Shift) < *Length))
          return true;
  return false;
}

} // namespace thrust_tidy
