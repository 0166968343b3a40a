#include "lib/fix/EditContext.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace thrust_tidy {

const UserCode &EditContext::code() {
  if (!Code)
    Code.emplace(AST, Earlier);
  return *Code;
}

bool EditContext::isOnIncludePath(StringRef Header) const {
  if (!PP)
    return false;
  const HeaderSearch &Search = PP->getHeaderSearchInfo();
  return std::any_of(Search.angled_dir_begin(), Search.search_dir_end(),
                     [&](const DirectoryLookup &Folder) {
                       SmallString<256> Path(Folder.getName());
                       llvm::sys::path::append(Path, Header);
                       return SM.getFileManager().getVirtualFileSystem().exists(
                           Path);
                     });
}

std::string EditContext::freshName(StringRef Base, const Stmt &At) {
  const SourceLocation Loc = SM.getExpansionLoc(At.getBeginLoc());
  const FunctionDecl *Function = code().function(At);
  const SourceLocation Scope =
      Function ? Function->getLocation() : SourceLocation();
  const auto InThisFile = [&](SourceLocation Mention) {
    return SM.isWrittenInSameFile(Mention, Loc);
  };
  for (unsigned Number = 1;; ++Number) {
    std::string Name = Base.str() + (Number == 1 ? "" : std::to_string(Number));
    if (llvm::none_of(Files.mentions(Name), InThisFile) &&
        Declared.try_emplace({Scope, Name}, Loc).first->second == Loc)
      return Name;
  }
}

} // namespace thrust_tidy
