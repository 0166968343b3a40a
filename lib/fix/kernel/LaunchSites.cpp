#include "lib/fix/kernel/LaunchSites.h"
#include "lib/fix/view/ViewType.h"
#include "lib/model/Containers.h"
#include "lib/source/Names.h"
#include "lib/source/Syntax.h"
#include "clang/AST/DeclTemplate.h"

using namespace clang;

namespace thrust_tidy {

/// The type of `name.member->member`; null for anything else.
static QualType typeOfPath(EditContext &Context, ArrayRef<Word> Words) {
  if (Words.size() % 2 == 0)
    return {};
  const NamedDecl *Last =
      variableAt(Context, Words.front().Text, Words.front().Loc);
  for (;; Words = Words.drop_front(2)) {
    if (!isa_and_nonnull<VarDecl, FieldDecl>(Last))
      return {};
    const QualType T = cast<ValueDecl>(Last)->getType();
    if (Words.size() == 1)
      return T.getNonReferenceType();
    if (Words[1].Text != "." && Words[1].Text != "->")
      return {};
    Last = memberNamed(heldType(T), Words[2].Text);
  }
}

/// Reads what it can of an argument from its text.
static LaunchArgument readArgument(EditContext &Context, ArrayRef<Word> Words) {
  LaunchArgument Result;
  if (Words.empty())
    return Result;
  Result.Range = {Words.front().Loc, Words.back().Loc};
  const bool Address = Words.front().Text == "&";
  const bool Star = Words.front().Text == "*";
  ArrayRef<Word> Path = Words.drop_front(Address || Star);
  const auto Strip = [&](StringRef Suffix) {
    const size_t Length = Suffix.count(' ') + 1;
    if (Path.size() <= Length ||
        !TokenRun(Context.Files, Path.drop_back(Length)).precedes(Suffix))
      return false;
    Path = Path.drop_back(Length);
    return true;
  };
  const bool Elements =
      Address ? Strip("[ 0 ]") : Strip(". data ( )") || Strip(". begin ( )");
  const QualType T = typeOfPath(Context, Path);
  if (T.isNull() || (Star && (Elements || !T->isPointerType())))
    return Result;
  if (!Elements)
    Result.Type = Address ? Context.AST.getPointerType(T)
                  : Star  ? T->getPointeeType()
                          : T;
  if ((Address || Elements) && containerOf(T)) {
    Result.Owner = {Path.front().Loc, Path.back().Loc};
    Result.OwnerType = T;
    Result.IsAddress = !Elements;
  }
  return Result;
}

static LaunchArgument describe(EditContext &Context, const Expr &Argument) {
  const Expr &E = asWritten(Argument);
  LaunchArgument Result;
  if (E.getBeginLoc().isFileID() && E.getEndLoc().isFileID())
    Result = readArgument(Context, wordsOf(Context, E.getSourceRange()));
  Result.Range = E.getSourceRange();
  Result.Value = &E;
  if (!E.getType().isNull() &&
      !E.getType()->isSpecificBuiltinType(BuiltinType::Dependent))
    Result.Type = E.getType();
  Result.IsTemporary =
      !E.isLValue() && !(E.isTypeDependent() && !isa<CallExpr>(E));
  const auto *Address = dyn_cast<UnaryOperator>(&E);
  if (Address && Address->getOpcode() == UO_AddrOf &&
      containerOf(Address->getSubExpr()->getType())) {
    Result.Owner = Address->getSubExpr()->getSourceRange();
    Result.OwnerType = Address->getSubExpr()->getType();
    Result.IsAddress = true;
  }
  return Result;
}

/// Whether the function \p Name takes a kernel of any type.
static bool takesAnyKernel(StringRef Name) {
  return Name.starts_with("cudaFunc") || Name.starts_with("cudaOccupancy");
}

/// The first of the arguments that \p Call hands as a pack to a launch of its
/// argument \p Kernel, if it does nothing else with them.
static std::optional<unsigned>
firstForwarded(const CallExpr &Call, const Expr &Kernel, const UserCode &Code) {
  const ParmVarDecl *Pointer = parameterFor(Call, Kernel);
  const auto *Launcher =
      Pointer ? cast<FunctionDecl>(Pointer->getDeclContext()) : nullptr;
  const FunctionDecl *Pattern =
      Launcher ? Launcher->getTemplateInstantiationPattern() : nullptr;
  if (!Pattern || isa<CXXOperatorCallExpr>(Call) ||
      !Pattern->parameters().back()->isParameterPack())
    return std::nullopt;
  const unsigned First = Pattern->getNumParams() - 1;
  const ArrayRef<ParmVarDecl *> Pack = Launcher->parameters().drop_front(First);
  unsigned Launches = 0;
  for (const Expr *Use : Code.uses(*Pointer)) {
    const Stmt *User = consumer(*Use, Code);
    if (User && takesAnyKernel(calleeName(*User)))
      continue;
    const auto *Inner = dyn_cast_or_null<CUDAKernelCallExpr>(User);
    if (!Inner || Inner->getNumArgs() != Pack.size())
      return std::nullopt;
    ++Launches;
    for (const auto [Argument, Param] : llvm::zip(argumentsOf(*Inner), Pack)) {
      const Expr *Given = &asWritten(*Argument);
      if (calleeName(*Given) == "forward")
        Given = argumentsOf(*Given).front();
      if (declarationOf(*Given) != Param)
        return std::nullopt;
    }
  }
  return Launches > 0 &&
                 llvm::all_of(Pack,
                              [&](const ParmVarDecl *Param) {
                                return Code.uses(*Param).size() == Launches;
                              })
             ? std::optional(First)
             : std::nullopt;
}

/// The launch whose callee is \p Name, or the call that makes one of it.
static std::optional<Launch> launchOf(EditContext &Context, const Expr &Name) {
  const UserCode &Code = Context.code();
  const Expr &Callee = Code.outermost(Name);
  const auto *Call = dyn_cast_or_null<Expr>(Code.parent(Callee));
  const auto *Whole = dyn_cast_or_null<CallExpr>(Call);
  const std::optional<unsigned> First =
      Whole ? firstForwarded(*Whole, Callee, Code) : std::nullopt;
  if (!First && (!isa_and_nonnull<CUDAKernelCallExpr, RecoveryExpr>(Call) ||
                 *Call->child_begin() != &Callee))
    return std::nullopt;
  Launch Result;
  Result.Range = Call->getSourceRange();
  Result.Call = Call;
  Result.IsForwarded = First.has_value();
  const FunctionDecl *Caller = Code.function(*Call);
  Result.InInstantiation = Caller && Caller->isTemplateInstantiation();
  for (const Expr *Argument :
       Whole ? ArrayRef(Whole->getArgs(), Whole->getNumArgs())
                   .drop_front(First.value_or(0))
             : cast<RecoveryExpr>(Call)->subExpressions().drop_front())
    if (!isa<CXXDefaultArgExpr>(Argument))
      Result.Arguments.push_back(describe(Context, *Argument));
  return Result;
}

/// Reads `name<...> <<<...>>> (arguments)`, however the chevrons are spaced.
static std::optional<Launch> readLaunch(EditContext &Context, TokenRun Name) {
  std::string Text;
  for (TokenRun Head = Name; !Head.after().empty() && Head.after() != ";";) {
    if (Head.after() != "(") {
      Text += Head.after();
      Head = Head.grown(0, 1);
    } else if (!StringRef(Text).starts_with("<")) {
      break;
    } else if (!StringRef(Text).contains("<<<") ||
               !StringRef(Text).ends_with(">>>")) {
      Text += "()";
      Head = Head.withBrackets();
    } else {
      const ArrayRef<Word> List =
          Head.withBrackets().words().drop_front(Head.words().size() + 1);
      if (List.empty())
        break;
      Launch Result;
      Result.Range = {Name.location(), List.back().Loc};
      for (const ArrayRef<Word> Argument : splitAtCommas(List.drop_back()))
        Result.Arguments.push_back(readArgument(Context, Argument));
      return Result;
    }
  }
  return std::nullopt;
}

static bool isQueried(EditContext &Context, const TokenRun &Name) {
  const std::optional<CallAround> Call = callAround(Context.Files, Name);
  return Call && takesAnyKernel(Call->Callee.text());
}

static SourceLocation nameOf(const Expr &Use) {
  if (const auto *Name = dyn_cast<DeclRefExpr>(&Use))
    return Name->getLocation();
  return Use.getExprLoc();
}

/// Whether \p Name is known to mean something other than \p Kernel.
static bool meansAnother(EditContext &Context, const TokenRun &Name,
                         const FunctionDecl &Kernel) {
  const SourceLocation Loc = Name.location();
  const ArrayRef<Word> Before = Context.Files.wordsBefore(Loc);
  if (Name.before() == "." || Name.before() == "->" ||
      (Name.before() == "::" &&
       llvm::is_contained({"std", "thrust", "cub"}, Name.before(2))) ||
      llvm::any_of(
          Context.code().variables(),
          [&](const DeclaratorDecl *D) { return D->getLocation() == Loc; }) ||
      isa_and_nonnull<VarDecl, FieldDecl>(
          variableAt(Context, Name.text(), Loc)))
    return true;
  for (const Word &W : llvm::reverse(Before))
    if (W.StartsLine) {
      if (W.InDirective && TokenRun(Context.Files, W.Loc).after() == "include")
        return true;
      break;
    }
  const auto IsHere = [&](SourceLocation At) {
    return Context.SM.getSpellingLoc(At) == Loc;
  };
  return llvm::any_of(Context.code().functions(), [&](const FunctionDecl *F) {
    const FunctionTemplateDecl *Template = F->getPrimaryTemplate();
    if (F->getDeclName() != Kernel.getDeclName() ||
        declaresSameEntity(Template ? Template->getTemplatedDecl() : F,
                           &Kernel))
      return false;
    return IsHere(F->getLocation()) ||
           llvm::any_of(Context.code().uses(*F), [&](const Expr *Use) {
             return !isa<OverloadExpr>(Use) && IsHere(nameOf(*Use));
           });
  });
}

KernelMentions mentionsOfKernel(EditContext &Context,
                                const FunctionDecl &Kernel) {
  const SourceManager &SM = Context.SM;
  KernelMentions Result;
  std::vector<const Expr *> Uses = Context.code().uses(Kernel);
  if (const FunctionTemplateDecl *T = Kernel.getDescribedFunctionTemplate())
    for (const FunctionDecl *Instance : T->specializations())
      llvm::append_range(Uses, Context.code().uses(*Instance));
  const bool Overloaded =
      llvm::any_of(Context.code().functions(), [&](const FunctionDecl *F) {
        return F->getDeclName() == Kernel.getDeclName() &&
               !F->isTemplateInstantiation() &&
               F->getCanonicalDecl() != Kernel.getCanonicalDecl();
      });

  llvm::DenseSet<SourceLocation> Known;
  for (const FunctionDecl *F : Kernel.redecls())
    Known.insert(SM.getSpellingLoc(F->getLocation()));
  for (const Expr *Use : Uses) {
    const auto *Set = dyn_cast<OverloadExpr>(Use);
    if (std::optional<Launch> Found = launchOf(Context, *Use);
        Found && (!Set || Set->getNumDecls() == 1)) {
      Result.Launches.push_back(std::move(*Found));
      Known.insert(SM.getSpellingLoc(nameOf(*Use)));
    }
  }
  for (const SourceLocation Loc : Context.Files.mentions(Kernel.getName())) {
    const TokenRun Name(Context.Files, Loc);
    bool Understood = Known.contains(Loc) || isQueried(Context, Name) ||
                      meansAnother(Context, Name, Kernel);
    if (!Understood && !Overloaded)
      if (std::optional<Launch> Dropped = readLaunch(Context, Name)) {
        Result.Launches.push_back(std::move(*Dropped));
        Understood = true;
      }
    (Understood ? Result.Understood : Result.Others).push_back(Loc);
  }
  return Result;
}

Pointees pointeesAt(EditContext &Context, ArrayRef<Launch> Launches,
                    const Launch &Call, unsigned Index, bool IsPointer) {
  const UserCode &Code = Context.code();
  Pointees All;
  for (const Launch &Each : Launches)
    if (const Expr *Value =
            Each.Range == Call.Range && Index < Each.Arguments.size()
                ? Each.Arguments[Index].Value
                : nullptr;
        Value && !isInPattern(*Value, Code) &&
        Code.outermost(*Value).isPRValue() == IsPointer)
      All.add(Context.values().pointeesOf(Code.outermost(*Value)));
  if (!All.In.empty() && !All.In.has(Space::Unknown))
    return All;
  // The analysis does not follow the arguments of a launch that has errors.
  const Expr *Value = Call.Arguments[Index].Value;
  const ValueDecl *Named = Value && IsPointer ? declarationOf(*Value) : nullptr;
  if (Named && Named->getType()->isPointerType())
    All.In = Context.values().spacesHeldBy(*Named);
  if (All.In.empty())
    All.In.add(Space::Unknown);
  All.MayBeElement = true;
  return All;
}

bool needsExactViews(const FunctionDecl &Kernel, const Launch &Call,
                     size_t Arguments) {
  ASTContext &AST = Kernel.getASTContext();
  for (const NamedDecl *Space :
       AST.getTranslationUnitDecl()->lookup(&AST.Idents.get("thrust")))
    if (const auto *Thrust = dyn_cast<NamespaceDecl>(Space))
      for (const NamedDecl *Found : Thrust->lookup(Kernel.getDeclName()))
        if (const FunctionDecl *Rival =
                Found->getUnderlyingDecl()->getAsFunction();
            Rival && Rival->getMinRequiredArguments() <= Arguments &&
            Arguments <= Rival->getNumParams() && Rival->getNumParams() > 0 &&
            plainName(heldType(Rival->getParamDecl(0)->getType())).empty())
          return true;
  return Call.IsForwarded;
}

void refuseOtherMentions(EditBuilder &Edits, const KernelMentions &Mentions) {
  for (const SourceLocation Loc : Mentions.Others)
    Edits.refuse("the use of the kernel on " + lineOf(Edits.context().SM, Loc) +
                 " may depend on its signature");
}

void shareSignature(EditBuilder &Edits, const FunctionDecl &Kernel,
                    const KernelMentions &Mentions) {
  EditContext &Context = Edits.context();
  const SourceManager &SM = Context.SM;
  const bool Defined = Kernel.doesThisDeclarationHaveABody();
  const bool Local =
      Defined && llvm::all_of(Kernel.redecls(), [&](const FunctionDecl *F) {
        return SM.isInMainFile(F->getLocation());
      });
  if (Local && (!Kernel.isExternallyVisible() || Kernel.isTemplated()))
    return;
  if (Local && Context.Extent == Reach::MainFile) {
    // Whoever launches it has a declaration that this cannot reach.
    if (Mentions.Launches.empty())
      Edits.markUnsafe();
    return;
  }
  SharedChange Change;
  Change.Key =
      plainName(Kernel) + Kernel.getType().getCanonicalType().getAsString();
  Change.HasDefinition = Defined;
  if (!Local || Context.code().named("main").empty())
    Change.Name = Kernel.getName();
  for (const SourceLocation Loc : Mentions.Understood)
    Change.Mentions.push_back(Context.Files.offsetOf(Loc));
  Edits.share(std::move(Change));
}

} // namespace thrust_tidy
