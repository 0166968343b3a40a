// The flow analysis of one translation unit, which all checks share.

#ifndef THRUST_TIDY_LIB_ANALYSIS_ANALYSIS_H
#define THRUST_TIDY_LIB_ANALYSIS_ANALYSIS_H

#include "lib/analysis/Finding.h"
#include "lib/analysis/Sides.h"
#include "lib/analysis/UserCode.h"
#include "lib/analysis/link/Module.h"
#include "lib/analysis/lower/Operands.h"
#include "lib/analysis/lower/Unit.h"

namespace thrust_tidy {

class Analysis {
public:
  /// With \p PageableAccess the GPU may read all host memory.
  Analysis(clang::ASTContext &AST, const UserCode &Code, CallTable Described,
           bool PageableAccess);

  /// What the analysis of the whole program needs of this unit. Empty if the
  /// unit is a whole program.
  link::Module exported(const UserCode &Code);
  /// Adds what the whole program shows. It must stem from exported(), and
  /// outlive this object; false if it does not fit.
  bool import(const link::Import &Joined);

  /// In the order of each file; dangling pointers in the order of execution.
  /// Each instantiation of a template has its own.
  std::vector<const FlowFinding *> findings(FlowFinding::Kind Wanted) const;
  /// The functions that were not fully analysed.
  std::vector<const clang::NamedDecl *> unfinished() const;

  /// \p E and what the other instantiations of its template have in its place.
  llvm::SmallVector<const clang::Expr *> instances(const clang::Expr &E) const;
  /// Every space that a pointer in an argument of \p E has, for all callers and
  /// instances. \p E is a Thrust algorithm, a copy or a release.
  flow::Spaces spacesAt(const clang::Expr &E, unsigned Position = 0,
                        unsigned Leaf = 0) const;

  llvm::ArrayRef<flow::FunctorRun> functorRuns() const {
    return Whole.FunctorRuns;
  }
  /// The calls in host code of flat functions that take a byte count.
  llvm::ArrayRef<const clang::CallExpr *> sizedCalls() const {
    return Whole.SizedCalls;
  }
  const CallTable &calls() const { return Table; }

private:
  void solve(const UserCode &Code);
  Place placeOf(flow::NodeId Id) const;
  std::vector<TraceStep> stepsOf(llvm::ArrayRef<flow::Step> Trace) const;
  void add(llvm::ArrayRef<flow::Report> Reports);
  std::optional<FlowFinding> classify(const flow::Report &Fault) const;
  bool isLegal(const flow::Report &Fault) const;
  bool isRetry(const FlowFinding &F) const;
  void foldConsequences();
  llvm::ArrayRef<flow::NodeId> nodesLike(const clang::Expr &E) const;

  const CallTable Table;
  const bool PageableAccess;
  flow::Unit Whole;
  flow::Engine Solved;
  llvm::DenseSet<flow::FunctionId> Entries;
  const link::Import *Imported = nullptr;
  std::vector<FlowFinding> Findings;
  /// The calls and deletes by their last token.
  llvm::DenseMap<clang::SourceLocation, llvm::SmallVector<flow::NodeId, 1>>
      Calls;
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_ANALYSIS_ANALYSIS_H
