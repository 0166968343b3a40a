#include "lib/driver/library/Fit.h"
#include "lib/driver/library/Uses.h"
#include "lib/driver/library/Visibility.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace thrust_tidy {

/// A shadowed file matters only to a source that comes to include it.
static void noteShadow(const Manifest &Contents, StringRef Folder,
                       StringRef Name, Verdict &Out) {
  const std::string Reason =
      ("'" + Folder + "' has its own <" + Name + ">").str();
  const std::string Tail = ("/" + Name).str();
  bool IsHeld = false;
  for (const HeaderFile &File : Contents.Files)
    if (StringRef(File.Path).ends_with(Tail)) {
      Out.Forbidden[File.Path] = Reason;
      IsHeld = true;
      if (File.IsImplicit)
        Out.object(Reason);
    }
  if (!IsHeld)
    Out.object(Reason);
}

/// Looks for a macro or a shadowing header of \p Cmd that \p Libraries was
/// built without.
static void compareCommands(const Header &Libraries, const Command &Cmd,
                            SourceView &View, Verdict &Out) {
  for (const std::string &Flag : Cmd.Macros)
    if (!is_contained(Libraries.Cmd.Macros, Flag) &&
        Libraries.Contents.mentions(macroName(Flag)))
      Out.object("the libraries may see " + Flag);
  for (const std::string &Folder :
       concat<const std::string>(Cmd.QuoteFolders, Cmd.IncludeFolders)) {
    if (is_contained(Libraries.Cmd.IncludeFolders, Folder) ||
        is_contained(Libraries.Cmd.QuoteFolders, Folder))
      continue;
    StringRef Absent;
    for (const StringRef Name : Libraries.Contents.Searched) {
      const StringRef First = Name.split('/').first;
      if (First == Absent || !View.exists(Folder + "/" + First))
        Absent = First;
      else if (const auto Found = View.status(Folder + "/" + Name);
               Found && !Found->isDirectory())
        noteShadow(Libraries.Contents, Folder, Name, Out);
    }
  }
}

static Pass watchedParse(const Unit &Subject, Side Parsed,
                         const Overlay &Changes, const Header &Libraries,
                         Verdict &Fit) {
  const auto View = makeIntrusiveRefCnt<SourceView>(Changes);
  const std::string Path = joinPath(VirtualFolder, "libraries.pch");
  View->addVirtual(
      Path, MemoryBuffer::getMemBuffer(Libraries.AST.Bytes, Path,
                                       /*RequiresNullTerminator=*/false));
  View->addVirtual(Libraries.Cmd.File,
                   headerSource(Libraries.Contents.Includes));
  View->addSupportFiles(Libraries.Cmd);
  Pass Out;
  Fit.OnConflict = [&] { Out.Abandoned = true; };
  compareCommands(Libraries, Subject.Cmd, *View, Fit);
  // The libraries may have changed the macros that they were given.
  Unit Rest = Subject;
  erase_if(Rest.Cmd.Macros, [&](const std::string &Flag) {
    return is_contained(Libraries.Cmd.Macros, Flag);
  });
  for (const std::string &Macro : make_first_range(Fit.StrayMacros))
    Rest.Cmd.Macros.push_back("-U" + Macro);
  checkSide(Rest, Parsed, *View, Out, Path, [&](clang::Preprocessor &PP) {
    auto Files = std::make_unique<Visibility>(Libraries, PP, Fit);
    std::unique_ptr<clang::ASTConsumer> Finder = findUses(*Files, Fit);
    PP.addPPCallbacks(std::move(Files));
    return Finder;
  });
  Out.Read.SharedKeys = {Libraries.Contents.InputsKey};
  return Out;
}

Pass checkWithHeader(const Unit &Subject, Side Parsed, const Overlay &Changes,
                     const Header &Libraries, Verdict &Fit) {
  Pass Out = watchedParse(Subject, Parsed, Changes, Libraries, Fit);
  if (Fit.StrayMacros.empty())
    return Out;
  // Undefining them is cheaper than another header.
  Verdict Second;
  Second.StrayMacros = Fit.StrayMacros;
  for (const auto &[Macro, File] : Fit.StrayMacros)
    Second.Forbidden[File] =
        "the macro '" + Macro + "' is included after its use";
  Fit = std::move(Second);
  return watchedParse(Subject, Parsed, Changes, Libraries, Fit);
}

} // namespace thrust_tidy
