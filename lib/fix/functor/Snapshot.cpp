#include "lib/fix/functor/Snapshot.h"
#include "lib/fix/functor/DataChanges.h"
#include "lib/fix/view/Redirect.h"

using namespace clang;

namespace thrust_tidy {

static void appendMembers(EditBuilder &Edits, const CXXRecordDecl &Class,
                          ArrayRef<std::string> Lines) {
  UserFiles &Files = Edits.context().Files;
  const SourceLocation Brace = Class.getBraceRange().getEnd();
  if (Brace.isMacroID())
    return Edits.refuse("the code is in a macro");
  const StringRef Outer = Files.indentation(Class.getBeginLoc());
  StringRef Step = Class.field_empty()
                       ? ""
                       : Files.indentation(Class.field_begin()->getBeginLoc());
  if (!Step.consume_front(Outer) || Step.empty())
    Step = "  ";
  AccessSpecifier Access = Class.isClass() ? AS_private : AS_public;
  for (const Decl *D : Class.decls())
    if (isa<AccessSpecDecl>(D))
      Access = D->getAccess();
  std::string Text = "\n";
  if (Access != AS_public)
    Text += (Outer + "public:\n").str();
  for (StringRef Line : Lines) {
    const bool Nested = Line.consume_front("\t");
    Text += (Outer + Step + (Nested ? Step : "") + Line + "\n").str();
  }
  if (!Files.wordsFrom(Brace).front().StartsLine)
    return Edits.replace(CharSourceRange::getCharRange(
                             Files.wordsBefore(Brace).back().end(), Brace),
                         Text + Outer);
  const SourceLocation Line = Brace.getLocWithOffset(
      -static_cast<int>(Files.indentation(Brace).size()));
  Edits.replace(CharSourceRange::getCharRange(Line, Line), Text);
}

void takeSnapshots(EditBuilder &Edits, ViewType &View,
                   const CXXRecordDecl &Class, const CXXRecordDecl &Keeper,
                   ArrayRef<MemberPath> Paths, ArrayRef<FunctorUses> Objects) {
  EditContext &Context = Edits.context();
  const std::string Method = unusedIn(Context, Class, "forDevice");
  const std::string Copy = unusedIn(Context, Class, "copy");
  const std::string Self = Class.getNameAsString();
  if (Self.empty())
    Edits.refuse("the functor's class has no name");
  std::vector<std::string> Lines;
  std::vector<std::string> Stores;
  for (const MemberPath &Path : Paths) {
    const std::string Name =
        unusedIn(Context, Keeper, nameOfPath(Context, Path, Class));
    Lines.push_back(redirect(Edits, View, Path, Name, Keeper) + "{};");
    Stores.push_back("\t" + Copy + "." + Name + " = " +
                     (isIndirectContainer(Path) ? "*" : "") + Path.Text + ";");
  }
  if (&Keeper != &Class)
    appendMembers(Edits, Keeper, std::exchange(Lines, {}));
  Lines.emplace_back(
      "// Reads what the GPU cannot reach; call it for each use there.");
  Lines.push_back(Self + " " + Method + "() const {");
  Lines.push_back("\t" + Self + " " + Copy + " = *this;");
  llvm::append_range(Lines, Stores);
  Lines.push_back("\treturn " + Copy + ";");
  Lines.emplace_back("}");
  appendMembers(Edits, Class, Lines);

  for (const FunctorUses &Usage : Objects) {
    requireOnlyGpu(Edits, Usage, /*KeepsMembers=*/true);
    if (Usage.Stored)
      Edits.refuse("an iterator or a wrapper keeps the functor for later");
    for (const MemberPath &Path : Paths)
      if (wrappersMayChange(Context, Usage, Path))
        Edits.refuse("'" + Path.Text + "' may change before the functor runs");
    for (const Expr *Handover : Usage.Handovers)
      Edits.insertAfter(Handover->getSourceRange(), "." + Method + "()");
  }
}

} // namespace thrust_tidy
