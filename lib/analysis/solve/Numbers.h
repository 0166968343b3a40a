// The domain of the terms that numbers and pointers have. A pointer's term says
// which buffer it is in, how far, and how large that is.

#ifndef THRUST_TIDY_LIB_ANALYSIS_SOLVE_NUMBERS_H
#define THRUST_TIDY_LIB_ANALYSIS_SOLVE_NUMBERS_H

#include "lib/analysis/solve/Domain.h"

namespace thrust_tidy::solve {

class Numbers : public SlotDomain<Numbers, TermMap> {
public:
  struct Summary {
    TermId Result = NoTerm;
    /// An object comes before its fields.
    std::vector<std::pair<LocId, TermId>> Writes;
  };

  explicit Numbers(Workspace &Here)
      : SlotDomain(Here, TermMap(Here.Whole.Heap, Here.Whole.Terms)) {}

  using SlotDomain::apply;
  void apply(const Argument &F);
  void apply(const Local &F);
  void apply(const Global &F);
  void apply(const Shared &F);
  void apply(const FunctionAddress &F) { term(F.Result) = opaque(F.Node); }
  void apply(const Wrap &F) { term(F.Result) = term(F.Value); }
  void apply(const Constant &F);
  void apply(const SizeOf &F);
  void apply(const Coordinate &F);
  void apply(const Opaque &F) {
    term(F.Result) = opaque(F.Node, 0, term(F.Of));
  }
  void apply(const Compute &F);
  void apply(const Select &F);
  void apply(const Member &F);
  void apply(const Advance &F);
  void apply(const Decay &F);
  void apply(const Retype &F);
  void apply(const Mention &F);
  void apply(const Mark &F) { term(F.Result) = term(F.Pointer); }
  void apply(const Alike &F) { term(F.Result) = opaque(F.Node); }
  void apply(const Load &F);
  void apply(const Store &F);
  void apply(const Copy &F);
  void apply(const Overwrite &F) { store(pointer(F.Pointer), NoTerm, F.Node); }
  void apply(const Allocate &F);
  void apply(const Interfere &F);
  void apply(const Call &F) { term(F.Result) = opaque(F.Node); }
  void apply(const Exposed &F);
  TermId joined(LocId L, const TermMap &Other);
  bool closeLoop(Loop &Carried, const TermMap &Head);
  void enterLoop(const Loop &Carried, NodeId At);
  Summary summarise();
  void call(const Summary &Callee, Binding &Bound);

private:
  /// A symbol of the present fact. \p Part tells several apart.
  TermId opaque(NodeId At, unsigned Part = 0, TermId DependsOn = NoTerm);
  /// The term of \p R; else a symbol.
  TermId known(Reg R, NodeId At);
  void define(Reg Result, const Term &T);
  TermId load(const Value &Address, TermId Pointer, NodeId At);
  /// \p From is where a copied value has been so far.
  void store(const Value &Address, TermId New, NodeId At,
             std::optional<LocId> From = std::nullopt);
};

} // namespace thrust_tidy::solve

#endif // THRUST_TIDY_LIB_ANALYSIS_SOLVE_NUMBERS_H
