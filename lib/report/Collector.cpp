#include "lib/report/Collector.h"
#include "llvm/ADT/DenseMap.h"

namespace thrust_tidy {
using clang::tidy::ClangTidyContext;

/// A context is made, used and destroyed on one thread.
static llvm::DenseMap<const ClangTidyContext *, Collector *> &collectors() {
  thread_local llvm::DenseMap<const ClangTidyContext *, Collector *> Map;
  return Map;
}

Collector::Collector(const ClangTidyContext &Context) : Context(Context) {
  collectors()[&Context] = this;
}

Collector::~Collector() { collectors().erase(&Context); }

Collector *Collector::of(const ClangTidyContext &Context) {
  return collectors().lookup(&Context);
}

} // namespace thrust_tidy
