#include "lib/analysis/lower/UnitProgram.h"
#include "lib/analysis/lower/Lowering.h"
#include "lib/model/Symbols.h"
#include "lib/source/Names.h"
#include "lib/source/Sides.h"
#include "lib/source/Syntax.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/TimeProfiler.h"

using namespace clang;

namespace thrust_tidy::lower {

UnitProgram::UnitProgram(ASTContext &AST, const UserCode &Code,
                         const CallTable &Table)
    : AST(AST), Code(Code), Table(Table) {
  const llvm::TimeTraceScope Scope("thrust-tidy lower");
  for (const FunctionDecl *F : Code.functions()) {
    DefinesMain |= F->isMain() && F->hasBody();
    if (isHostEntry(*F))
      Entries.push_back(function(*F, Side::Host));
    if (const auto *Method = dyn_cast<CXXMethodDecl>(F);
        Method && Method->isFirstDecl() && !Method->isDependentContext())
      for (const CXXMethodDecl *Base : Method->overridden_methods())
        Overriders[Base->getCanonicalDecl()].push_back(Method);
  }
  // A kernel is judged even if no launch is in sight.
  for (const FunctionDecl *F : Code.functions())
    if (F->hasAttr<CUDAGlobalAttr>() && F->doesThisDeclarationHaveABody() &&
        !F->isDependentContext() && !F->isInvalidDecl())
      Entries.push_back(function(*F, Side::Device));
  for (const unsigned F : llvm::seq(lowerAll()))
    if (isa<VarDecl>(Functions[F].Decl))
      Entries.push_back(FunctionId(F));
}

unsigned UnitProgram::lowerAll() {
  // Lowering one function names others.
  for (unsigned F = 0; F < Functions.size(); ++F)
    body(FunctionId(F));
  return Functions.size();
}

SmallVector<FunctionId> UnitProgram::overriders(FunctionId F) {
  const auto *Named = cast<CXXMethodDecl>(&declOf(F));
  if (!isWholeProgram() && !isPrivateToUnit(*Named->getParent()))
    return {};
  SmallVector<FunctionId> All;
  llvm::SmallSetVector<const CXXMethodDecl *, 8> Family;
  Family.insert(Named);
  for (size_t Next = 0; Next < Family.size(); ++Next) {
    const CXXMethodDecl &Method = *Family[Next];
    for (const CXXMethodDecl *Derived : Overriders.lookup(&Method))
      Family.insert(Derived);
    if (!Method.isPureVirtual())
      All.push_back(function(Method, sideOf(F)));
  }
  return All;
}

NodeId UnitProgram::node(const Stmt *S, const NamedDecl *D,
                         SourceLocation Loc) {
  const auto [Entry, IsNew] =
      NodeIds.try_emplace({S, D, Loc}, NodeId(Nodes.size()));
  if (IsNew)
    Nodes.push_back({S, D, Loc});
  return Entry->second;
}

FunctionId UnitProgram::function(const ValueDecl &D, Side Runs) {
  const auto *First = cast<ValueDecl>(D.getCanonicalDecl());
  const auto [Entry, IsNew] = FunctionIds.try_emplace(
      {First, unsigned(Runs)}, FunctionId(Functions.size()));
  if (IsNew)
    Functions.emplace_back(First, Runs);
  return Entry->second;
}

std::optional<FunctionId> UnitProgram::findFunction(const Decl &D,
                                                    Side Runs) const {
  const auto Found =
      FunctionIds.find({cast<ValueDecl>(D.getCanonicalDecl()), unsigned(Runs)});
  return Found == FunctionIds.end() ? std::nullopt
                                    : std::optional(Found->second);
}

const Body *UnitProgram::body(FunctionId F) {
  Function &Entry = Functions[F];
  if (!std::exchange(Entry.Lowered, true))
    Entry.Facts = Lowering(*this, *Entry.Decl, Entry.Runs, Entry.Regs).lower();
  return Entry.Facts ? &*Entry.Facts : nullptr;
}

FieldId UnitProgram::field(FieldKey Key) {
  const auto [Entry, IsNew] =
      FieldIds.try_emplace(Key, FieldId(FirstDeclared + Fields.size()));
  if (IsNew)
    Fields.push_back(Key);
  return Entry->second;
}

FieldId UnitProgram::field(const ValueDecl &D) {
  if (const auto *Member = dyn_cast<FieldDecl>(&D)) {
    const RecordDecl &Class = *Member->getParent();
    if (Class.isUnion())
      return field({*Class.field_begin(), 0});
    if ((Class.getName() == "pair" || Class.getName() == "__pair_base") &&
        isLibrary(Class))
      return partField(Member->getName() == "second");
  }
  return field({cast<ValueDecl>(D.getCanonicalDecl()), 0});
}

FieldId UnitProgram::global(const VarDecl &D) {
  CallsUnseen |= !D.hasDefinition() && !D.getAnyInitializer();
  // A table of numbers says nothing that is followed.
  if (D.getAnyInitializer() && symbolSpace(D).empty() &&
      (holdsPointers(D.getType()) || !D.getType()->isArrayType()))
    function(D, Side::Host);
  return field(D);
}

FieldId UnitProgram::parameter(const FunctionDecl &F, unsigned Position) {
  return field({F.getCanonicalDecl(), Position});
}

const std::optional<Signature> &
UnitProgram::signatureOf(const FunctionDecl &F) {
  auto &Entry = Signatures[&F];
  if (!Entry)
    Entry = std::make_unique<std::optional<Signature>>(Table.lookup(F));
  return *Entry;
}

bool UnitProgram::callsAny(bool (*Test)(StringRef)) {
  const auto [Entry, IsNew] = Called.try_emplace(Test);
  if (IsNew)
    Entry->second = llvm::any_of(Code.statements(), [&](const Stmt *Each) {
      return Test(calleeName(*Each)) && isLibrary(*calleeOf(*Each));
    });
  return Entry->second;
}

/// Whether no other translation unit has a declaration of \p D.
bool UnitProgram::isPrivateToUnit(const Decl &D) const {
  const SourceManager &SM = AST.getSourceManager();
  const StringRef Extension = llvm::sys::path::extension(
      SM.getFilename(SM.getLocForStartOfFile(SM.getMainFileID())));
  return llvm::is_contained({".cu", ".cpp", ".cc", ".cxx", ".c"}, Extension) &&
         llvm::all_of(D.redecls(), [&](const Decl *Each) {
           return SM.isInMainFile(Each->getLocation());
         });
}

bool UnitProgram::isExposed(const FunctionDecl &F) const {
  const auto *Method = dyn_cast<CXXMethodDecl>(&F);
  return AddressTaken.contains(F.getCanonicalDecl()) || F.isMain() ||
         F.getOverloadedOperator() == OO_Call ||
         (Method && Method->isVirtual());
}

bool UnitProgram::hasOnlySeenCallers(const FunctionDecl &F) const {
  if (isExposed(F))
    return false;
  if (isWholeProgram())
    return true;
  return isPrivateToUnit(F) &&
         (DefinesMain || isa<CXXMethodDecl>(F) || !F.isExternallyVisible() ||
          F.isInlined() ||
          F.getTemplateSpecializationKind() == TSK_ImplicitInstantiation);
}

bool UnitProgram::hasOnlySeenCallers(FunctionId F) const {
  const auto *Function = dyn_cast<FunctionDecl>(&declOf(F));
  return !Function || hasOnlySeenCallers(*Function);
}

std::optional<SmallVector<const CXXMethodDecl *>>
unseenWriters(const FieldDecl &Field) {
  const auto *Class = dyn_cast<CXXRecordDecl>(Field.getParent());
  if (!Class || Field.getAccess() != AS_private || Class->hasFriends())
    return std::nullopt;
  SmallVector<const CXXMethodDecl *> Unseen;
  for (const CXXMethodDecl *Method : Class->methods()) {
    const FunctionDecl *Pattern = Method->getInstantiatedFromMemberFunction();
    if (!(Pattern ? Pattern : Method)->isDefined() &&
        Method->isUserProvided() && !Method->isPureVirtual())
      Unseen.push_back(Method);
  }
  return Unseen;
}

Exposure UnitProgram::exposureIfOpen(FieldId F) const {
  const ValueDecl *D = declOf(F);
  if (!D || isLibrary(*D))
    return Exposure::Library;
  if (isa<CXXConstructorDecl>(D))
    return Exposure::Constructing;
  return isa<VarDecl>(D) || (isa<FieldDecl>(D) && D->getAccess() != AS_public)
             ? Exposure::Unlikely
             : Exposure::Open;
}

bool UnitProgram::isClosed(FieldId F) const {
  if (exposureIfOpen(F) == Exposure::Library)
    return false;
  const ValueDecl &D = *declOf(F);
  if (const auto *Function = dyn_cast<FunctionDecl>(&D))
    return hasOnlySeenCallers(*Function);
  if (isWholeProgram())
    return true;
  if (const auto *Global = dyn_cast<VarDecl>(&D))
    return Global->hasDefinition() && (!Global->isExternallyVisible() ||
                                       Global->getType().isConstQualified() ||
                                       (DefinesMain && isPrivateToUnit(D)));
  const auto *Member = dyn_cast<FieldDecl>(&D);
  if (!Member || Member->getParent()->isLambda() || isPrivateToUnit(D))
    return Member != nullptr;
  const auto Unseen = unseenWriters(*Member);
  return Unseen && Unseen->empty();
}

} // namespace thrust_tidy::lower
