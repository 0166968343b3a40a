#include "lib/analysis/Label.h"

namespace thrust_tidy {

using ir::Event;

std::string nameOf(Space In) {
  switch (In) {
  case Space::Device:
    return "device memory";
  case Space::Managed:
    return "managed memory";
  case Space::Pinned:
    return "pinned host memory";
  case Space::Host:
    return "host memory";
  default:
    return "memory";
  }
}

std::string describe(Event What, const Label &At) {
  const bool IsCode = At.Is != Label::NoCode;
  switch (What) {
  case Event::Allocated:
    return "allocated by " + (At.Name.empty() ? "'new'" : At.Name) + " here";
  case Event::Obtained:
    return "obtained from " + At.Name + " here";
  case Event::Declared:
    return IsCode ? "this object is in host memory"
                  : At.Name + " is declared here, in host memory";
  case Event::Borrowed:
    return "taken from a " +
           (At.Container.empty() ? "container" : "'" + At.Container + "'") +
           " here";
  case Event::Checked:
    return "the tensor's device is checked here";
  case Event::Tagged:
    return "declared to be device memory here";
  case Event::Stored:
    return "stored in " + At.Name + " here";
  case Event::Copied:
    return "the pointer, not the memory, is copied here";
  case Event::Passed:
    return At.NamesFunction && IsCode ? "passed to " + At.Name + " here" : "";
  case Event::Returned:
    if (!IsCode && At.Name.empty())
      return "";
    if (At.Is != Label::Call)
      return (At.Name.empty() ? "the object" : At.Name) + " is destroyed here";
    return At.Name.empty() ? "in this call" : "in this call of " + At.Name;
  case Event::Advanced:
    return "returned by " + At.Name + " here";
  case Event::Released:
    return "freed by " + At.Name + " here";
  case Event::Resized:
    return "the elements move to new memory here";
  case Event::Destroyed:
    return (IsCode || At.Name.empty() ? "the temporary" : At.Name) +
           " is destroyed here";
  }
  return "";
}

} // namespace thrust_tidy
