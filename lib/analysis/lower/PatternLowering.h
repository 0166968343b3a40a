// Lowers what it can of a member function for which Clang has no full AST: a
// template that only a library would instantiate, or device code from which
// Clang has dropped statements. It follows names from `this`, in source order.

#ifndef THRUST_TIDY_LIB_ANALYSIS_LOWER_PATTERNLOWERING_H
#define THRUST_TIDY_LIB_ANALYSIS_LOWER_PATTERNLOWERING_H

#include "lib/analysis/lower/Lowering.h"

namespace thrust_tidy::lower {

/// The definition of \p F, or else of the member template that it comes from.
const clang::FunctionDecl *codeOf(const clang::FunctionDecl &F);

class PatternLowering {
public:
  explicit PatternLowering(Lowering &Into) : Into(Into) {}

  void addPattern(const clang::FunctionDecl &Pattern);
  /// Adds a use for each container that the text of \p Code names.
  void addMentions(const clang::Stmt &Code);

private:
  /// Of unknown type, it stands for nothing that is followed.
  struct Item {
    Reg R = UnknownReg;
    clang::QualType T;
    /// Whether R is the address of a T, rather than a pointer of type T.
    bool IsPlace = false;
  };

  Item evaluate(const clang::Stmt *S);
  Item call(const clang::CallExpr &E);
  Item callMember(Item Object, clang::DeclarationName Name,
                  const clang::Expr &At,
                  llvm::ArrayRef<const clang::Expr *> Args);
  Reg invoke(const clang::FunctionDecl &Callee, Reg Object,
             const clang::Expr &At, llvm::ArrayRef<const clang::Expr *> Args);
  /// The object and the name, if \p E names a member.
  std::optional<std::pair<Item, clang::DeclarationName>>
  memberOf(const clang::Expr &E);
  void declare(const clang::VarDecl &Variable);

  Item self();
  Item field(Reg Object, const clang::FieldDecl &Field);
  Item member(Item Object, clang::DeclarationName Name);
  Item read(Item Operand, const clang::Stmt *At);
  Item dereference(Item Pointer, const clang::Stmt *At);

  Lowering &Into;
  llvm::DenseMap<const clang::ValueDecl *, Item> Aliases;
};

} // namespace thrust_tidy::lower

#endif // THRUST_TIDY_LIB_ANALYSIS_LOWER_PATTERNLOWERING_H
