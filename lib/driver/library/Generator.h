// Writes a parse into memory as a precompiled header.

#ifndef THRUST_TIDY_LIB_DRIVER_LIBRARY_GENERATOR_H
#define THRUST_TIDY_LIB_DRIVER_LIBRARY_GENERATOR_H

#include "clang/Frontend/CompilerInstance.h"
#include "clang/Serialization/ASTWriter.h"

namespace thrust_tidy {

class Generator : public clang::PCHGenerator {
public:
  Generator(clang::CompilerInstance &Compiler,
            const std::shared_ptr<clang::PCHBuffer> &Out, bool AllowsErrors);

  bool shouldSkipFunctionBody(clang::Decl *D) override;
  void HandleTranslationUnit(clang::ASTContext &AST) override;

protected:
  clang::CompilerInstance &Compiler;
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_LIBRARY_GENERATOR_H
