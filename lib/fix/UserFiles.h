// The text of the user's own files, which is all there is of the code that
// Clang has dropped or skipped.

#ifndef THRUST_TIDY_LIB_FIX_USERFILES_H
#define THRUST_TIDY_LIB_FIX_USERFILES_H

#include "lib/fix/Repair.h"
#include "lib/source/Lexing.h"
#include "lib/source/PrecompiledCode.h"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Basic/TokenKinds.h"
#include "llvm/ADT/StringMap.h"
#include <map>
#include <optional>
#include <vector>

namespace thrust_tidy {

class UserFiles {
public:
  UserFiles(const clang::ASTContext &AST, const PrecompiledCode &Earlier)
      : AST(AST), SM(AST.getSourceManager()), Earlier(Earlier) {}

  /// False for system headers, and for Thrust however it is found.
  bool contains(clang::FileID File) const;
  llvm::ArrayRef<clang::FileID> all();
  /// The name in the directive that brought \p File in.
  clang::SourceLocation includedAt(clang::FileID File) const;

  llvm::ArrayRef<Word> words(clang::FileID File);
  /// The words of a file from the location \p Loc in it to its end.
  llvm::ArrayRef<Word> wordsFrom(clang::SourceLocation Loc);
  /// The words of a file before the location \p Loc in it.
  llvm::ArrayRef<Word> wordsBefore(clang::SourceLocation Loc);
  /// The words that lie in the file range \p Range.
  llvm::ArrayRef<Word> wordsIn(clang::CharSourceRange Range);
  /// Every place where the identifier \p Name is written.
  llvm::ArrayRef<clang::SourceLocation> mentions(llvm::StringRef Name);

  FileOffset offsetOf(clang::SourceLocation Loc);
  llvm::StringRef lineEnd(clang::FileID File) const;
  /// The white space that begins the line of \p Loc.
  llvm::StringRef indentation(clang::SourceLocation Loc) const;

private:
  const clang::ASTContext &AST;
  const clang::SourceManager &SM;
  const PrecompiledCode &Earlier;
  std::vector<clang::FileID> Files;
  std::map<clang::FileID, std::vector<Word>> Words;
  std::map<clang::FileID, std::string> Paths;
  llvm::StringMap<std::vector<clang::SourceLocation>> Mentions;
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_FIX_USERFILES_H
