// The rule for sizes in bytes that contradict the types of their pointers.

#include "lib/analysis/ir/Structure.h"
#include "lib/analysis/rules/ElementCounts.h"

namespace thrust_tidy::rules {

namespace {

/// A pointer of a call, and one type that it points to on its way there.
struct TypedPointer {
  TermId Pointer;
  NodeId Node;
  const Type *Element;
};

class ByteCountRule {
public:
  explicit ByteCountRule(Inspector &Program)
      : Program(Program), Terms(Program.Terms), Counts(Program) {}

  std::optional<WrongByteCount> examine(const SizedCall &F, Context At);
  /// Whether a CUDA call is given the memory that \p F allocates.
  bool feedsCuda(const SizedCall &F);

  /// The buffers that have just the size of a copy which counts elements, with
  /// the key of their type.
  llvm::DenseMap<unsigned, uint64_t> Miscounted;

private:
  const Type &type(unsigned Id) { return Program.Whole.Code.type(TypeId(Id)); }
  /// Null unless \p Factor comes from a sizeof.
  const Type *measured(TermId Factor) {
    const Term &Source = Terms[Terms.source(Factor)];
    return Source.Is == Term::SizeOf ? &type(Source.Id) : nullptr;
  }
  llvm::SmallVector<TypedPointer> pointersOf(const SizedCall &F, Context At);
  TermId madeBy(const SizedCall &F, Context At);
  llvm::SmallVector<TypedPointer> laterTypeOf(const SizedCall &F, Context At);
  std::optional<ElementCounts::Evidence> countsElements(TermId Count,
                                                        const TypedPointer &Of);
  bool isSizeOfArray(TermId Bytes, const TypedPointer &Of);
  bool contradicts(const Type &Measured, const TypedPointer &Of,
                   llvm::ArrayRef<TermId> Rest);
  bool blameSizeOf(const Type &Measured, llvm::ArrayRef<TermId> Rest,
                   llvm::ArrayRef<TypedPointer> Pointers,
                   WrongByteCount &Found);

  Inspector &Program;
  TermTable &Terms;
  ElementCounts Counts;
  /// The allocations that CUDA calls work on.
  std::optional<llvm::DenseSet<unsigned>> Handed;
  /// For the start of each buffer, the type with which code indexes it. It has
  /// no element if there are several.
  std::optional<llvm::DenseMap<unsigned, TypedPointer>> Indexed;
};

} // namespace

llvm::SmallVector<TypedPointer> ByteCountRule::pointersOf(const SizedCall &F,
                                                          Context At) {
  llvm::SmallVector<TypedPointer> All;
  for (const SizedOperand &Operand : F.Operands) {
    const size_t Before = All.size();
    for (const TermId Id :
         waypointsOf(Program.term(At, Operand.Pointer), Terms)) {
      const Term &T = Terms[Id];
      const TypeId Pointee = T.Is != Term::Typed  ? NoType
                             : Operand.IsIndirect ? type(T.Id).Pointee
                                                  : TypeId(T.Id);
      if (!Pointee)
        continue;
      const Type &Element = type(type(Pointee).Unit);
      // A buffer of bytes may hold anything.
      if (Element.Bytes == 1) {
        All.truncate(Before);
        break;
      }
      All.push_back(
          {Operand.IsIndirect || Terms[Terms.source(Id)].Node == F.Node ? NoTerm
                                                                        : Id,
           T.Node, &Element});
    }
  }
  return All;
}

/// The buffer that \p F makes, if it is an allocation.
TermId ByteCountRule::madeBy(const SizedCall &F, Context At) {
  TermId Made = NoTerm;
  forEach<Allocate>(*At.Inside->Code,
                    [&](unsigned /*Block*/, const Allocate &Each) {
                      if (Each.Node == F.Node)
                        Made = Program.term(At, Each.Result);
                    });
  return Made;
}

/// For an allocation into a `void *`: the one type that its users give it.
llvm::SmallVector<TypedPointer> ByteCountRule::laterTypeOf(const SizedCall &F,
                                                           Context At) {
  const TermId Made = madeBy(F, At);
  if (!Made)
    return {};
  if (!Indexed) {
    Indexed.emplace();
    Program.forEach<Advance>(
        [&](const Advance &Step, const Solution &Inside, unsigned /*Block*/) {
          if (Step.Stride == 0 || !Step.Element)
            return;
          Program.search(Inside, [&](Context Each) {
            const TermId Buffer =
                wholeBufferOf(Program.term(Each, Step.Pointer), Terms);
            if (!Buffer)
              return false;
            TypedPointer &Known =
                Indexed
                    ->try_emplace(
                        Terms.normal(Buffer),
                        TypedPointer{NoTerm, Step.Node, &type(Step.Element)})
                    .first->second;
            if (Known.Element && Known.Element->Key != type(Step.Element).Key)
              Known.Element = nullptr;
            return true;
          });
        });
  }
  const auto Found = Indexed->find(Terms.normal(Made));
  if (Found == Indexed->end() || !Found->second.Element ||
      Found->second.Element->Bytes <= 1)
    return {};
  return {Found->second};
}

std::optional<ElementCounts::Evidence>
ByteCountRule::countsElements(TermId Count, const TypedPointer &Of) {
  if (const auto Seen = Counts.evidence(Count, *Of.Element))
    return Seen;
  for (const TermId Buffer : buffersOf(Of.Pointer, Terms))
    if (Terms.isEqual(Buffer, Of.Pointer) &&
        llvm::any_of(
            factorsOf(Terms[Buffer].second(), Terms),
            [&](TermId Factor) { return measured(Factor) == Of.Element; }) &&
        Terms.isEqual(Terms[Buffer].second(),
                      Terms.times(Count, Of.Element->Bytes)))
      return ElementCounts::Evidence();
  return std::nullopt;
}

/// Whether \p Bytes is the size of the array of elements that \p Of points to.
bool ByteCountRule::isSizeOfArray(TermId Bytes, const TypedPointer &Of) {
  return llvm::any_of(buffersOf(Of.Pointer, Terms), [&](TermId Buffer) {
    const TermId Size = Terms[Buffer].second();
    return Terms.isEqual(Size, Bytes) &&
           llvm::any_of(factorsOf(Size, Terms),
                        [&](TermId Factor) { return measured(Factor); });
  });
}

/// Whether a \p Whole is made of, or derived from, a \p Part.
static bool contains(const Type &Whole, const Type &Part) {
  return Whole.HasUnion || llvm::is_contained(Whole.Parts, Part.Likeness);
}

/// Whether `Rest * sizeof(Measured)` cannot be meant for these elements.
bool ByteCountRule::contradicts(const Type &Measured, const TypedPointer &Of,
                                llvm::ArrayRef<TermId> Rest) {
  const Type &Unit = type(Measured.Unit);
  if (Unit.Bytes == Of.Element->Bytes || contains(Unit, *Of.Element))
    return false;
  if (Rest.size() == 1 && &Unit == &Measured && countsElements(Rest[0], Of))
    return true;
  // Another factor may convert between the two sizes.
  return !contains(*Of.Element, Unit) &&
         llvm::none_of(Rest, [&](TermId Factor) {
           const Term &Source = Terms[Terms.source(Factor)];
           return Source.is(Operator::Divide) ||
                  Source.is(Operator::ShiftRight) ||
                  Terms.value(Factor) == Of.Element->Bytes / Unit.Bytes;
         });
}

static bool blame(const TypedPointer &Of, WrongByteCount &Found) {
  Found.Pointer = Of.Node;
  Found.Element = Of.Element->Name;
  Found.ElementKey = Of.Element->Key;
  return true;
}

bool ByteCountRule::blameSizeOf(const Type &Measured,
                                llvm::ArrayRef<TermId> Rest,
                                llvm::ArrayRef<TypedPointer> Pointers,
                                WrongByteCount &Found) {
  Found.Is = WrongByteCount::SizeOfContainer;
  for (const TypedPointer &Of : Pointers)
    if (Of.Element->Key == type(Measured.Element).Key)
      return blame(Of, Found);
  // With a size that is right for `p`, the `&` of `&p` is the mistake.
  if (Pointers.empty() ||
      (Pointers.size() == 1 && Pointers[0].Pointer &&
       type(Pointers[0].Element->Pointee).Key == Measured.Key &&
       buffersOf(Pointers[0].Pointer, Terms).empty() &&
       Terms[Terms[Pointers[0].Pointer].first()].Is != Term::Loaded))
    return false;
  Found.Is = Measured.IsPointer ? WrongByteCount::SizeOfPointer
                                : WrongByteCount::SizeOfOther;
  const auto HasSeveral = [&](const TypedPointer &Of) {
    const llvm::SmallVector<TermId> Buffers = buffersOf(Of.Pointer, Terms);
    return !Buffers.empty() &&
           Terms.value(Terms[Buffers[0]].second()) != Of.Element->Bytes;
  };
  return llvm::all_of(Pointers,
                      [&](const TypedPointer &Of) {
                        // A pointer is as large as one double, but an array of
                        // them is not.
                        return contradicts(Measured, Of, Rest) ||
                               (Rest.empty() &&
                                type(Measured.Pointee).Key == Of.Element->Key &&
                                llvm::any_of(Pointers, HasSeveral));
                      }) &&
         blame(Pointers.front(), Found);
}

std::optional<WrongByteCount> ByteCountRule::examine(const SizedCall &F,
                                                     Context At) {
  const TermId Argument = Program.term(At, F.Bytes);
  const TermId Bytes = Terms[Argument].first();
  const llvm::SmallVector<TermId> Factors = factorsOf(Bytes, Terms);
  llvm::SmallVector<TermId> Sizes, Rest;
  for (const TermId Factor : Factors)
    if (const Type *Measured = measured(Factor); !Measured)
      Rest.push_back(Factor);
    else if (Measured->Bytes > 1)
      Sizes.push_back(Factor);
  WrongByteCount Found{WrongByteCount::Elements, F.Node, Terms[Argument].Node,
                       callsOf(At)};
  Found.HasCount = !Rest.empty();
  for (const SizedOperand &Operand : F.Operands)
    if (const TermId Buffer =
            wholeBufferOf(Program.term(At, Operand.Pointer), Terms))
      Found.Buffers.push_back(Terms[Buffer].Node);
  const auto Written = [&](TermId Size) {
    return Terms[Terms.source(Size)].Node;
  };
  if (Sizes.size() > 1) {
    // `8 * sizeof(T)` counts bits, and there may be an element for each.
    if (llvm::any_of(Rest, [&](TermId Factor) {
          return Terms[Terms.source(Factor)].Is == Term::Constant &&
                 Terms.value(Factor) == 8;
        }))
      return std::nullopt;
    const Type &First = *measured(Sizes.front());
    const bool FirstIsHere =
        Terms[Sizes.front()].Is == Term::SizeOf &&
        &type(First.Unit) == &First &&
        llvm::is_contained({Terms[Bytes].first(), Terms[Bytes].second()},
                           Sizes.front());
    Found.Is = WrongByteCount::SizeOfTwice;
    Found.Wrong = Written(FirstIsHere ? Sizes.front() : Sizes.back());
    Found.Evidence = Written(FirstIsHere ? Sizes.back() : Sizes.front());
    return Found.Wrong ? std::optional(Found) : std::nullopt;
  }
  const llvm::SmallVector<TypedPointer> Pointers = pointersOf(F, At);
  if (Sizes.size() == 1) {
    Found.Wrong = Written(Sizes[0]);
    return Found.Wrong &&
                   blameSizeOf(*measured(Sizes[0]), Rest, Pointers, Found)
               ? std::optional(Found)
               : std::nullopt;
  }
  // A part of a size in bytes may happen to equal a count.
  const Term Whole = Terms[Terms.source(Bytes)];
  if (Factors.size() != Rest.size() ||
      (Whole.is(Operator::Divide) && !measured(Whole.second()) &&
       llvm::any_of(factorsOf(Whole.first(), Terms),
                    [&](TermId Each) { return measured(Each); })))
    return std::nullopt;
  for (const TypedPointer &Of :
       Pointers.empty() ? laterTypeOf(F, At) : Pointers) {
    auto Seen = countsElements(Bytes, Of);
    if (!Seen && !Miscounted.empty() &&
        Miscounted.lookup(Terms.normal(madeBy(F, At))) == Of.Element->Key)
      Seen.emplace();
    if (Seen && !Counts.isReadAsBytes(Of.Pointer)) {
      Found.Wrong = entryOf(Argument, At, Terms);
      Found.Evidence = Seen->At;
      Found.IsLimit = Seen->IsLimit;
      Found.Entry = Seen->Entry;
      if (Seen->IsLimit && Seen->Entry &&
          llvm::any_of(Pointers, [&](const TypedPointer &Each) {
            return isSizeOfArray(Bytes, Each);
          }))
        Found.Is = WrongByteCount::BytesAsLimit;
      blame(Of, Found);
      for (const SizedOperand &Operand : F.Operands)
        if (const TermId Buffer =
                wholeBufferOf(Program.term(At, Operand.Pointer), Terms);
            !Found.IsLimit && Terms.isEqual(Terms[Buffer].second(), Bytes))
          Miscounted[Terms.normal(Buffer)] = Of.Element->Key;
      return Found;
    }
  }
  return std::nullopt;
}

bool ByteCountRule::feedsCuda(const SizedCall &F) {
  if (!Handed) {
    Handed.emplace();
    Program.forEach<SizedCall>([&](const SizedCall &Other,
                                   const Solution &Inside, unsigned /*Block*/) {
      for (const SizedOperand &Operand : Other.Operands)
        for (const TermId Buffer : buffersOf(
                 Other.InvolvesCuda ? Program.term({&Inside}, Operand.Pointer)
                                    : NoTerm,
                 Terms))
          Handed->insert(Terms[Buffer].Node);
    });
  }
  return Handed->contains(F.Node);
}

void findByteCounts(Inspector &Program, std::vector<Report> &Found) {
  ByteCountRule Rule(Program);
  llvm::DenseSet<const SizedCall *> Reported;
  const auto Examine = [&](const SizedCall &F, const Solution &Inside,
                           unsigned Block) {
    if (Reported.contains(&F) || (!F.InvolvesCuda && !Rule.feedsCuda(F)))
      return;
    Program.search(Inside, [&](Context At) {
      std::optional<Report> One;
      if (F.SymbolBytes != 0 &&
          Program.Terms.value(Program.term(At, F.Bytes)) > F.SymbolBytes)
        One = SymbolOverrun{F.Node, callsOf(At)};
      else
        One = Rule.examine(F, At);
      if (One && !Program.isRuledOut(At, Block)) {
        Found.push_back(*One);
        Reported.insert(&F);
      }
      return One.has_value();
    });
  };
  Program.forEach<SizedCall>(Examine);
  // A copy may have shown that its buffer's size counts elements too.
  if (!Rule.Miscounted.empty())
    Program.forEach<SizedCall>(Examine);
  // A number that is right as a size in one call is right in the others.
  llvm::DenseSet<unsigned> Limits;
  for (const Report &Each : Found)
    if (const auto *One = std::get_if<WrongByteCount>(&Each);
        One && One->Is == WrongByteCount::BytesAsLimit)
      Limits.insert(One->Entry);
  llvm::erase_if(Found, [&](const Report &Each) {
    const auto *One = std::get_if<WrongByteCount>(&Each);
    return One && One->Is == WrongByteCount::Elements &&
           Limits.contains(One->Entry);
  });
}

} // namespace thrust_tidy::rules
