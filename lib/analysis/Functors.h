// What is wrong with the functors and lambdas that run on the GPU.

#ifndef THRUST_TIDY_LIB_ANALYSIS_FUNCTORS_H
#define THRUST_TIDY_LIB_ANALYSIS_FUNCTORS_H

#include "clang/AST/DeclCXX.h"
#include <vector>

namespace thrust_tidy {

class Analysis;
class UserCode;
struct FlowFinding;

/// Everything that is wrong with one functor. The program stays broken unless
/// all of it is repaired, so there is one repair for the whole.
struct FunctorFault {
  enum class Kind : std::uint8_t {
    /// Held by value, reference or pointer.
    DeviceContainer,
    HostContainer,
    /// A pointer to host memory, also one that is captured by reference, or a
    /// reference to a host array.
    HostPointer,
    /// A pointer or reference to another host object: a struct or a scalar.
    HostObject,
    HostThis,
    /// Held by value, with a host-only copy constructor or destructor.
    HostOnlyCopy,
  };
  struct Member {
    /// A field of the functor itself, or of one of its bases.
    const clang::FieldDecl *Field;
    Kind What;
  };

  /// A struct, or the closure class of a lambda.
  const clang::CXXRecordDecl *Functor = nullptr;
  std::vector<Member> Members;
  /// Every call or launch that runs a faulty object of the class on the GPU.
  /// For a launch wrapper, the call of the wrapper or the launch in it.
  std::vector<const clang::Expr *> Runs;
  /// For each access to host memory, the member that leads to it and the field
  /// that holds the last pointer on the way; null if no field does.
  std::vector<std::pair<const clang::FieldDecl *, const clang::FieldDecl *>>
      HostPointers;
};

struct FaultyFunctor {
  FunctorFault Fault;
  /// For each member, an access that shows it; null if its type alone does.
  std::vector<const FlowFinding *> Evidence;
};

/// Joins the accesses through each functor with what its members' types show.
std::vector<FaultyFunctor> faultyFunctors(const Analysis &Flow);

/// A container or smart pointer of the host that a `__device__` lambda names,
/// as a variable or as a member of `this`.
struct CapturedOwner {
  const clang::LambdaExpr *Lambda;
  const clang::ValueDecl *Variable;
  clang::SourceLocation Mention;
};

/// The first of each lambda. These need no launch to be seen, which Clang drops
/// with the lambda when it fails in a template.
std::vector<CapturedOwner> capturedOwners(const UserCode &Code);

/// The class of \p Field if that is a functor of the user's; else null.
const clang::CXXRecordDecl *heldFunctor(const clang::FieldDecl &Field);

/// The name of a member, or of the variable that a closure's member captures.
std::string memberName(const clang::FieldDecl &Field);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_ANALYSIS_FUNCTORS_H
