// The domain of the objects that each pointer may point to.

#ifndef THRUST_TIDY_LIB_ANALYSIS_SOLVE_POINTSTO_H
#define THRUST_TIDY_LIB_ANALYSIS_SOLVE_POINTSTO_H

#include "lib/analysis/solve/Domain.h"

namespace thrust_tidy::solve {

class PointsTo : public SlotDomain<PointsTo, PointerMap> {
public:
  struct Summary {
    struct Write {
      LocId Loc;
      Value Held;
      bool Smashed;
    };
    Value Result;
    std::vector<Write> Writes;
  };

  explicit PointsTo(Workspace &Here)
      : SlotDomain(Here, PointerMap(Here.Whole.Heap)) {}

  using SlotDomain::apply;
  void apply(const Argument &F);
  void apply(const Local &F);
  void apply(const Global &F);
  void apply(const FunctionAddress &F);
  void apply(const Constant &F);
  void apply(const Wrap &F) { pointer(F.Result) = pointer(F.Value); }
  void apply(const Select &F);
  void apply(const Member &F);
  void apply(const Advance &F);
  void apply(const Decay &F) { move(F.Result, F.Pointer); }
  void apply(const Retype &F) { pointer(F.Result) = pointer(F.Pointer); }
  void apply(const Mention &F) { pointer(F.Result) = pointer(F.Value); }
  void apply(const Mark &F);
  void apply(const Alike &F) { move(F.Result, F.Like); }
  void apply(const Load &F);
  void apply(const Store &F);
  void apply(const Copy &F);
  void apply(const Allocate &F);
  void apply(const Free &F) { account(pointer(F.Pointer)); }
  void apply(const Interfere &F);
  void apply(const Call &F);
  void apply(const Exposed &F);
  bool follow(unsigned From, unsigned Choice);
  PointerSlot joined(LocId L, const PointerMap &Other) {
    return Now.joined(L, Other);
  }
  Summary summarise();
  void call(const Summary &Callee, Binding &Bound);

  /// What unseen code reaches from \p Pointer, and whether it may write there.
  llvm::SmallVector<Exposed> reach(const Value &Pointer, bool Writable,
                                   NodeId At) const;
  llvm::SetVector<LocId> reachableByCaller() const;
  /// Notes that \p Pointer has been freed or put where it cannot be followed.
  void account(const Value &Pointer);

private:
  void handOver(const Value &Pointer);
  void move(Reg Result, Reg Pointer) {
    pointer(Result) = {pointer(Pointer).Targets, true};
  }
  void store(const Value &Address, const Value &New);
  void findLost();

  llvm::DenseSet<LocId> Accounted;
};

} // namespace thrust_tidy::solve

#endif // THRUST_TIDY_LIB_ANALYSIS_SOLVE_POINTSTO_H
