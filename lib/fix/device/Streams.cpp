#include "lib/fix/device/Streams.h"
#include "lib/fix/Mentions.h"
#include "lib/source/Names.h"
#include "lib/source/Syntax.h"
#include "llvm/ADT/SetVector.h"

using namespace clang;

namespace thrust_tidy {

static bool namesStream(const Stmt &S) {
  return isa<DeclRefExpr, MemberExpr, ArraySubscriptExpr, CallExpr>(S) &&
         plainName(cast<Expr>(S).getType()->getPointeeType()) == "CUstream_st";
}

static bool beginsCapture(const Stmt *S) {
  return calleeName(*S).contains("StreamBeginCapture");
}

/// Whether the legacy default stream orders with every stream of the unit.
static bool hasOnlyBlockingStreams(EditContext &Context) {
  bool Creates = false;
  for (const Stmt *S : Context.code().statements()) {
    const StringRef Name = calleeName(*S);
    if (beginsCapture(S))
      return false;
    if (!Name.starts_with("cu") || !Name.contains("StreamCreate"))
      continue;
    Creates = true;
    const ArrayRef<const Expr *> Arguments = argumentsOf(*S);
    bool HasFlags = true;
    if (Arguments.size() > 1 &&
        (Arguments[1]->isValueDependent() ||
         !Arguments[1]->EvaluateAsBooleanCondition(HasFlags, Context.AST) ||
         HasFlags))
      return false;
  }
  return Creates &&
         !Context.AST.Idents.get("CUDA_API_PER_THREAD_DEFAULT_STREAM")
              .hasMacroDefinition();
}

static bool holdsStream(const DeclaratorDecl *D) {
  const Type *Element = D->getType()->getBaseElementTypeUnsafe();
  return plainName(Element->getPointeeType()) == "CUstream_st";
}

/// Whether a stream is in reach of \p F: in a member or global, or in what
/// \p F or one of its callers runs.
static bool reachesStream(const UserCode &Code, const FunctionDecl &F) {
  if (llvm::any_of(Code.variables(), [](const DeclaratorDecl *D) {
        return holdsStream(D) && !D->getDeclContext()->isFunctionOrMethod();
      }))
    return true;
  llvm::SmallSetVector<const FunctionDecl *, 8> Reached;
  Reached.insert(&F);
  for (size_t I = 0; I < Reached.size(); ++I) {
    if (const DeclContext *Outer = Reached[I]->getParentFunctionOrMethod())
      if (const auto *Holder = dyn_cast<FunctionDecl>(Outer))
        Reached.insert(Holder);
    for (const Expr *Call : callsOf(*Reached[I], Code))
      if (const FunctionDecl *Caller = Code.function(*Call))
        Reached.insert(Caller);
  }
  for (size_t I = 0; I < Reached.size(); ++I)
    if (findIn(Reached[I]->getBody(), [&](const Stmt &S) {
          if (const FunctionDecl *Callee = calleeOf(S);
              Callee && !isLibrary(*Callee))
            Reached.insert(Callee);
          return namesStream(S);
        }))
      return true;
  return false;
}

/// Whether the host has waited for every stream once \p S has run.
static bool waitsForAll(EditContext &Context, const Stmt &S) {
  const ArrayRef<Word> Words = wordsOf(Context, S.getSourceRange());
  const auto Has = [&](StringRef Text) {
    return llvm::any_of(Words, [&](const Word &W) { return W.Text == Text; });
  };
  if (Has("if") || Has("for") || Has("while") || Has("switch") || Has("["))
    return false;
  return Has("cudaDeviceSynchronize") ||
         (Has("cudaStreamSynchronize") && findIn(&S, namesStream) &&
          llvm::count_if(Context.code().variables(), holdsStream) == 1);
}

static bool mayQueueWork(const Stmt &S) {
  const FunctionDecl *Callee = calleeOf(S);
  return namesStream(S) ||
         (Callee && !isLibrary(*Callee) && !isa<CUDAKernelCallExpr>(S));
}

bool mayBeCaptured(EditContext &Context, const Stmt &Work) {
  const UserCode &Code = Context.code();
  const FunctionDecl *Home = Code.function(Work);
  return Home && llvm::any_of(Code.statements(), beginsCapture) &&
         reachesStream(Code, *Home);
}

bool mayOvertakeStream(EditContext &Context, const Stmt &Call) {
  const UserCode &Code = Context.code();
  const FunctionDecl *Home = Code.function(Call);
  if (!Home || !reachesStream(Code, *Home) || hasOnlyBlockingStreams(Context))
    return false;
  const Stmt *Inner = &Call;
  for (const Stmt *Outer; (Outer = Code.parent(*Inner)); Inner = Outer) {
    if (isa<LambdaExpr, SwitchCase, LabelStmt>(Outer) ||
        (isLoop(*Outer) && findIn(Outer, mayQueueWork)))
      return true;
    if (const auto *Block = dyn_cast<CompoundStmt>(Outer))
      for (const Stmt *Earlier : llvm::reverse(llvm::make_range(
               Block->body_begin(), llvm::find(Block->body(), Inner)))) {
        if (waitsForAll(Context, *Earlier))
          return false;
        if (findIn(Earlier, mayQueueWork))
          return true;
      }
  }
  return !Home->isMain();
}

} // namespace thrust_tidy
