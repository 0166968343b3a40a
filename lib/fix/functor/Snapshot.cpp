#include "lib/fix/functor/Snapshot.h"
#include "lib/fix/view/Staging.h"
#include "lib/fix/view/ViewUses.h"
#include "clang/AST/QualTypeNames.h"

using namespace clang;

namespace thrust_tidy {

/// A variant of \p Name that the text of \p Class does not use.
static std::string unusedIn(EditContext &Context, const CXXRecordDecl &Class,
                            std::string Name) {
  while (llvm::any_of(wordsOf(Context, Class.getSourceRange()),
                      [&](const Word &W) { return W.Text == Name; }))
    Name += "_";
  return Name;
}

/// Redirects the mentions of \p Path to \p Name, and returns its type.
static std::string redirect(EditBuilder &Edits, ViewType &View,
                            const CXXRecordDecl &Class, const MemberPath &Path,
                            StringRef Name) {
  EditContext &Context = Edits.context();
  if (Path.Last && (Path.Last->getParent()->isDependentContext() ||
                    Context.SM.isBeforeInTranslationUnit(
                        Class.getLocation(), Path.Last->getLocation())))
    Edits.refuse("the type of '" + Path.Text + "' is not known in the functor");
  const QualType Object = heldType(Path.Type);
  if (const std::optional<Container> Held = containerOf(Object)) {
    if (Held->Elements == Space::Host)
      Edits.refuse("'" + Path.Text + "' has its elements in host memory too");
    ViewNeeds Needs;
    ViewUses Uses(Edits, Needs, Path.Type);
    for (const Phrase &Mention : Path.Mentions)
      Uses.adapt(Mention, Name);
    return View.spell(Object, Object.isConstQualified(), Class.getBeginLoc());
  }
  refuseHostPointer(Edits, Path);
  if (isWritten(Context, Path))
    Edits.refuse("the functor writes '" + Path.Text + "'");
  const CXXRecordDecl *Record = Path.Type->getAsCXXRecordDecl();
  if (Path.Type->isArrayType() || (Record && !Record->hasDefaultConstructor()))
    Edits.refuse("the functor cannot hold a copy of '" + Path.Text + "'");
  for (const Phrase &Mention : Path.Mentions)
    Edits.replace(Mention.range(), Name);
  PrintingPolicy Policy = Context.AST.getPrintingPolicy();
  Policy.SuppressUnwrittenScope = true;
  return TypeName::getFullyQualifiedName(Path.Type.getUnqualifiedType(),
                                         Context.AST, Policy);
}

static void appendMembers(EditBuilder &Edits, const CXXRecordDecl &Class,
                          ArrayRef<std::string> Lines) {
  UserFiles &Files = Edits.context().Files;
  const SourceLocation Brace = Class.getBraceRange().getEnd();
  if (Edits.editable(Brace).isInvalid() || Brace.isMacroID())
    return Edits.refuse("the functor is in a macro");
  const StringRef Outer = Files.indentation(Class.getBeginLoc());
  StringRef Step = Files.indentation(Class.field_begin()->getBeginLoc());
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
    return Edits.insertBefore(Brace, Text + Outer);
  const SourceLocation Line = Brace.getLocWithOffset(
      -static_cast<int>(Files.indentation(Brace).size()));
  Edits.replace(CharSourceRange::getCharRange(Line, Line), Text);
}

void takeSnapshots(EditBuilder &Edits, ViewType &View,
                   const CXXRecordDecl &Class, ArrayRef<MemberPath> Paths,
                   ArrayRef<Journey> Trips) {
  EditContext &Context = Edits.context();
  const std::string Method = unusedIn(Context, Class, "forDevice");
  const std::string Copy = unusedIn(Context, Class, "copy");
  const std::string Self = Class.getNameAsString();
  if (Self.empty())
    Edits.refuse("the functor's class has no name");
  std::vector<std::string> Lines;
  std::vector<std::string> Stores;
  for (const MemberPath &Path : Paths) {
    const bool Indirect =
        Path.Type->isPointerType() && containerOf(heldType(Path.Type));
    const std::string Name = unusedIn(
        Context, Class, nameFor(Path.Text) + (Path.Last ? "" : "_value"));
    Lines.push_back(redirect(Edits, View, Class, Path, Name) + " " + Name +
                    "{};");
    Stores.push_back("\t" + Copy + "." + Name + " = " + (Indirect ? "*" : "") +
                     Path.Text + ";");
  }
  Lines.emplace_back(
      "// Reads what the GPU cannot reach; call it for each use there.");
  Lines.push_back(Self + " " + Method + "() const {");
  Lines.push_back("\t" + Self + " " + Copy + " = *this;");
  llvm::append_range(Lines, Stores);
  Lines.push_back("\treturn " + Copy + ";");
  Lines.emplace_back("}");
  appendMembers(Edits, Class, Lines);

  for (const Journey &Trip : Trips) {
    requireOnlyGpu(Edits, Trip);
    if (Trip.Stored)
      Edits.refuse("an iterator keeps the functor for later");
    for (const Expr *Handover : Trip.Handovers)
      Edits.insertAfter(Handover->getSourceRange(), "." + Method + "()");
  }
}

} // namespace thrust_tidy
