#include "lib/fix/kernel/StructParam.h"
#include "lib/fix/view/Redirect.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace thrust_tidy {

/// The object that \p Argument names or is the address of; empty if it does
/// more than name one.
static std::string objectOf(EditBuilder &Edits,
                            const LaunchArgument &Argument) {
  if (Argument.Type.isNull() || !heldType(Argument.Type)->isRecordType() ||
      Edits.editable(Argument.Range).isInvalid())
    return "";
  ArrayRef<Word> Words =
      Edits.context().Files.wordsIn(Edits.editable(Argument.Range));
  if (Argument.Type->isPointerType()) {
    if (Words.front().Text != "&")
      return "";
    Words = Words.drop_front();
  }
  std::string Text;
  for (const Word &W : Words) {
    if (W.Kind != tok::raw_identifier && W.Text != "." && W.Text != "->")
      return "";
    Text += W.Text;
  }
  return Text;
}

void splitStructParam(EditBuilder &Edits, ViewType &View,
                      const FunctionDecl &Kernel, unsigned Index,
                      ArrayRef<Launch> Launches) {
  EditContext &Context = Edits.context();
  const ParmVarDecl &Param = *Kernel.getParamDecl(Index);
  const QualType T = Param.getType();
  // Only a unit with the body knows the new signature.
  if (!Kernel.doesThisDeclarationHaveABody() || T->isDependentType() ||
      Param.hasDefaultArg() || !Param.getIdentifier())
    return Edits.refuse("the container is a member of a struct");
  const auto Paths = pathsFrom(
      Context, mentionsOf(Context, Param, Kernel.getBody()->getSourceRange()),
      {Param.getNameAsString(), T}, T->isPointerType());
  if (!Paths || Paths->empty())
    return Edits.refuse("the kernel needs '" + Param.getName() +
                        "' as a whole");

  std::vector<std::string> Declarations;
  for (const MemberPath &Path : *Paths)
    Declarations.push_back(redirect(Edits, View, Path,
                                    nameOfPath(Context, Path, Kernel),
                                    *Kernel.getFirstDecl()));
  for (const FunctionDecl *F : Kernel.redecls())
    Edits.replace(F->getParamDecl(Index)->getSourceRange(),
                  llvm::join(Declarations, ", "));

  for (const Launch &Call : Launches) {
    const std::string Object = Index < Call.Arguments.size()
                                   ? objectOf(Edits, Call.Arguments[Index])
                                   : "";
    if (Object.empty() ||
        (heldType(Call.Arguments[Index].Type).isConstQualified() &&
         !heldType(T).isConstQualified()))
      return Edits.refuse("a launch does not pass the struct by its name");
    std::vector<std::string> Values;
    for (const MemberPath &Path : *Paths) {
      StringRef Member = StringRef(Path.Text).substr(Param.getName().size());
      Member = Member.drop_front(Member.starts_with("->") ? 2 : 1);
      Values.push_back((isIndirectContainer(Path) ? "*" : "") + Object + "." +
                       Member.str());
    }
    Edits.replace(Call.Arguments[Index].Range, llvm::join(Values, ", "));
  }
}

} // namespace thrust_tidy
