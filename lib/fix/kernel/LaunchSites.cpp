#include "lib/fix/kernel/LaunchSites.h"
#include "lib/fix/view/ViewType.h"
#include "lib/model/Containers.h"
#include "lib/source/Names.h"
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

/// The launch or call whose callee is \p Name.
static std::optional<Launch> launchOf(EditContext &Context, const Expr &Name) {
  const UserCode &Code = Context.code();
  const Expr &Callee = Code.outermost(Name);
  const auto *Call = dyn_cast_or_null<Expr>(Code.parent(Callee));
  if (!isa_and_nonnull<CUDAKernelCallExpr, RecoveryExpr>(Call) ||
      *Call->child_begin() != &Callee)
    return std::nullopt;
  Launch Result;
  Result.Range = Call->getSourceRange();
  Result.Call = Call;
  const FunctionDecl *Caller = Code.function(*Call);
  Result.InInstantiation = Caller && Caller->isTemplateInstantiation();
  const auto *Whole = dyn_cast<CallExpr>(Call);
  for (const Expr *Argument :
       Whole ? ArrayRef(Whole->getArgs(), Whole->getNumArgs())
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

/// Whether \p Name is given to a function that takes a kernel of any type.
static bool isQueried(EditContext &Context, const TokenRun &Name) {
  const std::optional<CallAround> Call = callAround(Context.Files, Name);
  return Call && (Call->Callee.text().starts_with("cudaFunc") ||
                  Call->Callee.text().starts_with("cudaOccupancy"));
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
    if (F->getDeclName() != Kernel.getDeclName() ||
        F->getTemplateSpecializationKind() != TSK_Undeclared ||
        F->getCanonicalDecl() == Kernel.getCanonicalDecl())
      return false;
    return IsHere(F->getLocation()) ||
           llvm::any_of(Context.code().uses(*F), [&](const Expr *Use) {
             return !isa<OverloadExpr>(Use) && IsHere(Use->getExprLoc());
           });
  });
}

static SourceLocation nameOf(const Expr &Use) {
  if (const auto *Name = dyn_cast<DeclRefExpr>(&Use))
    return Name->getLocation();
  return Use.getExprLoc();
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

} // namespace thrust_tidy
