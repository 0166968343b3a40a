#include "lib/analysis/values/Tracer.h"
#include "lib/analysis/values/Syntax.h"
#include "lib/model/Containers.h"
#include "lib/model/Names.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ASTLambda.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace thrust_tidy {

// Beyond these bounds a value is unknown. They end cycles.
static constexpr unsigned MaxSteps = 96;
static constexpr unsigned MaxNesting = 6;
static constexpr unsigned MaxCallDepth = 4;
static constexpr unsigned MaxContexts = 48;

/// The operand of a node that only converts, copies or wraps it.
static const Expr *unwrap(const Expr &E) {
  if (isa<ParenExpr, CastExpr, FullExpr, MaterializeTemporaryExpr,
          CXXBindTemporaryExpr, SubstNonTypeTemplateParmExpr>(E))
    return cast<Expr>(*E.child_begin());
  if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(&E))
    return Default->getExpr();
  if (const auto *Default = dyn_cast<CXXDefaultInitExpr>(&E))
    return Default->getExpr();
  if (const auto *List = dyn_cast<InitListExpr>(&E))
    if (List->getNumInits() == 1 &&
        (List->getType()->isScalarType() ||
         (List->isSemanticForm() && List->isTransparent())))
      return List->getInit(0);
  if (const auto *Copy = dyn_cast<CXXConstructExpr>(&E))
    if (Copy->getConstructor()->isCopyOrMoveConstructor() &&
        (isLibrary(*Copy->getConstructor()) ||
         !Copy->getConstructor()->isUserProvided()))
      return Copy->getArg(0);
  return nullptr;
}

/// Whether \p Init only gives a variable something to hold until it is set.
static bool isPlaceholder(const Expr *Init, const ASTContext &AST) {
  if (!Init || isa<ImplicitValueInitExpr>(Init))
    return true;
  if (const auto *Made = dyn_cast<CXXConstructExpr>(&asWritten(*Init)))
    return Made->getNumArgs() == 0 || Made->getArg(0)->isDefaultArgument();
  bool Truth = true;
  return !Init->isValueDependent() &&
         Init->EvaluateAsBooleanCondition(Truth, AST) && !Truth;
}

const Frame *Tracer::enter(Value Call, const FunctionDecl &Callee) {
  return &Frames.emplace_back(Frame{Call.E, &Callee, Call.In});
}

std::optional<Signature> Tracer::signatureOf(const Stmt &Call) const {
  const FunctionDecl *Callee = calleeOf(Call);
  std::optional<Signature> Known =
      Callee ? Calls.lookup(*Callee) : std::nullopt;
  if (Known)
    Known->Parameters.resize(argumentsOf(Call).size());
  return Known;
}

Value Tracer::fromSoleCaller(const Expr &E) {
  const FunctionDecl *F = Code.function(E);
  const std::vector<const Expr *> Sites =
      F ? callsOf(*F, Code) : std::vector<const Expr *>();
  return {&E, Sites.size() == 1 ? enter({Sites.front()}, *F) : nullptr};
}

static const Frame *frameOf(const DeclContext *Function, const Frame *In) {
  while (In && !declaresSameEntity(In->Callee, dyn_cast<Decl>(Function)))
    In = In->Caller;
  return In;
}

/// Whether no other translation unit is likely to set the global \p D.
static bool isOwnedHere(const VarDecl &D, const UserCode &Code) {
  return D.getType().isConstQualified() || D.isStaticLocal() ||
         !D.isExternallyVisible() ||
         (!Code.named("main").empty() && !D.getPreviousDecl() &&
          D.isThisDeclarationADefinition());
}

Value Tracer::variable(Value Use, const VarDecl &D, const FieldDecl *Field) {
  const auto Select = [&](Value Whole) {
    return Whole && Field ? field(Whole, *Field) : Whole;
  };
  const auto Stored = [&](const Write &W, Value At) {
    if (!W.Assigned || (W.Field && !Field))
      return Value();
    return W.Field ? At : Select(At);
  };
  if (!D.hasLocalStorage()) {
    if (!isOwnedHere(D, Code) || D.getType().isVolatileQualified())
      return {};
    const Expr *Init = D.getAnyInitializer();
    const auto Relevant = llvm::to_vector(
        llvm::make_filter_range(Changes.of(D), [&](const Write &W) {
          return !Field || !W.Field || W.Field == Field;
        }));
    if (Relevant.empty())
      return Select({Init});
    if (Relevant.size() > 1 || !Relevant[0].Assigned ||
        !isPlaceholder(Init, AST))
      return {};
    return Stored(Relevant[0], fromSoleCaller(*Relevant[0].Assigned));
  }
  const Reaching Seen = Changes.reaching(D, Field, *Use.E);
  if (!Seen.Certain)
    return {};
  if (Seen.Last)
    return Stored(*Seen.Last, Use.with(Seen.Last->Assigned));
  const auto *Parameter = dyn_cast<ParmVarDecl>(&D);
  if (!Parameter)
    return D.isCXXForRangeDecl() ? Value() : Select(Use.with(D.getInit()));
  const Frame *Entry = frameOf(D.getDeclContext(), Use.In);
  const unsigned Index = Parameter->getFunctionScopeIndex();
  if (!Entry || Index >= argumentsOf(*Entry->Call).size())
    return {};
  return Select({argumentsOf(*Entry->Call)[Index], Entry->Caller});
}

/// Whether code that is out of sight can set the fields of \p Class.
static bool hasHiddenWriters(const RecordDecl &Class) {
  const auto *Record = dyn_cast<CXXRecordDecl>(&Class);
  return Record && llvm::any_of(Record->methods(), [](const CXXMethodDecl *M) {
           return M->isUserProvided() && !M->isConst() && !M->isPureVirtual() &&
                  !isa<CXXDestructorDecl>(M) && !M->isDefined() &&
                  !M->getTemplateInstantiationPattern();
         });
}

/// The value of a field that the whole unit sets in one place.
Value Tracer::anyObjectsField(const FieldDecl &Field) {
  const auto *Class = dyn_cast<CXXRecordDecl>(Field.getParent());
  if (!Class || Class->isUnion() || isLibrary(*Class) ||
      hasHiddenWriters(*Class))
    return {};
  llvm::SmallSetVector<const Expr *, 2> Stores;
  const auto Add = [&](const Expr *Init) {
    if (const auto *Default = dyn_cast_or_null<CXXDefaultInitExpr>(Init))
      Init = Default->getField()->getInClassInitializer();
    if (!isPlaceholder(Init, AST))
      Stores.insert(Init);
  };
  for (const Write &W : Changes.of(Field))
    Stores.insert(W.Field ? nullptr : W.Assigned);
  for (const CXXConstructorDecl *Declared : Class->ctors())
    if (const auto *Constructor =
            cast_or_null<CXXConstructorDecl>(Declared->getDefinition());
        Constructor && !Constructor->isCopyOrMoveConstructor())
      for (const CXXCtorInitializer *Init : Constructor->inits())
        if (Init->getMember() == &Field)
          Add(Init->getInit());
  for (const Expr *Made : Code.constructions(*Class))
    if (isa<InitListExpr>(Made) && !isInPattern(*Made, Code))
      Add(constructed({Made}, Field).E);
  if (Stores.size() != 1 || !Stores.front())
    return {};
  // Any code that is handed the object can override a public default.
  if (Stores.front() == Field.getInClassInitializer() && Class->isAggregate() &&
      !Field.getType().isConstQualified())
    return {};
  return fromSoleCaller(*Stores.front());
}

Value Tracer::constructed(Value Construction, const FieldDecl &Field) {
  const auto *Class = dyn_cast<CXXRecordDecl>(Field.getParent());
  if (!Class || Class->isUnion() ||
      !declaresSameEntity(Construction.E->getType()->getAsRecordDecl(), Class))
    return {};
  const unsigned Index = Field.getFieldIndex() + Class->getNumBases();
  if (const auto *List = Construction.as<InitListExpr>())
    return Index < List->getNumInits() ? Construction.with(List->getInit(Index))
                                       : Value();
  const auto *Made = Construction.as<CXXConstructExpr>();
  if (!Made)
    return {};
  if (plainName(*Class) == "dim3")
    return Made->getNumArgs() == 3 ? Construction.with(Made->getArg(Index))
                                   : Value();
  const auto *Constructor =
      cast_or_null<CXXConstructorDecl>(Made->getConstructor()->getDefinition());
  if (!Constructor || isLibrary(*Class))
    return {};
  const Frame *Inside = enter(Construction, *Constructor);
  if (const ArrayRef<Write> Sets = Changes.of(Field); !Sets.empty())
    return Sets.size() == 1 && !Sets[0].Field &&
                   consumer(*Sets[0].At, Code) == Constructor->getBody()
               ? Value{Sets[0].Assigned, Inside}
               : Value();
  for (const CXXCtorInitializer *Init : Constructor->inits())
    if (Init->getMember() == &Field)
      return {Init->getInit(), Inside};
  return {};
}

Value Tracer::field(Value Object, const FieldDecl &Field) {
  const llvm::SaveAndRestore Nested(Depth, Depth + 1);
  for (unsigned Steps = 0; Object && Depth < MaxSteps && Steps < MaxSteps;
       ++Steps, Object = step(Object)) {
    if (const auto *Name = Object.as<DeclRefExpr>())
      if (const auto *Variable = dyn_cast<VarDecl>(Name->getDecl()))
        return Variable->getType()->isPointerType()
                   ? Value()
                   : variable(Object, *Variable, &Field);
    if (Object.as<CXXThisExpr>() && !Changes.of(Field).empty())
      return {};
    if (!unwrap(*Object.E) && isa<CXXConstructExpr, InitListExpr>(Object.E))
      return constructed(Object, Field);
  }
  return {};
}

Value Tracer::initialSize(Value Container) {
  for (unsigned Copies = 0; Copies < MaxNesting; ++Copies) {
    Container = source(Container);
    const auto *Made = Container.as<CXXConstructExpr>();
    if (!Made || Made->getNumArgs() == 0 || !isLibrary(*Made->getConstructor()))
      break;
    Container.E = Made->getArg(0);
    if (Container.E->getType()->isIntegerType())
      return Container;
    if (!containerOf(Container.E->getType()))
      break;
  }
  return {};
}

Value Tracer::result(Value Call) {
  const FunctionDecl *Callee = calleeOf(*Call.E);
  if (!Callee)
    return {};
  const auto *Method = dyn_cast<CXXMethodDecl>(Callee);
  if (isLibrary(*Callee)) {
    const StringRef Name = calleeName(*Call.E);
    const ArrayRef<const Expr *> Arguments = argumentsOf(*Call.E);
    if (const auto *Member = Call.as<CXXMemberCallExpr>();
        Member && Name == "size" && containerOf(Member->getObjectType()))
      return initialSize(Call.with(Member->getImplicitObjectArgument()));
    const bool Forwards = Name == "move" || Name == "forward";
    return Forwards && Arguments.size() == 1 ? Call.with(Arguments[0])
                                             : Value();
  }
  if ((Method && Method->isVirtual()) || !Callee->hasBody(Callee) ||
      frameOf(Callee, Call.In))
    return {};
  const auto [Entry, IsNew] = Results.try_emplace(Callee);
  if (IsNew) {
    const Expr *Returned = nullptr;
    const bool Several = findIn(Callee->getBody(), [&](const Stmt &S) {
      const auto *Return = dyn_cast<ReturnStmt>(&S);
      return Return && Code.function(S) == Callee &&
             std::exchange(Returned, Return->getRetValue());
    });
    Entry->second = Several ? nullptr : Returned;
  }
  return Entry->second ? Value{Entry->second, enter(Call, *Callee)} : Value();
}

Value Tracer::step(Value V) {
  if (const Expr *Inner = unwrap(*V.E))
    return V.with(Inner);
  const llvm::SaveAndRestore Nested(Depth, Depth + 1);
  if (Depth > 4 * MaxNesting)
    return {};
  if (V.as<CallExpr>())
    return result(V);
  if (V.as<CXXThisExpr>() && V.In)
    if (const auto *Call = dyn_cast<CXXMemberCallExpr>(V.In->Call))
      return {Call->getImplicitObjectArgument(), V.In->Caller};
  const ValueDecl *Named = declarationOf(*V.E);
  if (const auto *Variable = dyn_cast_or_null<VarDecl>(Named))
    return variable(V, *Variable, nullptr);
  const auto *Field = dyn_cast_or_null<FieldDecl>(Named);
  if (!Field || !V.as<MemberExpr>())
    return {};
  if (const Value Own = field(V.with(V.as<MemberExpr>()->getBase()), *Field))
    return Own;
  if (!Fields.contains(Field))
    Fields.try_emplace(Field, anyObjectsField(*Field));
  return Fields.lookup(Field);
}

SmallVector<Value> Tracer::path(Value V) {
  SmallVector<Value> Steps{V};
  while (Steps.size() < MaxSteps && (V = step(V)))
    Steps.push_back(V);
  return Steps;
}

Value Tracer::object(Value V) {
  for (unsigned Steps = 0; Steps < MaxSteps; ++Steps) {
    V.E = V.E->IgnoreParenImpCasts();
    const auto *Alias = dyn_cast_or_null<VarDecl>(declarationOf(*V.E));
    if (!Alias || !Alias->getType()->isReferenceType())
      break;
    const auto *Parameter = dyn_cast<ParmVarDecl>(Alias);
    const Frame *Entry = frameOf(Alias->getDeclContext(), V.In);
    if (!Parameter && Alias->getInit())
      V.E = Alias->getInit();
    else if (Parameter && Entry &&
             Parameter->getFunctionScopeIndex() <
                 argumentsOf(*Entry->Call).size())
      V = {argumentsOf(*Entry->Call)[Parameter->getFunctionScopeIndex()],
           Entry->Caller};
    else
      break;
  }
  return V;
}

ArrayRef<const Frame *> Tracer::contexts(const Stmt &S) {
  const FunctionDecl *F = Code.function(S);
  while (F && isLambdaCallOperator(F) && callsOf(*F, Code).empty())
    F = dyn_cast_or_null<FunctionDecl>(F->getParentFunctionOrMethod());
  const auto [Entry, IsNew] = Contexts.try_emplace(F);
  if (!IsNew)
    return Entry->second;
  // Each chain holds its calls from the innermost outwards.
  std::deque<SmallVector<const Expr *, MaxCallDepth>> Chains(1);
  for (size_t I = 0; I < Chains.size(); ++I) {
    const Frame *In = nullptr;
    for (const Expr *Call : llvm::reverse(Chains[I]))
      In = enter({Call, In}, *calleeOf(*Call));
    Entry->second.push_back(In);
    const FunctionDecl *Outer = I == 0 ? F : Code.function(*Chains[I].back());
    if (!Outer || Chains[I].size() == MaxCallDepth ||
        Chains.size() >= MaxContexts)
      continue;
    for (const Expr *Call : callsOf(*Outer, Code))
      if (Chains.size() < MaxContexts && !llvm::is_contained(Chains[I], Call))
        Chains.emplace_back(Chains[I]).push_back(Call);
  }
  return Entry->second;
}

} // namespace thrust_tidy
