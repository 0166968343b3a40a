// Paths and files, as the driver needs them.

#ifndef THRUST_TIDY_LIB_DRIVER_FILES_H
#define THRUST_TIDY_LIB_DRIVER_FILES_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/Error.h"
#include <map>
#include <set>
#include <string>
#include <vector>

namespace thrust_tidy {

/// Files that stand in for those on disk: real path to contents.
using Overlay = std::map<std::string, std::string>;

const Overlay &noChanges();

/// The real path of \p Path if \p Changes give it contents or make it a folder.
/// Else empty.
std::string changedPath(llvm::StringRef Path, const Overlay &Changes);

/// \p Path, taken from \p Folder if it is relative.
std::string joinPath(llvm::StringRef Folder, const llvm::Twine &Path);

/// The absolute path without links, also of a file that does not exist yet.
std::string realPath(const llvm::Twine &Path);

/// The same, but a file that is itself a link keeps its name and its place. A
/// compiler looks for the file's headers there.
std::string entryPath(const llvm::Twine &Path);

/// \p Path if it is a folder; else the folder that holds it.
std::string folderOf(llvm::StringRef Path);

/// Whether \p Path is \p Folder or lies in it.
bool isUnder(llvm::StringRef Path, llvm::StringRef Folder);

/// The deepest folder that is or holds both absolute paths.
llvm::StringRef commonFolder(llvm::StringRef First, llvm::StringRef Second);

/// The paths of the entries of \p Folder, sorted.
std::vector<std::string> listFolder(const llvm::Twine &Folder);

llvm::Expected<std::string> readFile(const llvm::Twine &Path);

/// The same for a file of settings, without a byte order mark.
llvm::Expected<std::string> readText(const llvm::Twine &Path);

/// The real paths of all that \c readText has been asked for: configurations,
/// databases, options files and baselines.
std::set<std::string> settingsFilesRead();

/// Whether \p Path holds too much to be code that somebody wrote.
bool isHuge(const llvm::Twine &Path);

/// The contents, or nothing if the file cannot be read or is huge.
std::string readFileOrEmpty(const llvm::Twine &Path);

/// The same, with \p Changes made.
std::string currentText(const std::string &File, const Overlay &Changes);

/// Writes a new file whose name is \p Model with each '%' made a random digit,
/// and makes its folder if need be. Returns the name.
llvm::ErrorOr<std::string> writeUnique(const llvm::Twine &Model,
                                       const llvm::Twine &Contents,
                                       bool Durably);

/// Replaces the file in one step, and makes its folder if need be.
llvm::Error writeFile(llvm::StringRef Path, const llvm::Twine &Contents);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_FILES_H
