// How a member of a functor gets its value, and where the functor uses it.

#ifndef THRUST_TIDY_LIB_FIX_FUNCTOR_MEMBERSOURCES_H
#define THRUST_TIDY_LIB_FIX_FUNCTOR_MEMBERSOURCES_H

#include "lib/fix/Mentions.h"
#include "lib/fix/functor/FunctorUses.h"

namespace thrust_tidy {

/// A constructor that sets the member from one parameter.
struct MemberSetter {
  const clang::CXXConstructorDecl *Constructor;
  const clang::ParmVarDecl *Param;
  /// The initialiser or assignment.
  clang::SourceRange Range;
  /// The value, such as `param`, `&param` or `param.data()`.
  clang::SourceRange Value;
};

/// All of it is in the class as written, which may be a template.
struct MemberUses {
  const clang::FieldDecl *Field = nullptr;
  /// The class that declares it and those that derive from that, as far as they
  /// have code or objects. Templates are there as their instantiations.
  std::vector<const clang::CXXRecordDecl *> Family;
  /// With the constructors that hand a parameter on to such a one.
  std::vector<MemberSetter> Setters;
  std::vector<TokenRun> OnDevice;
  /// In constructors and host methods, apart from the setters.
  std::vector<TokenRun> OnHost;
  /// Why the setters are not all there is to know; empty if they are.
  std::string Obstacle;
  /// Why the mentions are not all that uses the member; empty if they are.
  std::string Unseen;
};

const clang::CXXRecordDecl &patternOf(const clang::CXXRecordDecl &Class);

/// Whether \p Class is, or derives from, \p Pattern or one of its
/// instantiations.
bool derivesFrom(const clang::CXXRecordDecl &Class,
                 const clang::CXXRecordDecl &Pattern);

MemberUses usesOfMember(EditContext &Context, const clang::FieldDecl &Field);

/// The mentions of a setter's parameter, apart from the setter.
std::vector<TokenRun> otherMentions(EditContext &Context,
                                    const MemberSetter &Setter);

/// The value that one object's member gets.
struct MemberSource {
  const clang::Expr *Value;
  /// The construction or the assignment.
  const clang::Expr *Site;
};

/// Nothing, and a refusal, unless there is exactly one.
std::optional<MemberSource> sourceOf(EditBuilder &Edits, const MemberUses &Uses,
                                     const FunctorUses &Usage);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_FIX_FUNCTOR_MEMBERSOURCES_H
