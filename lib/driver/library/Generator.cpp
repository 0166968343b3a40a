#include "lib/driver/library/Generator.h"
#include "lib/driver/parse/Compile.h"
#include "lib/source/Names.h"
#include "clang/Sema/Sema.h"
#include "llvm/Config/llvm-config.h"

using namespace clang;

namespace thrust_tidy {

Generator::Generator(CompilerInstance &Compiler,
                     const std::shared_ptr<PCHBuffer> &Out, bool AllowsErrors)
    : PCHGenerator(Compiler.getPreprocessor(), Compiler.getModuleCache(), "",
                   "", Out,
#if LLVM_VERSION_MAJOR >= 22
                   Compiler.getCodeGenOpts(),
#endif
                   /*Extensions=*/{}, AllowsErrors,
                   /*IncludeTimestamps=*/false),
      Compiler(Compiler) {
  // Unused pages cost nothing, and growing would hold two copies at once.
  constexpr size_t UsualSize = size_t{96} << 20;
  Out->Data.reserve(UsualSize);
}

bool Generator::shouldSkipFunctionBody(Decl *D) { return isLibraryBody(*D); }

namespace {

/// Borrows Clang's list of the functions from which it looks for deferred
/// errors, which it shows only to an external source.
struct RootBorrower : ExternalSemaSource {
  using Roots = llvm::SmallSetVector<Decl *, 4>;

  void ReadDeclsToCheckForDeferredDiags(Roots &Given) override {
    Place = &Given;
    Taken = std::exchange(Given, {});
  }

  Roots *Place = nullptr;
  Roots Taken;
};

} // namespace

/// Each user of the header loads all such roots. Without OpenMP, Clang then
/// passes over those that are not emitted, which are most of a library.
static void dropIdleRoots(Sema &Actions) {
  if (!Actions.getLangOpts().CUDA || Actions.getLangOpts().OpenMP != 0)
    return;
  const auto Borrower = llvm::makeIntrusiveRefCnt<RootBorrower>();
  Actions.addExternalSource(Borrower.get());
  // With the list taken away, this reports nothing.
  Actions.emitDeferredDiags();
  for (Decl *Root : Borrower->Taken)
    if (const auto *F = dyn_cast<FunctionDecl>(Root);
        !F || !isLibrary(*F) ||
        Actions.getEmissionStatus(F, /*Final=*/true) ==
            Sema::FunctionEmissionStatus::Emitted)
      Borrower->Place->insert(Root);
}

void Generator::HandleTranslationUnit(ASTContext &AST) {
  dropIdleRoots(Compiler.getSema());
  PCHGenerator::HandleTranslationUnit(AST);
}

} // namespace thrust_tidy
