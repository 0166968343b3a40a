#include "lib/driver/parse/Analyse.h"
#include "lib/driver/command/Support.h"
#include "clang/Frontend/FrontendActions.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace thrust_tidy {

/// Quotes the user's launches as they are written, not as Clang saw them.
static void restoreExcerpts(Pass &Out, const SourceView &View) {
  const auto Restore = [&](Message &Said) {
    const StringRef Written = View.textBeforeJoining(Said.At.File);
    if (!Written.empty() && Said.Line != 0)
      Said.Excerpt = Written.substr(Said.At.Offset - (Said.Column - 1),
                                    Said.Excerpt.size());
  };
  for (Finding &Found : Out.Result.Findings) {
    Restore(Found.Head);
    for_each(Found.Notes, Restore);
  }
  for (CompileError &Error : Out.Errors)
    Restore(Error.Said);
}

void checkSide(const Unit &Subject, Side Parsed, SourceView &View, Pass &Out,
               StringRef Precompiled, CheckAction::Observer Observe) {
  CheckAction Action(Subject, View, Out, std::move(Observe));
  Out.Errors = compile(Subject.Cmd, Parsed, View, Action,
                       [&](clang::CompilerInvocation &Invocation) {
                         Invocation.getFrontendOpts().SkipFunctionBodies = true;
                         clang::PreprocessorOptions &Options =
                             Invocation.getPreprocessorOpts();
                         Options.ImplicitPCHInclude = Precompiled;
                         // Clang would compare times, and the cache has
                         // compared contents.
                         Options.DisablePCHOrModuleValidation =
                             clang::DisableValidationForModuleKind::PCH;
                       });
  restoreExcerpts(Out, View);
  Out.Read.Inputs = View.inputs();
}

Pass checkSide(const Unit &Subject, Side Parsed, const Overlay &Changes) {
  const auto View = makeIntrusiveRefCnt<SourceView>(Changes);
  Pass Out;
  checkSide(Subject, Parsed, *View, Out, "", nullptr);
  return Out;
}

static void addErrors(UnitResult &Result, ArrayRef<CompileError> Errors) {
  for (const CompileError &Error : Errors) {
    if (Result.Problems.empty())
      Result.ProblemNotes = Error.Macros;
    Result.Problems.push_back(Error.Said);
    Result.Aborted |= Error.Fatal;
  }
}

/// Where both sides warn, the host's AST is the more complete.
static void addDeviceSide(Pass &Host, Pass Device) {
  std::set<std::tuple<std::string, std::string, unsigned>> Places;
  for (const Finding &Found : Host.Result.Findings)
    Places.emplace(Found.Check, Found.Head.At.File, Found.Head.At.Offset);
  for (Finding &Found : Device.Result.Findings)
    if (!Places.count({Found.Check, Found.Head.At.File, Found.Head.At.Offset}))
      Host.Result.Findings.push_back(std::move(Found));
  append_range(Host.Result.Problems, Device.Result.Problems);
  append_range(Host.Result.Sources, Device.Result.Sources);
  append_range(Host.Read.Inputs, Device.Read.Inputs);
  append_range(Host.Read.SharedKeys, Device.Read.SharedKeys);
  append_range(Host.Errors, Device.Errors);
  append_range(Host.Explanations, Device.Explanations);
}

bool needsPlainShared(const Pass &Parsed) {
  return any_of(unexplained(Parsed), [](const CompileError &Error) {
    return Error.Kind == Strictness::SharedConstructor;
  });
}

static Pass checkBothSides(const Unit &Subject,
                           function_ref<Pass(const Unit &, Side)> Check) {
  Pass Both = Check(Subject, Side::Host);
  if (Both.DependsOnSide && Subject.Cmd.Lang == Language::Cuda)
    addDeviceSide(Both, Check(Subject, Side::Device));
  return Both;
}

Outcome checkUnit(const Unit &Subject,
                  function_ref<Pass(const Unit &, Side)> Check) {
  Expected<std::string> Text = readFile(Subject.Cmd.File);
  if (!Text)
    return {aborted(toString(Text.takeError()))};
  if (StringRef(*Text).contains('\0'))
    return {aborted("it is a binary file, or text in UTF-16")};
  Pass Both = checkBothSides(Subject, Check);
  if (needsPlainShared(Both)) {
    Unit Plain = Subject;
    auto &Forced = Plain.Cmd.ForcedIncludes;
    Forced.insert(Forced.begin(), joinPath(VirtualFolder, PlainSharedHeader));
    Both = checkBothSides(Plain, Check);
  }
  addErrors(Both.Result, unexplained(Both));
  return {std::move(Both.Result), std::move(Both.Read)};
}

Outcome compileSide(const Command &Cmd, Side Parsed, const Overlay &Changes) {
  const auto View = makeIntrusiveRefCnt<SourceView>(Changes);
  clang::SyntaxOnlyAction Action;
  UnitResult Result;
  addErrors(Result, compile(Cmd, Parsed, *View, Action,
                            [](clang::CompilerInvocation &) {}));
  return {std::move(Result), {View->inputs()}};
}

} // namespace thrust_tidy
