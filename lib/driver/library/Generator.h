// Writes a parse into memory as a precompiled header.

#ifndef THRUST_TIDY_LIB_DRIVER_LIBRARY_GENERATOR_H
#define THRUST_TIDY_LIB_DRIVER_LIBRARY_GENERATOR_H

#include "lib/driver/parse/Compile.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Serialization/ASTWriter.h"
#include "llvm/Config/llvm-config.h"

namespace thrust_tidy {

class Generator : public clang::PCHGenerator {
public:
  Generator(clang::CompilerInstance &Compiler,
            const std::shared_ptr<clang::PCHBuffer> &Out, bool AllowsErrors)
      : PCHGenerator(Compiler.getPreprocessor(), Compiler.getModuleCache(), "",
                     "", Out,
#if LLVM_VERSION_MAJOR >= 22
                     Compiler.getCodeGenOpts(),
#endif
                     /*Extensions=*/{}, AllowsErrors,
                     /*IncludeTimestamps=*/false) {
    // Unused pages cost nothing, and growing would hold two copies at once.
    constexpr size_t UsualSize = size_t{96} << 20;
    Out->Data.reserve(UsualSize);
  }

  bool shouldSkipFunctionBody(clang::Decl *D) override {
    return isLibraryBody(*D);
  }
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_LIBRARY_GENERATOR_H
