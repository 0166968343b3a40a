#include "lib/model/Algorithms.h"
#include "lib/source/Names.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"

using namespace clang;

namespace thrust_tidy {

/// Thrust names each template parameter after its concept, in every release.
static StringRef conceptOf(QualType T) {
  // Before LLVM 22, getAs gives the canonical parameter, which has no name.
  const auto *Parameter = dyn_cast<TemplateTypeParmType>(
      T.getNonReferenceType()->getUnqualifiedDesugaredType());
  return Parameter && Parameter->getDecl() ? Parameter->getDecl()->getName()
                                           : "";
}

static bool isIterator(StringRef Concept) {
  return Concept.contains("Iter") || Concept.rtrim("123456").ends_with("It");
}

static bool isCallable(StringRef Concept) {
  return llvm::any_of(
      ArrayRef<StringRef>{"Function", "Pred", "Ordering", "Op", "Compare",
                          "Generator"},
      [Concept](StringRef Word) { return Concept.contains(Word); });
}

/// These take iterators and read nothing.
static bool isUtility(StringRef Name) {
  return Name.starts_with("make_") || Name.starts_with("operator") ||
         llvm::is_contained({"advance", "distance", "next", "prev", "iter_swap",
                             "retag", "reinterpret_tag",
                             "try_unwrap_contiguous_iterator",
                             "unwrap_contiguous_iterator"},
                            Name);
}

static void findReturned(AlgorithmCall &Result, const FunctionDecl &Pattern) {
  const QualType Returned = Pattern.getReturnType();
  SmallVector<QualType> Parts = partsOf(Returned);
  if (Parts.empty())
    Parts.push_back(Returned);
  for (const QualType Part : Parts)
    for (const AlgorithmCall::Iterator &It : Result.Iterators)
      if (!Part.isNull() &&
          Pattern.getASTContext().hasSameType(
              Part, Pattern.getParamDecl(It.Position)->getType())) {
        Result.Returns.push_back(It.Position);
        break;
      }
  if (Result.Returns.size() != Parts.size())
    Result.Returns.clear();
}

std::optional<AlgorithmCall> algorithmOf(const CallExpr &Call) {
  const FunctionDecl *Callee = Call.getDirectCallee();
  if (!Callee || !Callee->getPrimaryTemplate() || isa<CXXMethodDecl>(Callee))
    return std::nullopt;
  AlgorithmCall Result{plainName(*Callee)};
  StringRef Name = Result.Name;
  const FunctionDecl &Pattern =
      *Callee->getPrimaryTemplate()->getTemplatedDecl()->getFirstDecl();
  if (!Name.consume_front("thrust::") || Name.contains(':') ||
      isUtility(Name) || Pattern.getNumParams() != Call.getNumArgs() ||
      Callee->getNumParams() != Call.getNumArgs())
    return std::nullopt;

  System Selected = System::Any;
  for (const auto [Index, Param] : llvm::enumerate(Pattern.parameters())) {
    const unsigned Position = Index;
    const StringRef Concept = conceptOf(Param->getType());
    const QualType T =
        Callee->getParamDecl(Position)->getType().getNonReferenceType();
    if (plainName(T) == "thrust::detail::execution_policy_base") {
      Result.HasPolicy = true;
      Result.Runs = systemOfPolicy(typeArgument(T, 0));
    } else if (isIterator(Concept)) {
      const bool IsEnd =
          Param->getName().contains("last") && !Result.Iterators.empty();
      Result.Iterators.push_back(
          {Position, systemOfIterator(T), IsEnd, Concept.contains("Output")});
      Selected = commonSystem(Selected, Result.Iterators.back().Selects);
    } else if (isCallable(Concept)) {
      Result.Callables.push_back(Position);
    } else if (Param->getName() == "init" && Name != "sequence") {
      Result.Init = Position;
    }
  }
  if (Result.Iterators.empty())
    return std::nullopt;
  if (!Result.HasPolicy)
    Result.Runs = Selected;
  if (Result.Runs == System::Any)
    Result.Runs =
        deviceSystemIsCuda(Call.getArg(Result.Iterators[0].Position)->getType())
            ? System::Device
            : System::Host;
  findReturned(Result, Pattern);
  return Result;
}

/// These read one element from each input for each that they write.
static constexpr StringRef Mappings[] = {"copy",
                                         "copy_n",
                                         "uninitialized_copy",
                                         "transform",
                                         "adjacent_difference",
                                         "reverse_copy",
                                         "replace_copy",
                                         "inclusive_scan",
                                         "exclusive_scan",
                                         "transform_inclusive_scan",
                                         "transform_exclusive_scan",
                                         "inclusive_scan_by_key",
                                         "exclusive_scan_by_key",
                                         "inner_product"};

bool AlgorithmCall::isInStep() const {
  const StringRef Short = StringRef(Name).rsplit(':').second;
  return llvm::is_contained(Mappings, Short) ||
         llvm::is_contained(
             {"sort_by_key", "stable_sort_by_key", "swap_ranges"}, Short);
}

bool AlgorithmCall::needsNoScratch() const {
  return fills() || llvm::is_contained({"for_each", "for_each_n", "transform",
                                        "transform_if", "gather", "scatter",
                                        "replace", "replace_if", "swap_ranges"},
                                       StringRef(Name).rsplit("::").second);
}

bool AlgorithmCall::fills() const {
  return llvm::is_contained(
      {"fill", "fill_n", "sequence", "generate", "generate_n", "tabulate"},
      StringRef(Name).rsplit(':').second);
}

bool AlgorithmCall::readsInputs() const {
  const StringRef Short = StringRef(Name).rsplit(':').second;
  return llvm::is_contained(Mappings, Short) ||
         llvm::is_contained({"reduce", "transform_reduce", "count", "count_if",
                             "min_element", "max_element", "minmax_element"},
                            Short);
}

bool takesParallelPolicy(const FunctionDecl &F) {
  if (F.getNumParams() == 0)
    return false;
  const QualType First = F.getParamDecl(0)->getType().getNonReferenceType();
  return StringRef(plainName(First)).contains("execution::parallel_");
}

SmallVector<const CXXMethodDecl *> callOperators(QualType T) {
  SmallVector<const CXXMethodDecl *> Operators;
  const CXXRecordDecl *Class = T.getNonReferenceType()->getAsCXXRecordDecl();
  if (!Class || !Class->hasDefinition())
    return Operators;
  for (const NamedDecl *Found : Class->getDefinition()->lookup(
           Class->getASTContext().DeclarationNames.getCXXOperatorName(OO_Call)))
    if (const auto *Method = dyn_cast_or_null<CXXMethodDecl>(
            Found->getUnderlyingDecl()->getAsFunction()))
      Operators.push_back(Method);
  if (Operators.empty())
    for (const CXXBaseSpecifier &Base : Class->bases())
      Operators.append(callOperators(Base.getType()));
  return Operators;
}

} // namespace thrust_tidy
