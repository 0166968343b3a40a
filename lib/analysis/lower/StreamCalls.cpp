// The part of Lowering that says on which stream a call works, and what it
// waits for.

#include "lib/analysis/lower/Lowering.h"
#include "lib/model/Families.h"
#include "lib/source/Names.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/STLExtras.h"

using namespace clang;

namespace thrust_tidy::lower {

bool isStatus(QualType T) {
  const auto *Codes = T->getAs<EnumType>();
  if (!Codes || Codes->getDecl()->enumerators().empty())
    return false;
  const EnumConstantDecl &First = **Codes->getDecl()->enumerator_begin();
  return isLibrary(First) && First.getInitVal() == 0 &&
         First.getName().ends_with_insensitive("success");
}

/// Whether a library may run one of \p Args, which may wait.
static bool takesCode(ArrayRef<const Expr *> Args) {
  return llvm::any_of(Args, [](const Expr *Arg) {
    return Arg->getType()->isFunctionPointerType() ||
           Arg->getType()->isFunctionType() ||
           !callOperators(Arg->getType()).empty();
  });
}

Reg Lowering::argumentOf(const Site &S, std::optional<unsigned> Position) {
  return Position && *Position < S.Args.size() &&
                 !S.Args[*Position]->isDefaultArgument()
             ? valueOf(*S.Args[*Position])
             : NullReg;
}

bool Lowering::beginWork(const Site &S, const Signature &Roles) {
  if (Out.Runs == Side::Device || Roles.Does != Effect::None ||
      !Roles.hasGpuWork())
    return false;
  if (const std::optional<unsigned> Graph = Roles.find(Role::Graph)) {
    emit(Enqueue{argumentOf(S, Graph), node(S), /*IsNode=*/true});
    return true;
  }
  const std::optional<unsigned> Stream = Roles.find(Role::Stream);
  emit(Enqueue{Stream || Roles.Transfers ? argumentOf(S, Stream)
               : S.Handle                ? load(member(S.Handle, StreamField))
                                         : UnknownReg,
               node(S)});
  return true;
}

void Lowering::submitWork(const Site &S, const Signature &Roles) {
  const bool Copies = Roles.find(Role::Source) || Roles.find(Role::Symbol) ||
                      Roles.find(Role::BoxCopy) || Roles.find(Role::Kind);
  if (Roles.find(Role::Stream))
    emit(Submit{Copies ? Submit::LikeAsyncCopy : Submit::AtOnce});
  else if (Roles.Transfers)
    emit(Submit{Copies ? Submit::LikeCopy : Submit::LikeFill});
  else if (!Roles.Returns)
    emit(Submit{Submit::WhenDone});
  else if (llvm::any_of(Roles.Parameters, [](const Operand &Each) {
             return Each.Does == Role::Moded && Each.Only == Operand::Writes;
           }))
    // A result on the host is there when the call returns.
    emit(Submit{Submit::AtOnce, modeOf(S)});
  else
    // cuBLAS's first interface has no handle, and returns its results.
    emit(Submit{S.E.getType()->isEnumeralType() || !isLibrary(*S.Callee)
                    ? Submit::AtOnce
                    : Submit::WhenDone});
}

void Lowering::lowerOrder(const Site &S, const Signature &Roles) {
  if (Out.Runs == Side::Device)
    return;
  const std::optional<unsigned> Stream = Roles.find(Role::Stream),
                                Event = Roles.find(Role::Event);
  const auto Emit = [&](Order::Kind Does, Reg Other = UnknownReg) {
    emit(Order{Does,
               Stream || Does == Order::Record ? argumentOf(S, Stream)
                                               : UnknownReg,
               Event ? argumentOf(S, Event) : Other, node(S),
               argumentOf(S, Roles.find(Role::Flags))});
  };
  switch (Roles.Does) {
  case Effect::Waits:
    return Emit(Event    ? Order::WaitForEvent
                : Stream ? Order::WaitForStream
                         : Order::WaitForDevice);
  case Effect::Polls:
    return Emit(Event ? Order::PollEvent : Order::PollStream);
  case Effect::Records:
    return Emit(Order::Record);
  case Effect::Defers:
    return Emit(Order::StreamWaits);
  case Effect::Captures:
    return Emit(Order::BeginCapture);
  case Effect::EndsCapture:
  case Effect::MakesGraph: {
    const std::optional<unsigned> Original = Roles.find(Role::Graph);
    const Reg Address = argumentOf(S, Roles.find(Role::NewGraph));
    return emit(Order{Roles.Does == Effect::EndsCapture ? Order::EndCapture
                      : Original                        ? Order::CopyGraph
                                                        : Order::MakeGraph,
                      argumentOf(S, Stream ? Stream : Original), Address,
                      node(S), NullReg, load(Address)});
  }
  case Effect::LaunchesGraph:
    return Emit(Order::LaunchGraph, argumentOf(S, Roles.find(Role::Graph)));
  case Effect::Unregisters:
    return Emit(Order::Unregister, argumentOf(S, 0));
  case Effect::MakesStream:
    return emit(
        Order{Order::Create, S.Args.empty() ? UnknownReg : load(reg(S.Args[0])),
              UnknownReg, node(S), argumentOf(S, Roles.find(Role::Flags))});
  case Effect::None:
    break;
  }
  const std::optional<unsigned> Made = Roles.find(Role::Allocates),
                                Freed = Roles.find(Role::Releases);
  if (Stream && Made && *Made < S.Args.size())
    Emit(Order::Allocate, load(reg(S.Args[*Made])));
  else if (Stream && Freed && *Freed < S.Args.size())
    Emit(Order::Free, pointerIn(*S.Args[*Freed]));
  else if (Freed && *Freed < S.Args.size() &&
           Roles.Parameters[*Freed].In != Space::Host && isLibrary(*S.Callee))
    Emit(Order::Release, pointerIn(*S.Args[*Freed]));
  else if (!isLibrary(*S.Callee) || takesCode(S.Args))
    Emit(Order::MayWait);
}

void Lowering::lowerUnknownOrder(const Site &S) {
  const std::string Name = plainName(*S.Callee);
  bool Waits = takesCode(S.Args) && S.Name != "operator<<";
  if (mayWait(Name) || isStatus(S.E.getType()) ||
      llvm::any_of(S.Args,
                   [](const Expr *Arg) { return isStream(Arg->getType()); }))
    Waits |= !neverWaits(Name);
  if (changesGraph(Name))
    emit(Order{Order::ChangeGraph, UnknownReg, UnknownReg, node(S)});
  else if (Waits)
    emit(Order{Order::MayWait, UnknownReg, UnknownReg, node(S)});
}

/// A policy of Thrust's keeps its stream in its first bytes, as far as the
/// facts go.
std::optional<Reg> Lowering::bindStream(const Site &S) {
  if (Out.Runs == Side::Device || S.Name != "on" || S.Args.size() != 1 ||
      !S.E.isPRValue() || !isStream(S.Args[0]->getType()) ||
      !StringRef(plainName(*S.Callee)).starts_with("thrust::"))
    return std::nullopt;
  const Reg Policy = destination(S.E);
  store(Policy, valueOf(*S.Args[0]));
  return Policy;
}

/// The name of the policy's class.
static StringRef policyOf(const CallExpr &E, const AlgorithmCall &Model) {
  if (!Model.HasPolicy)
    return "par_t";
  const RecordDecl *Class =
      E.getArg(0)->IgnoreParenImpCasts()->getType()->getAsRecordDecl();
  return Class ? Class->getName() : "";
}

void Lowering::beginAlgorithm(const CallExpr &E, const AlgorithmCall &Model) {
  if (Out.Runs == Side::Device || Model.Runs == System::Host)
    return;
  const StringRef Policy = policyOf(E, Model);
  const bool IsDefault =
      Policy == "par_t" || Policy == "par_nosync_t" || Policy == "tag";
  emit(Enqueue{IsDefault ? NullReg
               : Policy.starts_with("execute_on_stream")
                   ? load(reg(E.getArg(0)))
                   : UnknownReg,
               node(E, E.getDirectCallee())});
}

void Lowering::submitAlgorithm(const CallExpr &E, const AlgorithmCall &Model) {
  if (Out.Runs == Side::Device || Model.Runs == System::Host)
    return;
  // The others return a result, or free scratch memory.
  const bool Returns =
      Model.needsNoScratch() && policyOf(E, Model).contains("nosync");
  emit(Submit{Returns ? Submit::AtOnce : Submit::WhenDone});
}

} // namespace thrust_tidy::lower
