#include "lib/analysis/lower/ModuleExport.h"
#include "lib/analysis/lower/Labels.h"
#include "lib/source/Lexing.h"
#include "lib/source/Names.h"
#include "lib/source/Sides.h"
#include "clang/AST/Attr.h"
#include "clang/AST/Mangle.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/Regex.h"

using namespace clang;

namespace thrust_tidy::lower {

static const ValueDecl *definitionOf(const ValueDecl &D) {
  if (const auto *Variable = dyn_cast<VarDecl>(&D))
    return Variable->getDefinition() ? Variable->getDefinition()
                                     : Variable->getActingDefinition();
  return cast<FunctionDecl>(D).getDefinition();
}

/// Whether the object file has \p D for others, not just a copy for itself.
static bool isOffered(const ValueDecl &D) {
  if (definitionOf(D) != &D || D.isTemplated() || D.isInvalidDecl() ||
      !D.isExternallyVisible())
    return false;
  const ASTContext &AST = D.getASTContext();
  if (const auto *Variable = dyn_cast<VarDecl>(&D))
    return Variable->isFileVarDecl() &&
           !isDiscardableGVALinkage(AST.GetGVALinkageForVariable(Variable));
  const auto &F = cast<FunctionDecl>(D);
  return !F.isMain() && !F.isDeleted() &&
         !isDiscardableGVALinkage(AST.GetGVALinkageForFunction(&F));
}

namespace {

class Exporter {
public:
  explicit Exporter(UnitProgram &Whole)
      : Whole(Whole), SM(Whole.AST.getSourceManager()),
        Mangler(Whole.AST.createMangleContext()) {}

  void addFunctions();
  void addFields();
  void addNodes();

  link::Module Out;

private:
  unsigned entity(const ValueDecl &D);
  std::string linkName(const ValueDecl &D);
  std::string memberName(const FieldDecl &Field);
  unsigned file(SourceLocation Loc);
  std::string pathOf(const Decl &D) { return Out.Files[file(D.getLocation())]; }

  UnitProgram &Whole;
  const SourceManager &SM;
  std::unique_ptr<MangleContext> Mangler;
  llvm::DenseMap<const Decl *, unsigned> Entities;
  llvm::DenseMap<FileID, unsigned> Files;
};

} // namespace

static std::string pathOfFile(FileID File, const SourceManager &SM) {
  const OptionalFileEntryRef Real = SM.getFileEntryRefForID(File);
  return Real ? SM.getFileManager().getCanonicalName(*Real).str() : "";
}

unsigned Exporter::file(SourceLocation Loc) {
  const FileID File = SM.getFileID(SM.getFileLoc(Loc));
  const auto [Entry, IsNew] = Files.try_emplace(
      Loc.isValid() ? File : SM.getMainFileID(), Out.Files.size());
  if (IsNew)
    Out.Files.push_back(pathOfFile(Entry->first, SM));
  return Entry->second;
}

/// Thrust and CUB put the architectures into the name of their namespace, and
/// Clang is told of none for the host's side.
static std::string withoutArchitectures(std::string Mangled) {
  static const llvm::Regex Namespace(
      "[0-9][0-9](THRUST|CUB)_[0-9]+_SM(_[0-9]+0)+");
  while (StringRef(Mangled).contains("_SM_") && Namespace.match(Mangled))
    Mangled = Namespace.sub("\\1", Mangled);
  return Mangled;
}

std::string Exporter::linkName(const ValueDecl &D) {
  if (!D.isExternallyVisible() || D.isTemplated() || D.isInvalidDecl() ||
      D.getParentFunctionOrMethod() || isLibrary(D))
    return "";
  if (!Mangler->shouldMangleDeclName(&D))
    return D.getNameAsString();
  GlobalDecl Target;
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&D))
    Target = GlobalDecl(Constructor, Ctor_Complete);
  else if (const auto *Destructor = dyn_cast<CXXDestructorDecl>(&D))
    Target = GlobalDecl(Destructor, Dtor_Complete);
  else if (const auto *F = dyn_cast<FunctionDecl>(&D))
    // By default a kernel has another name on each side.
    Target = F->hasAttr<CUDAGlobalAttr>()
                 ? GlobalDecl(F, KernelReferenceKind::Kernel)
                 : GlobalDecl(F);
  else
    Target = GlobalDecl(cast<VarDecl>(&D));
  std::string Name;
  llvm::raw_string_ostream OS(Name);
  Mangler->mangleName(Target, OS);
  return withoutArchitectures(Name);
}

unsigned Exporter::entity(const ValueDecl &D) {
  const auto [Entry, IsNew] =
      Entities.try_emplace(D.getCanonicalDecl(), Out.Entities.size());
  const unsigned Id = Entry->second;
  if (!IsNew)
    return Id;
  Out.Entities.emplace_back();
  const ValueDecl *Definition = definitionOf(D);
  link::Module::Entity E{{linkName(D), pathOf(*D.getCanonicalDecl())},
                         plainName(D),
                         Definition ? pathOf(*Definition) : ""};
  E.IsOffered = Definition && !E.Known.Name.empty() && isOffered(*Definition);
  if (const auto *F = dyn_cast<FunctionDecl>(&D)) {
    E.IsPrivate = Whole.hasOnlySeenCallers(*F);
    E.IsExposed = Whole.isExposed(*F);
    E.IsPureVirtual = F->isPureVirtual() && !isa<CXXDestructorDecl>(F);
  }
  if (const auto *Method = dyn_cast<CXXMethodDecl>(&D))
    for (const CXXMethodDecl *Base : Method->overridden_methods())
      E.Overrides.push_back(entity(*Base));
  Out.Entities[Id] = std::move(E);
  return Id;
}

void Exporter::addFunctions() {
  for (const unsigned Number : llvm::seq(Whole.lowerAll())) {
    const auto F = FunctionId(Number);
    const Body *Facts = Whole.body(F);
    Out.Functions.push_back({entity(Whole.declOf(F)), Whole.sideOf(F),
                             isa<VarDecl>(Whole.declOf(F)),
                             Facts ? std::optional(*Facts) : std::nullopt});
  }
  for (const FunctionId F : Whole.entries())
    Out.Functions[F].IsEntry = true;
}

/// Two programs may each have a class of one name, so the file is part of it.
std::string Exporter::memberName(const FieldDecl &Field) {
  const RecordDecl &Class = *Field.getParent();
  if (Class.isLambda() || Class.isInvalidDecl() || Class.isTemplated())
    return "";
  std::string Name =
      pathOf(Field) + ':' +
      llvm::utostr(SM.getFileOffset(SM.getFileLoc(Field.getLocation()))) + ':' +
      Field.getNameAsString();
  llvm::raw_string_ostream OS(Name);
  // The instances of a template share their place.
  if (const auto *Cxx = dyn_cast<CXXRecordDecl>(&Class);
      Cxx && Cxx->getTemplateInstantiationPattern())
    Mangler->mangleCanonicalTypeName(
        Whole.AST.getTypeDeclType(static_cast<const TypeDecl *>(Cxx)), OS);
  return withoutArchitectures(Name);
}

static std::string parameterName(const FunctionDecl &F, unsigned Position) {
  if (Position < FirstPosition)
    return Position == ThisPosition ? "this" : "result";
  const FunctionDecl &Written = F.getDefinition() ? *F.getDefinition() : F;
  return Position - FirstPosition < Written.getNumParams()
             ? Written.getParamDecl(Position - FirstPosition)->getNameAsString()
             : "...";
}

void Exporter::addFields() {
  for (const auto [Index, Key] : llvm::enumerate(Whole.declaredFields())) {
    const auto [D, Position] = Key;
    link::Module::Field &F = Out.Fields.emplace_back();
    F.Otherwise = Whole.exposureIfOpen(FieldId(FirstDeclared + Index));
    F.IsPrivate = Whole.isClosed(FieldId(FirstDeclared + Index));
    F.Shown = D->getNameAsString();
    if (const auto *Function = dyn_cast<FunctionDecl>(D))
      F.Shown = parameterName(*Function, Position);
    const auto *Member = dyn_cast<FieldDecl>(D);
    if (!isa<FunctionDecl, VarDecl>(D)) {
      F.Name = Member ? memberName(*Member) : "";
    } else {
      F.Is = isa<VarDecl>(D) ? link::Module::Field::Global
                             : link::Module::Field::Parameter;
      F.Entity = entity(*D);
      F.Position = Position;
    }
    if (const auto Missing = Member && !F.IsPrivate && !isLibrary(*D)
                                 ? unseenWriters(*Member)
                                 : std::nullopt) {
      F.IsPrivate = true;
      for (const CXXMethodDecl *Method : *Missing)
        F.Writers.push_back(entity(*Method));
    }
  }
  Out.Layouts.assign(Whole.layouts().begin(), Whole.layouts().end());
  Out.Types.assign(Whole.Types.all().begin(), Whole.Types.all().end());
}

/// The characters of \p N, if they are in one piece and begin at its location.
static unsigned lengthOf(const Node &N, const ASTContext &AST) {
  const CharSourceRange Text = isa_and_nonnull<Expr>(N.S)
                                   ? charactersOf(N.S->getSourceRange(), AST)
                                   : CharSourceRange();
  return Text.getBegin() == AST.getSourceManager().getFileLoc(locationOf(N))
             ? textOf(Text, AST).size()
             : 0;
}

link::Excerpt excerptOf(const Node &N, const ASTContext &AST) {
  const SourceManager &SM = AST.getSourceManager();
  const auto [File, Offset] = SM.getDecomposedLoc(SM.getFileLoc(locationOf(N)));
  return {pathOfFile(File, SM), Offset, lengthOf(N, AST), labelOf(N)};
}

void Exporter::addNodes() {
  std::map<std::tuple<Label::Form, std::string, bool, bool, std::string,
                      std::string>,
           unsigned>
      Labels;
  for (const Node &N : Whole.nodes()) {
    Label Says = labelOf(N);
    const auto [Entry, IsNew] =
        Labels.try_emplace(Says.members(), Out.Labels.size());
    if (IsNew)
      Out.Labels.push_back(std::move(Says));
    const SourceLocation Loc = SM.getFileLoc(locationOf(N));
    Out.Nodes.push_back({file(Loc), Entry->second, SM.getFileOffset(Loc),
                         lengthOf(N, Whole.AST)});
  }
}

link::Module exportModule(UnitProgram &Whole) {
  const UserCode &Code = Whole.Code;
  for (const FunctionDecl *F : Code.functions()) {
    const bool Needed = isOffered(*F);
    if (Needed && runsOnHost(*F))
      Whole.function(*F, Side::Host);
    if (Needed && runsOnDevice(*F))
      Whole.function(*F, Side::Device);
  }
  for (const DeclaratorDecl *D : Code.variables())
    if (const auto *Global = dyn_cast<VarDecl>(D);
        Global && Global->hasGlobalStorage() && isOffered(*Global))
      Whole.global(*Global);
  Exporter Each(Whole);
  Each.addFunctions();
  Each.addFields();
  Each.addNodes();
  Each.Out.DefinesMain = Whole.DefinesMain;
  return std::move(Each.Out);
}

} // namespace thrust_tidy::lower
