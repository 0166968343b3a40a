#include "lib/fix/view/ViewUses.h"
#include "lib/fix/GenericHelper.h"
#include "lib/source/Names.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace thrust_tidy {

ViewUses::ViewUses(EditBuilder &Edits, ViewNeeds &Needs, QualType Declared)
    : Edits(Edits), Context(Edits.context()), Needs(Needs),
      Vector(heldType(Declared)),
      Held(containerOf(Vector).value_or(Container())),
      Indirect(Declared.getNonReferenceType()->isPointerType()) {
  Needs.Exact |= Vector.isConstQualified();
  if (!llvm::is_contained({"thrust::device_vector", "thrust::universal_vector",
                           "thrust::host_vector", "std::vector"},
                          plainName(Vector) == "thrust::detail::vector_base"
                              ? Held.Name
                              : plainName(Vector)) ||
      Held.Elements == Space::Unknown)
    Edits.refuse("a 'KernelArray' cannot stand for this container");
}

void ViewUses::adaptAll(const ValueDecl &Variable, SourceRange Code) {
  for (const TokenRun &Mention : mentionsOf(Context, Variable, Code))
    adapt(Mention);
}

void ViewUses::adapt(const TokenRun &Mention, StringRef Name) {
  if (Indirect)
    return adaptPointer(Mention, Name);
  if (!Name.empty())
    Edits.replace(Mention.range(), Name);
  adaptObject(Mention);
}

static bool isViewMember(StringRef Name) {
  return llvm::is_contained({"size", "empty", "data", "begin", "end", "cbegin",
                             "cend", "front", "back", "at"},
                            Name);
}

void ViewUses::adaptPointer(const TokenRun &Pointer, StringRef Name) {
  const auto Becomes = [&](const TokenRun &Old, const Twine &Before = "") {
    const std::string New =
        (Before + (Name.empty() ? Pointer.text() : Name)).str();
    if (!InHelper && New != Old.text())
      Edits.replace(Old.range(), New);
    return Old;
  };
  const TokenRun Whole = Pointer.withParentheses();
  if (Whole.after() == "->") {
    if (!InHelper && Whole.after(2) != "at")
      Edits.replace(Whole.next().range(), ".");
    return adaptMember(Becomes(Whole));
  }
  if (Whole.precedes("[ 0 ] [") ||
      (Whole.precedes("[ 0 ] .") && isViewMember(Whole.after(5))))
    return adaptObject(Becomes(Whole.grown(0, 3)));
  if (Whole.after() == "[") {
    // The author meant an element, unless this can be one of several vectors.
    const TokenRun Element = Whole.withBrackets();
    const std::optional<CallAround> Call = callAround(Context.Files, Element);
    const auto TakesVector = [&](const FunctionDecl *F) {
      return containerOf(heldType(F->getParamDecl(Call->Index)->getType()));
    };
    if (InHelper || Element.after() == "[" ||
        (Element.after() == "." && isViewMember(Element.after(2)) &&
         Element.after(3) == "(") ||
        (Call && llvm::any_of(calleesOf(Context, *Call), TakesVector)))
      return Edits.refuse("the code indexes an array of containers");
    IndexesPointer = true;
    return adaptObject(Becomes(Whole));
  }
  if (Whole.followsUnary("*"))
    return adaptObject(Becomes(Whole.grown(1, 0).withParentheses()));
  if (!followIntoHelper(Becomes(Whole, "&")))
    Edits.refuse("the code uses '" + Pointer.text() + "' as a pointer");
}

void ViewUses::adaptObject(TokenRun Object) {
  Object = Object.withParentheses();
  if (Object.after() == "[") {
    Needs.Members.insert("[]");
    return adaptElement(Object.withBrackets());
  }
  if (Object.after() == ".")
    return adaptMember(Object);
  if (Object.before() == ":" && Object.after() == ")") {
    Needs.Members.insert("begin");
    Needs.Members.insert("end");
    Writes |= Object.before(3) == "&" || Object.before(3) == "&&";
    return keepWritingThrough(Object);
  }
  if (Object.before() == "=" && Object.before(3) == "&" &&
      Object.after() == ";")
    return adaptAlias(Object);
  if (!followIntoHelper(Object.followsUnary("&") ? Object.grown(1, 0) : Object))
    Edits.refuse("the code needs '" + Object.text() + "' as a container");
}

void ViewUses::adaptMember(const TokenRun &Object) {
  const StringRef Name = Object.after(2);
  if (!isViewMember(Name) || Object.after(3) != "(")
    return Edits.refuse("the code uses '" + Name + "', which a view lacks");
  const TokenRun Call = Object.grown(0, 2).withBrackets();
  Needs.Members.insert(Name == "at" ? "[]" : Name);
  if (Name == "at") {
    Edits.replace(Object.next(3).range(),
                  InHelper && Object.after() == "->" ? "[0][" : "[");
    Edits.replace(rangeOf(Call.words().take_back()), "]");
  }
  if (Name == "at" || Name == "front" || Name == "back")
    adaptElement(Call);
  else if (Name != "size" && Name != "empty")
    adaptAddress(Call);
}

/// The variable that \p Initialiser alone initialises, if its type is `auto`.
static const ValueDecl *autoVariable(EditContext &Context,
                                     const TokenRun &Initialiser) {
  if (Initialiser.before(3) != "auto" || Initialiser.before(4) == "const" ||
      !llvm::is_contained({"=", ":", "(", "{"}, Initialiser.before()))
    return nullptr;
  const Word &Name = Initialiser.grown(2, 0).words().front();
  const ValueDecl *Variable = variableAt(Context, Name.Text, Name.Loc);
  return Variable && Variable->getLocation() == Name.Loc ? Variable : nullptr;
}

static std::vector<TokenRun> mentionsOfLocal(EditContext &Context,
                                             const ValueDecl &Local) {
  const FunctionDecl *Function = functionAt(Context, Local.getLocation());
  if (!Function)
    return {};
  return mentionsOf(Context, Local,
                    {Local.getLocation(), Function->getEndLoc()});
}

/// `auto x = v[i]` is a proxy for a device vector, but a copy for a view.
void ViewUses::keepWritingThrough(const TokenRun &Initialiser) {
  const ValueDecl *Proxy = autoVariable(Context, Initialiser);
  if (!Proxy || Held.Elements != Space::Device || Vector.isConstQualified())
    return;
  const std::vector<TokenRun> Mentions = mentionsOfLocal(Context, *Proxy);
  const auto IsWrite = [&](const TokenRun &Mention) {
    return mayWrite(Context, Mention, Held.Element);
  };
  const auto FirstWrite = llvm::find_if(Mentions, IsWrite);
  if (FirstWrite == Mentions.end())
    return;
  // A new value that nothing reads can only be meant for the element.
  const auto IsOnlyRead = [&](const TokenRun &Mention) {
    return llvm::none_of(Mentions, [&](const TokenRun &Other) {
      return IsWrite(Other) &&
             Other.statement().location() == Mention.statement().location();
    });
  };
  if (std::any_of(FirstWrite, Mentions.end(), IsOnlyRead)) {
    // No proxy has members or binds to a reference, so this one is a copy.
    if (llvm::none_of(Mentions, [&](const TokenRun &Mention) {
          return Mention.after() == "." ||
                 (IsWrite(Mention) && !Mention.isAssigned());
        }))
      Edits.refuse("'" + Proxy->getName() +
                   "' may be meant as a copy or as the element itself");
    return;
  }
  Writes = true;
  Edits.insertBefore(Proxy->getLocation(), InHelper ? "&&" : "&");
  if (Initialiser.after() == ",")
    Edits.refuse("one declaration makes several proxies of elements");
}

/// Whether \p F needs the element that it gets at \p Index to be a proxy.
static bool takesProxy(EditContext &Context, const FunctionDecl &F,
                       unsigned Index) {
  const ParmVarDecl &Param = *F.getParamDecl(Index);
  const QualType T = Param.getType();
  return plainName(heldType(T)) == "thrust::device_reference" ||
         (T->isTemplateTypeParmType() &&
          llvm::any_of(mentionsOf(Context, Param, F.getSourceRange()),
                       [](const TokenRun &Name) { return Name.isAssigned(); }));
}

void ViewUses::adaptElement(const TokenRun &Bare) {
  const TokenRun Element = Bare.withParentheses();
  Writes |= mayWrite(Context, Element, Held.Element);
  if (Element.followsUnary("&"))
    return adaptAddress(Element.grown(1, 0));
  if (llvm::is_contained({";", ",", ")", "}"}, Element.after()))
    keepWritingThrough(Element);
  const TokenRun Cast = Element.grown(5, 1);
  if (Cast.words().front().Text == "static_cast" && Cast.after() == "." &&
      Cast.grown(0, 2).isAssigned())
    Edits.refuse("the code assigns to a temporary copy of an element");
  const std::optional<CallAround> Call = callAround(Context.Files, Element);
  const bool TakesProxy =
      Call &&
      ((Call->Callee.text() == "swap" && Call->Callee.before() != "::" &&
        calleesOf(Context, *Call).empty()) ||
       llvm::any_of(calleesOf(Context, *Call), [&](const auto *F) {
         return Held.Elements == Space::Device &&
                takesProxy(Context, *F, Call->Index);
       }));
  if (TakesProxy || Element.statement().text().contains("device_reference") ||
      Element.statement().text().contains("::reference"))
    Edits.refuse("the code needs an element as a 'device_reference'");
}

/// \p Address is an iterator or a device_ptr, and becomes a raw pointer.
void ViewUses::adaptAddress(const TokenRun &Address) {
  Writes = true;
  TokenRun Whole = Address.withParentheses();
  if (const std::optional<TokenRun> Sum = Whole.enclosingBrackets();
      Sum && Whole.before() == "(" && Sum->precedes(". get ( )"))
    Whole = *Sum;
  if (Whole.precedes(". get ( )")) {
    Edits.replace(Whole.next(4).range(), "");
    if (InHelper)
      Edits.wrap(Whole.range(), "thrust::raw_pointer_cast(", ")");
    return;
  }
  if (Whole.after() == "[")
    return adaptElement(Whole.withBrackets());
  if (Whole.followsUnary("*"))
    return adaptElement(Whole.grown(1, 0));

  bool NeedsClass = Whole.after() == ".";
  const StringRef Statement = Whole.statement().text();
  for (const StringRef Type : {"device_ptr", "iterator ", "::pointer"})
    NeedsClass |= Statement.contains(Type);
  if (const std::optional<CallAround> Call = callAround(Context.Files, Whole))
    for (const FunctionDecl *F : calleesOf(Context, *Call))
      NeedsClass |=
          heldType(F->getParamDecl(Call->Index)->getType())->isRecordType() &&
          !F->getParamDecl(Call->Index)->getType()->isPointerType();
  if (NeedsClass)
    return Edits.refuse("the code needs a Thrust pointer or iterator");
  const ValueDecl *Copy = autoVariable(Context, Whole);
  if (Copy && Followed.insert(Copy).second)
    for (const TokenRun &Mention : mentionsOfLocal(Context, *Copy))
      adaptAddress(Mention);
}

void ViewUses::adaptAlias(const TokenRun &Object) {
  const Word &Name = Object.grown(2, 0).words().front();
  const auto *Alias =
      dyn_cast_or_null<VarDecl>(variableAt(Context, Name.Text, Name.Loc));
  const FunctionDecl *Function = functionAt(Context, Name.Loc);
  if (!Alias || Alias->getLocation() != Name.Loc || !Function)
    return Edits.refuse("the code needs '" + Object.text() +
                        "' as a container");
  if (Object.before(4) != "auto")
    Edits.replace(
        rangeOf(
            wordsOf(Context, {Alias->getBeginLoc(), Name.Loc}).drop_back(2)),
        "auto");
  follow(*Alias, {Name.Loc, Function->getEndLoc()}, false);
}

void ViewUses::follow(const ValueDecl &Variable, SourceRange Code,
                      bool IsPointer) {
  const llvm::SaveAndRestore Form(Indirect, IsPointer);
  if (Followed.insert(&Variable).second)
    adaptAll(Variable, Code);
}

bool ViewUses::followIntoHelper(const TokenRun &Argument) {
  const std::optional<CallAround> Call = callAround(Context.Files, Argument);
  if (!Call)
    return false;
  const std::vector<const FunctionDecl *> Callees = calleesOf(Context, *Call);
  if (Callees.size() != 1 || !Callees.front()->doesThisDeclarationHaveABody())
    return false;
  const FunctionDecl &Helper = *Callees.front();
  const ParmVarDecl &Param = *Helper.getParamDecl(Call->Index);
  const QualType Taken = heldType(Param.getType());
  if (containerOf(Taken))
    makeGeneric(Edits, Helper);
  else if (!Taken->isTemplateTypeParmType() || Call->Callee.after() == "<")
    return false;
  Needs.Exact = true;
  Helpers.push_back(Helper.getSourceRange());
  const llvm::SaveAndRestore Inside(InHelper, true);
  follow(Param, Helper.getBody()->getSourceRange(),
         Param.getType()->isPointerType());
  return true;
}

} // namespace thrust_tidy
