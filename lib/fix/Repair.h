// What a fix does to the sources, as plain data that outlives the AST.

#ifndef THRUST_TIDY_LIB_FIX_REPAIR_H
#define THRUST_TIDY_LIB_FIX_REPAIR_H

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace thrust_tidy {

/// A byte of a file, which is named by its real path.
struct FileOffset {
  std::string File;
  unsigned Offset = 0;
};

/// Replaces \c Length bytes with \c Text. Equal edits of several repairs, such
/// as an #include that both need, are applied once.
struct Edit {
  FileOffset At;
  unsigned Length = 0;
  std::string Text;
};

/// A file that the repaired code includes and that does not exist yet.
struct NewFile {
  std::string Path;
  std::string Contents;
};

/// Marks a repair that changes a declaration which other translation units can
/// see. The repairs of all units with one key are applied together or not at
/// all: a refusal in one unit refuses the rest.
struct SharedChange {
  std::string Key;
  /// Every mention of this identifier in the project must be accounted for.
  std::string Name;
  /// The mentions that this unit has accounted for.
  std::vector<FileOffset> Mentions;
  /// Some unit must have repaired the definition.
  bool HasDefinition = false;
};

enum class Safety : std::uint8_t {
  /// The only change in behaviour is that the bug is gone.
  Safe,
  /// Adds a transfer, or makes a choice that the author should see.
  Unsafe,
};

/// Edits that are applied all or not at all, or the reason to make none.
struct Repair {
  /// What to do, as a command: "pass the vector as a 'KernelArray'".
  std::string Advice;
  /// Why there is no edit: "the call is in a macro". Empty if there are edits.
  std::string Refusal;
  Safety Level = Safety::Safe;
  std::vector<Edit> Edits;
  std::vector<NewFile> NewFiles;
  std::optional<SharedChange> Shared;
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_FIX_REPAIR_H
