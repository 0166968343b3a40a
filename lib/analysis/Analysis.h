// The analysis of one translation unit, which all checks share.

#ifndef THRUST_TIDY_LIB_ANALYSIS_ANALYSIS_H
#define THRUST_TIDY_LIB_ANALYSIS_ANALYSIS_H

#include "lib/analysis/FlowFinding.h"
#include "lib/analysis/Values.h"
#include "lib/analysis/link/Module.h"

namespace thrust_tidy {

class Analysis {
public:
  /// With \p PageableAccess the GPU may read all host memory.
  Analysis(clang::ASTContext &AST, const UserCode &Code, CallTable Described,
           bool PageableAccess);

  /// What the analysis of the whole program needs of this unit. Unless \p
  /// Always, it is empty if the unit is a whole program.
  link::Module exported(bool Always);
  /// Takes what the whole program shows. It must stem from exported(), and
  /// outlive this object; false if it does not fit.
  bool import(const link::Import &Joined);
  std::vector<link::Visibility> census();
  /// Whether a parse of the other side would add nothing. Code that only other
  /// units run counts once exported() has been called.
  bool coversBothSides() const;

  /// In the order of each file; dangling pointers in the order of execution.
  /// Each instantiation of a template has its own.
  std::vector<const FlowFinding *> findings(FlowFinding::Kind Wanted) const;
  /// What the other rules find.
  template <typename Kind> std::vector<Kind> reports() const {
    std::vector<Kind> Selected;
    for (const rules::Report &Each : Reports)
      if (const Kind *Wanted = std::get_if<Kind>(&Each))
        Selected.push_back(*Wanted);
    return Selected;
  }
  Place placeOf(ir::NodeId Id) const;
  /// The functions that were not fully analysed.
  std::vector<const clang::NamedDecl *> unfinished() const;

  /// \p E and what the other instantiations of its template have in its place.
  llvm::SmallVector<const clang::Expr *> instances(const clang::Expr &E) const;
  /// Every space that a pointer in an argument of \p E has, for all callers and
  /// instances. \p E is a Thrust algorithm, a copy or a release.
  solve::Spaces spacesAt(const clang::Expr &E, unsigned Position = 0,
                         unsigned Leaf = 0) const;

  llvm::ArrayRef<lower::FunctorRun> functorRuns() const {
    return Whole.FunctorRuns;
  }
  bool acceptsHostMemory() const { return PageableAccess; }
  const CallTable &calls() const { return Table; }
  Values &values() const { return Known; }

private:
  std::vector<TraceStep> stepsOf(llvm::ArrayRef<solve::Step> Trace) const;
  void adopt(std::vector<rules::Report> Found);
  std::optional<FlowFinding> classify(const rules::MemoryFault &Fault) const;
  bool isLegal(const rules::MemoryFault &Fault) const;
  bool isRetry(const FlowFinding &F) const;
  void foldConsequences();
  llvm::ArrayRef<ir::NodeId> nodesLike(const clang::Expr &E) const;

  const CallTable Table;
  const bool PageableAccess;
  lower::UnitProgram Whole;
  solve::Engine Solved;
  /// Its questions fill caches, and change no answer.
  mutable Values Known;
  const link::Import *Imported = nullptr;
  std::vector<rules::Report> Reports;
  std::vector<FlowFinding> Findings;
  /// The calls and deletes by their last token.
  llvm::DenseMap<clang::SourceLocation, llvm::SmallVector<ir::NodeId, 1>> Calls;
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_ANALYSIS_ANALYSIS_H
