#include "lib/analysis/link/Image.h"
#include "llvm/ADT/SetVector.h"

using namespace thrust_tidy::flow;

namespace thrust_tidy::link {

static FieldId renumbered(FieldId F, llvm::ArrayRef<FieldId> Declared) {
  return F < FirstDeclared ? F : Declared[F - FirstDeclared];
}

Image::Image(std::vector<Module> Members, const Group &Whole)
    : Modules(std::move(Members)), IsClosed(Whole.IsClosed),
      Numbers(Modules.size()) {
  joinEntities(Whole);
  joinFunctions();
  joinFields();
  NodeId Nodes = 0;
  for (const auto [Each, New] : llvm::zip(Modules, Numbers)) {
    New.FirstNode = std::exchange(Nodes, Nodes + Each.Nodes.size());
    New.FirstLayout = Layouts.size();
    for (Layout &Leaves : Each.Layouts) {
      for (Path &Leaf : Leaves)
        for (FieldId &F : Leaf)
          F = renumbered(F, New.Fields);
      Layouts.push_back(&Leaves);
    }
    for (Module::Function &F : Each.Functions)
      if (F.Facts)
        renumber(*F.Facts, New);
  }
}

void Image::joinEntities(const Group &Whole) {
  std::vector<llvm::StringMap<llvm::StringRef>> Homes(Modules.size());
  for (const auto [Each, Offered] : llvm::zip(Modules, Homes))
    for (const Module::Entity &E : Each.Entities)
      if (E.IsOffered)
        Offered[E.Known.Name] = E.Home;

  llvm::StringMap<unsigned> ByName;
  for (const auto [Each, Member, New] :
       llvm::zip(Modules, Whole.Members, Numbers)) {
    llvm::StringMap<llvm::StringRef> Bound;
    for (const Group::Binding &B : Member.Bindings)
      Bound[B.Name] = Homes[B.Provider].lookup(B.Name);
    for (const Module::Entity &E : Each.Entities) {
      const llvm::StringRef Home =
          E.Home.empty() ? Bound.lookup(E.Known.Name) : E.Home;
      unsigned Id = Entities.size();
      if (!E.Known.Name.empty())
        Id = ByName.try_emplace(E.Known.Name + '\n' + Home.str(), Id)
                 .first->second;
      Entities.resize(std::max<size_t>(Entities.size(), Id + 1));
      New.Entities.push_back(Id);
      Shared &All = Entities[Id];
      All.IsDefined |= !Home.empty();
      All.IsPrivate &= E.IsPrivate;
      All.IsExposed |= E.IsExposed;
      All.IsPureVirtual |= E.IsPureVirtual;
    }
    for (const auto [E, Id] : llvm::zip(Each.Entities, New.Entities))
      for (const unsigned Base : E.Overrides)
        Entities[New.Entities[Base]].Overriders.push_back(Id);
  }
}

void Image::joinFunctions() {
  for (const auto [Number, Each, New] : llvm::enumerate(Modules, Numbers))
    for (Module::Function &F : Each.Functions) {
      const unsigned Entity = New.Entities[F.Entity];
      if (auto &Code = Entities[Entity].Code[unsigned(F.Runs)];
          F.Facts && !Code)
        Code = Functions.size();
      New.Functions.push_back(Functions.size());
      Functions.push_back({&F, Entity, unsigned(Number)});
    }
  for (Renumbering &New : Numbers)
    for (FunctionId &Id : New.Functions)
      if (const Function &F = Functions[Id]; !F.Given->Facts)
        Id = Entities[F.Entity].Code[unsigned(F.Given->Runs)].value_or(Id);
}

void Image::joinFields() {
  ClosedFields.resize(FirstDeclared);
  LibraryFields.resize(FirstDeclared, true);
  llvm::StringMap<FieldId> Members;
  llvm::DenseMap<std::pair<unsigned, unsigned>, FieldId> OfEntities;
  for (const auto [Each, New] : llvm::zip(Modules, Numbers))
    for (const Module::Field &F : Each.Fields) {
      FieldId Id = ClosedFields.size();
      bool Closed = IsClosed || F.IsPrivate;
      for (const unsigned Writer : F.Writers)
        Closed &= IsClosed || Entities[New.Entities[Writer]].IsDefined;
      if (F.Is != Module::Field::Member) {
        const unsigned Entity = New.Entities[F.Entity];
        Id = OfEntities.try_emplace({Entity, F.Position}, Id).first->second;
        Closed = Entities[Entity].IsDefined &&
                 (F.Is == Module::Field::Global
                      ? Closed
                      : hasOnlySeenCallers(Entities[Entity]));
      } else if (!F.Name.empty()) {
        Id = Members.try_emplace(F.Name, Id).first->second;
      }
      ClosedFields.resize(std::max<size_t>(ClosedFields.size(), Id + 1), true);
      ClosedFields[Id] = ClosedFields[Id] && Closed && !F.IsLibrary;
      LibraryFields.resize(ClosedFields.size());
      LibraryFields[Id] = F.IsLibrary;
      New.Fields.push_back(Id);
    }
}

void Image::renumber(Body &Facts, const Renumbering &New) const {
  const auto MoveNode = [&](NodeId &Id) { Id += Id ? New.FirstNode : 0; };
  for (Block &B : Facts.Blocks)
    for (Fact &F : B.Facts) {
      MoveNode(F.Node);
      if (F.Code == Op::Argument || F.Code == Op::Member)
        F.Id = renumbered(F.Id, New.Fields);
      else if (F.Code == Op::Copy)
        F.Id += New.FirstLayout;
      else if (F.Code == Op::Function)
        F.Id = New.Functions[F.Id];
    }
  for (Call &C : Facts.Calls) {
    if (!C.Through)
      C.Callee = New.Functions[C.Callee];
    for (Call::Argument &A : C.Arguments) {
      MoveNode(A.Node);
      A.Parameter = renumbered(A.Parameter, New.Fields);
    }
  }
  for (Body::Copy &Parameter : Facts.ByValue) {
    MoveNode(Parameter.Node);
    Parameter.Layout += New.FirstLayout;
  }
}

const Body *Image::body(FunctionId F) {
  const std::optional<Body> &Facts = Functions[F].Given->Facts;
  return Facts ? &*Facts : nullptr;
}

bool Image::isClosed(FieldId F) const { return ClosedFields[F]; }

bool Image::hasOnlySeenCallers(const Shared &Entity) const {
  return !Entity.IsExposed && (IsClosed || Entity.IsPrivate);
}

bool Image::hasOnlySeenCallers(FunctionId F) const {
  return hasOnlySeenCallers(Entities[Functions[F].Entity]);
}

llvm::SmallVector<FunctionId> Image::overriders(FunctionId F) const {
  llvm::SmallVector<FunctionId> All;
  llvm::SmallSetVector<unsigned, 8> Family;
  if (IsClosed)
    Family.insert(Functions[F].Entity);
  for (size_t Next = 0; Next < Family.size(); ++Next) {
    const Shared &Method = Entities[Family[Next]];
    Family.insert(Method.Overriders.begin(), Method.Overriders.end());
    if (Method.IsPureVirtual)
      continue;
    const auto &Code = Method.Code[unsigned(Functions[F].Given->Runs)];
    if (!Code)
      return {};
    All.push_back(*Code);
  }
  return All;
}

std::vector<FunctionId> Image::entries() const {
  std::vector<FunctionId> All;
  for (const auto [Id, F] : llvm::enumerate(Functions))
    if (F.Given->IsEntry)
      All.push_back(Id);
  return All;
}

std::pair<unsigned, NodeId> Image::origin(NodeId Id) const {
  const auto After = llvm::partition_point(
      Numbers, [Id](const Renumbering &New) { return New.FirstNode <= Id; });
  return {After - Numbers.begin() - 1, Id - std::prev(After)->FirstNode};
}

} // namespace thrust_tidy::link
