#include "lib/driver/library/Fit.h"
#include "lib/driver/library/PreambleWatch.h"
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
        Libraries.Contents.Identifiers.has(macroName(Flag)))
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

static void mount(StringRef Name, const StoredEntry &AST, Parse &Job) {
  Job.Precompiled = joinPath(VirtualFolder, Name);
  Job.View->addVirtual(Job.Precompiled, MemoryBuffer::getMemBuffer(
                                            AST.Bytes, Job.Precompiled,
                                            /*RequiresNullTerminator=*/false));
}

static void forbidFilesOf(const std::map<std::string, std::string> &StrayMacros,
                          Verdict &Fit) {
  for (const auto &[Macro, File] : StrayMacros)
    Fit.Forbidden[File] = "the macro '" + Macro + "' is included after its use";
}

/// Gives \p Job the files of \p Start, and takes from its command the macros
/// that they were given, and may have changed.
static void prepare(Prefix Start, Parse &Job, Verdict &Fit) {
  Command &Cmd = Job.Subject.Cmd;
  Job.View->addSupportFiles(Cmd);
  if (const Header *Libraries = Start.Libraries) {
    mount("libraries.pch", Libraries->AST, Job);
    Job.View->addVirtual(Libraries->Cmd.File,
                         headerSource(Libraries->Contents));
    Job.View->addSupportFiles(Libraries->Cmd);
    compareCommands(*Libraries, Cmd, *Job.View, Fit);
    erase_if(Cmd.Macros, [&](const std::string &Flag) {
      return is_contained(Libraries->Cmd.Macros, Flag);
    });
    // Its preamble was built with the rest.
    Job.View->addSupportFiles(Cmd);
  }
  if (const Preamble *Leads = Start.Leads) {
    mount("preamble.pch", Leads->AST, Job);
    Job.View->addVirtual(preamblePath(),
                         MemoryBuffer::getMemBuffer(Leads->Source));
    forbidFilesOf(Leads->Contents.Left.StrayMacros, Fit);
    Cmd.Macros.clear();
  }
  for (const std::string &Macro : make_first_range(Fit.StrayMacros))
    Cmd.Macros.push_back("-U" + Macro);
}

static void watch(Prefix Start, Parse &Job, Verdict &Fit,
                  clang::CompilerInstance &Compiler, Consumers &All) {
  Visibility *Shared = nullptr;
  if (Start.Libraries) {
    clang::Preprocessor &PP = Compiler.getPreprocessor();
    auto Files = std::make_unique<Visibility>(*Start.Libraries, PP, Fit);
    Shared = Files.get();
    PP.addPPCallbacks(std::move(Files));
    All.push_back(
        findUses(*Shared, Fit, [Start, &Compiler](const clang::Decl &Pattern) {
          return Start.Libraries->Contents.Kept == Bodies::All ||
                 (Start.Leads && isInLastHeader(Pattern, Compiler));
        }));
  }
  if (Start.Leads)
    All.push_back(watchPreamble(Compiler, Start.Leads->Contents, Shared, Fit,
                                Job.Earlier));
}

/// Adds what the preamble has read to what its source has.
static void addReadings(const PreambleContents &Held, Pass &Out) {
  Out.Errors.insert(Out.Errors.begin(), Held.Errors.begin(), Held.Errors.end());
  Out.PrecompiledErrors = Held.Errors.size();
  append_range(Out.Read.Inputs, Held.Read.Inputs);
  append_range(Out.Read.SharedKeys, Held.Read.SharedKeys);
  std::vector<SourceFile> &Sources = Out.Result.Sources;
  for (const SourceFile &Each : Held.Sources)
    if (const auto Again = find_if(
            Sources, [&](const SourceFile &S) { return S.Path == Each.Path; });
        Again != Sources.end())
      append_range(Again->Skipped, Each.Skipped);
    else
      Sources.push_back(Each);
}

static Pass watchedParse(Prefix Start, const Unit &Subject, Side Parsed,
                         const Overlay &Changes, Verdict &Fit, Parser Run) {
  Parse Job(Subject, Parsed, Changes);
  Fit.OnConflict = [&] { Job.Out.Abandoned = true; };
  prepare(Start, Job, Fit);
  Job.Watch = [&](clang::CompilerInstance &Compiler, Consumers &All) {
    watch(Start, Job, Fit, Compiler, All);
  };
  Run(Job);
  if (Start.Libraries)
    Job.Out.Read.SharedKeys.push_back(Start.Libraries->Contents.InputsKey);
  if (Start.Leads)
    addReadings(Start.Leads->Contents, Job.Out);
  return std::move(Job.Out);
}

Pass parseAfter(Prefix Start, const Unit &Subject, Side Parsed,
                const Overlay &Changes, Verdict &Fit, Parser Run) {
  Pass Out = watchedParse(Start, Subject, Parsed, Changes, Fit, Run);
  if (Fit.StrayMacros.empty())
    return Out;
  // Undefining them is cheaper than another header.
  Verdict Second;
  Second.StrayMacros = Fit.StrayMacros;
  forbidFilesOf(Fit.StrayMacros, Second);
  Fit = std::move(Second);
  return watchedParse(Start, Subject, Parsed, Changes, Fit, Run);
}

} // namespace thrust_tidy
