// Chooses the precompiled headers for each parse: one of the standard's and the
// toolkit's headers that many files share, else one of the file's own first
// library includes in their order, else none. A preamble may follow the first
// or the last.

#ifndef THRUST_TIDY_LIB_DRIVER_LIBRARY_LIBRARIES_H
#define THRUST_TIDY_LIB_DRIVER_LIBRARY_LIBRARIES_H

#include "lib/driver/library/Fit.h"
#include "lib/driver/library/Preambles.h"

namespace thrust_tidy {

enum class Purpose : std::uint8_t {
  Check,
  /// The same, with nothing precompiled that the source does not include.
  Confirm,
  /// A parse of all code, for its errors.
  Compile
};

struct Request {
  const Unit *Subject;
  Side Parsed;
};

class Libraries {
public:
  Libraries(const Settings &Asked, const CacheStore &Entries,
            SharedInputs &Inputs)
      : Asked(Asked), Entries(Entries), Inputs(Inputs),
        Leads(Asked, Entries, Inputs) {}

  /// Loads or builds the headers for \p Requests, for workers to inherit. It
  /// gives each its preamble, or null.
  std::vector<const Preamble *> prepare(llvm::ArrayRef<Request> Requests,
                                        Purpose For, IncludeScanner &Scanner,
                                        const Overlay &Changes);

  /// Lets \p Run parse one side, by the fastest way that keeps its meaning.
  Pass parse(Request Job, Purpose For, const Preamble *Own,
             const Overlay &Changes, Parser Run);

private:
  void prepareShared(llvm::ArrayRef<Request> Requests, Bodies Kept,
                     IncludeScanner &Scanner);
  const Header *sharedHeader(Request Job, Purpose For) const;
  std::optional<Header> load(const std::string &Key, const Command &Cmd);
  std::optional<Header> narrow(const Command &Cmd, Side Parsed,
                               const std::vector<std::string> &Includes);
  void tell(const Unit &Subject, const llvm::Twine &What) const;

  const Settings &Asked;
  const CacheStore &Entries;
  SharedInputs &Inputs;
  std::map<std::string, std::optional<Header>> Shared;
  Preambles Leads;
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_LIBRARY_LIBRARIES_H
