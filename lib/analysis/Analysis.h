// The flow analysis of one translation unit, which all checks share.

#ifndef THRUST_TIDY_LIB_ANALYSIS_ANALYSIS_H
#define THRUST_TIDY_LIB_ANALYSIS_ANALYSIS_H

#include "lib/analysis/Finding.h"
#include "lib/analysis/UserCode.h"
#include "lib/analysis/flow/Engine.h"
#include "lib/analysis/lower/Operands.h"
#include "lib/analysis/lower/Unit.h"

namespace thrust_tidy {

class Analysis {
public:
  /// With \p PageableAccess the GPU may read all host memory.
  Analysis(clang::ASTContext &AST, const UserCode &Code, CallTable Described,
           bool PageableAccess);

  /// In the order of the source; dangling pointers in the order of execution.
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
  std::vector<TraceStep> stepsOf(flow::TraceId Trace) const;
  std::optional<FlowFinding> classify(const flow::Fault &Fault) const;
  bool isLegal(const flow::Fault &Fault) const;
  void foldConsequences();
  llvm::ArrayRef<flow::NodeId> nodesLike(const clang::Expr &E) const;

  const CallTable Table;
  const bool PageableAccess;
  flow::Unit Whole;
  flow::Engine Solved;
  std::vector<FlowFinding> Findings;
  /// The calls and deletes by their last token.
  llvm::DenseMap<clang::SourceLocation, llvm::SmallVector<flow::NodeId, 1>>
      Calls;
};

/// Whether nvcc compiles \p F for the GPU, or for the host.
bool runsOnDevice(const clang::FunctionDecl &F);
bool runsOnHost(const clang::FunctionDecl &F);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_ANALYSIS_ANALYSIS_H
