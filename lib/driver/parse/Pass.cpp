#include "lib/driver/parse/Pass.h"
#include "llvm/ADT/STLExtras.h"
#include <set>

using namespace llvm;

namespace thrust_tidy {

std::vector<CompileError> unexplained(const Pass &Parsed) {
  const auto IsCovered = [&](const FileOffset &Place) {
    return any_of(Parsed.Explanations, [&](const Explained &Range) {
      return Range.Begin.Offset <= Place.Offset && Place.Offset <= Range.End &&
             Range.Begin.File == Place.File;
    });
  };
  std::vector<CompileError> Rest;
  for (const CompileError &Error : Parsed.Errors)
    // Clang stops instantiating templates at a fatal error.
    if (Error.Fatal || (Error.Kind != Strictness::Harmless &&
                        none_of(Error.Places, IsCovered)))
      Rest.push_back(Error);
  return Rest;
}

bool needsPlainShared(const Pass &Parsed) {
  return any_of(unexplained(Parsed), [](const CompileError &Error) {
    return Error.Kind == Strictness::SharedConstructor;
  });
}

void addErrors(UnitResult &Result, ArrayRef<CompileError> Errors) {
  for (const CompileError &Error : Errors) {
    if (Result.Problems.empty())
      Result.ProblemNotes = Error.Macros;
    Result.Problems.push_back(Error.Said);
    Result.Aborted |= Error.Fatal;
  }
}

/// Where both sides warn, the host's AST is the more complete.
static void addDeviceSide(Pass &Host, Pass Device) {
  std::set<std::tuple<std::string, std::string, unsigned>> Places;
  for (const Finding &Found : Host.Result.Findings)
    Places.emplace(Found.Check, Found.Head.At.File, Found.Head.At.Offset);
  for (Finding &Found : Device.Result.Findings)
    if (!Places.count({Found.Check, Found.Head.At.File, Found.Head.At.Offset}))
      Host.Result.Findings.push_back(std::move(Found));
  append_range(Host.Result.Problems, Device.Result.Problems);
  append_range(Host.Result.Sources, Device.Result.Sources);
  append_range(Host.Errors, Device.Errors);
  append_range(Host.Explanations, Device.Explanations);
}

UnitResult Passes::result() && {
  assert(areEnough() && "a side has yet to be parsed");
  const bool IsHostAlone = Host && Host->Suffices;
  Pass &Whole = !IsHostAlone && Device->Suffices ? *Device : *Host;
  if (!Whole.Suffices)
    addDeviceSide(Whole, std::move(*Device));
  addErrors(Whole.Result, unexplained(Whole));
  return std::move(Whole.Result);
}

} // namespace thrust_tidy
