// The values and the memory of a run of the facts.

#ifndef THRUST_TIDY_LIB_ANALYSIS_RUN_DATUM_H
#define THRUST_TIDY_LIB_ANALYSIS_RUN_DATUM_H

#include "lib/analysis/ir/Facts.h"
#include "lib/analysis/ir/Terms.h"
#include <cstdint>
#include <optional>

namespace thrust_tidy::run {

using namespace ir;

/// A variable or an allocation.
struct Region {
  enum Kind : std::uint8_t {
    /// Only one thread has it.
    Private,
    Shared,
    DynamicShared,
    Global
  };
  Kind Is = Private;
  std::optional<int64_t> Bytes;
  /// Where it is declared or allocated.
  NodeId Node = NoNode;
  /// The start of an allocation, in normal form.
  TermId Start = NoTerm;
  /// Whether the run has stored to it, or has lost sight of it.
  bool IsChanged = false;
  /// Whether the variable is an array, and no object that has some.
  bool IsArray = false;

  bool isShared() const { return Is == Shared || Is == DynamicShared; }
};

/// The same for the same numbers, in every run, and never zero.
constexpr int64_t mix(uint64_t First, uint64_t Second) {
  const uint64_t Spread =
      (First ^ (First >> 29U)) * 0x9E3779B97F4A7C15 + Second;
  return int64_t(((Spread ^ (Spread >> 32U)) * 0xBF58476D1CE4E5B9 >> 1U) | 1U);
}

struct Datum {
  enum Kind : std::uint8_t {
    /// \c Value stands for the way in which it was computed; 0 if that is not
    /// known.
    Unknown,
    Number,
    Address,
    /// An address at an unknown offset.
    Inside
  };
  Kind Is;
  /// Whether it is the address of a variable, not of its first part.
  bool IsWhole : 1;
  /// Whether it is an unknown count that exceeds every known number.
  bool IsLarge : 1;
  /// Stands for the way to a part of a library's object, which has no offset.
  uint16_t Part = 0;
  unsigned Region;
  int64_t Value;

  Datum() : Datum(Unknown, 0, 0) {}
  Datum(Kind Is, unsigned Region, int64_t Value)
      : Is(Is), IsWhole(false), IsLarge(false), Region(Region), Value(Value) {}

  static Datum of(std::optional<int64_t> N) {
    return N ? Datum(Number, 0, *N) : Datum();
  }
  static Datum at(unsigned Region, int64_t Offset = 0) {
    return {Address, Region, Offset};
  }
  static Datum named(int64_t Name) { return {Unknown, 0, Name}; }
  bool points() const { return Is == Address || Is == Inside; }
  bool isNameless() const { return Is == Unknown && Value == 0; }
  int64_t name() const {
    return Is == Unknown ? Value : mix(mix(Is, Region), Value);
  }
  bool operator==(const Datum &Other) const {
    return Is == Other.Is && Part == Other.Part && Region == Other.Region &&
           Value == Other.Value;
  }
};

} // namespace thrust_tidy::run

#endif // THRUST_TIDY_LIB_ANALYSIS_RUN_DATUM_H
