#include "lib/driver/repair/Edits.h"
#include "llvm/ADT/STLExtras.h"
#include <cassert>
#include <set>
#include <tuple>

using namespace llvm;

namespace thrust_tidy {

std::vector<Edit> missingEdits(ArrayRef<Edit> Edits, ArrayRef<Edit> More) {
  std::multiset<std::tuple<unsigned, unsigned, StringRef, StringRef>> Present;
  for (const Edit &E : Edits)
    Present.emplace(E.At.Offset, E.Length, E.At.File, E.Text);
  std::vector<Edit> Missing;
  for (const Edit &E : More)
    if (const auto Twin =
            Present.find({E.At.Offset, E.Length, E.At.File, E.Text});
        Twin != Present.end())
      Present.erase(Twin);
    else
      Missing.push_back(E);
  return Missing;
}

static bool overlap(const Edit &A, const Edit &B) {
  return A.At.Offset < B.At.Offset + B.Length &&
         B.At.Offset < A.At.Offset + A.Length && A.At.File == B.At.File;
}

bool mergeEdits(std::vector<Edit> &Edits, ArrayRef<Edit> More) {
  const size_t Before = Edits.size();
  for (Edit &Next : missingEdits(Edits, More)) {
    if (any_of(Edits, [&](const Edit &E) { return overlap(E, Next); })) {
      Edits.resize(Before);
      return false;
    }
    Edits.push_back(std::move(Next));
  }
  return true;
}

void applyEdits(ArrayRef<Edit> Edits, Overlay &Files) {
  std::vector<Edit> Sorted = Edits;
  stable_sort(Sorted, [](const Edit &A, const Edit &B) {
    return std::tie(A.At.Offset, A.Length) < std::tie(B.At.Offset, B.Length);
  });
  for (const Edit &E : reverse(Sorted)) {
    std::string &Text = Files[E.At.File];
    assert(E.At.Offset + E.Length <= Text.size() && "made for another text");
    Text.replace(E.At.Offset, E.Length, E.Text);
  }
}

} // namespace thrust_tidy
