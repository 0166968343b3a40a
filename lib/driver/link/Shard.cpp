#include "lib/driver/link/Shard.h"
#include "lib/driver/Runner.h"
#include "lib/report/Text.h"

using namespace llvm;

namespace thrust_tidy {

Error fillShard(const Settings &Asked) {
  if (!CacheStore(Asked.CacheFolder).isWritable())
    return createStringError("--shard needs a cache folder that it can write");
  Plan Planned(Asked);
  if (Error Failed = Planned.prepare())
    return Failed;
  std::vector<Unit> All;
  if (Error Failed = Planned.sources().moveInto(All))
    return Failed;
  if (All.empty())
    return createStringError("found no CUDA sources to analyse");
  if (Asked.CrossFile) {
    std::vector<Unit> Unasked;
    if (Error Failed = Planned.unasked().moveInto(Unasked))
      return Failed;
    append_range(All, Planned.unrelated());
    append_range(All, Unasked);
  }
  std::vector<const Unit *> Own;
  for (size_t Index = Asked.Shard - 1; Index < All.size();
       Index += Asked.Shards)
    Own.push_back(&All[Index]);
  Runner(Asked, Planned.scanner()).check(Own, {});
  printNote("cached " + Twine(Own.size()) + " of " +
            counted(All.size(), "file") +
            "; a run without --shard gives the report");
  return Error::success();
}

} // namespace thrust_tidy
