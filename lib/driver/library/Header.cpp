#include "lib/driver/library/Header.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace thrust_tidy {

bool Manifest::covers(const std::string &Include) const {
  return binary_search(Searched, Include) || is_contained(Refused, Include);
}

std::unique_ptr<MemoryBuffer> headerSource(const Manifest &Contents) {
  std::string Text;
  for (const std::string &Name : Contents.Includes)
    Text +=
        "#if __has_include(<" + Name + ">)\n#include <" + Name + ">\n#endif\n";
  // Instantiating one of these is half of the parse of a small Thrust file.
  if (!Contents.InOrder &&
      is_contained(Contents.Includes, "thrust/device_vector.h"))
    Text += R"(#ifdef THRUST_NS_QUALIFIER
static_assert(sizeof(THRUST_NS_QUALIFIER::device_vector<int>) != 0, "");
static_assert(sizeof(THRUST_NS_QUALIFIER::device_vector<float>) != 0, "");
#endif
)";
  return MemoryBuffer::getMemBufferCopy(Text);
}

} // namespace thrust_tidy
