#include "lib/analysis/link/LinkedProgram.h"
#include "llvm/ADT/SetVector.h"
#include <map>

using namespace thrust_tidy::ir;

namespace thrust_tidy::link {

LinkedProgram::LinkedProgram(std::vector<Module> Members, const Group &Whole)
    : Modules(std::move(Members)), IsClosed(Whole.IsClosed),
      Numbers(Modules.size()) {
  joinEntities(Whole);
  joinFunctions();
  joinFields();
  joinTypes();
  unsigned Nodes = 0;
  for (const auto [Each, New] : llvm::zip(Modules, Numbers)) {
    New.FirstNode = std::exchange(Nodes, Nodes + Each.Nodes.size());
    New.FirstLayout = Layouts.size();
    llvm::append_range(Layouts, llvm::make_pointer_range(Each.Layouts));
    renumber(Each, New);
  }
}

void LinkedProgram::joinEntities(const Group &Whole) {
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

void LinkedProgram::joinFunctions() {
  for (const auto [Number, Each, New] : llvm::enumerate(Modules, Numbers))
    for (Module::Function &F : Each.Functions) {
      const unsigned Entity = New.Entities[F.Entity];
      if (auto &Code = Entities[Entity].Code[unsigned(F.Runs)];
          F.Facts && !Code)
        Code = FunctionId(Functions.size());
      New.Functions.push_back(FunctionId(Functions.size()));
      Functions.push_back({&F, Entity, unsigned(Number)});
    }
  for (Renumbering &New : Numbers)
    for (FunctionId &Id : New.Functions)
      if (const Function &F = Functions[Id]; !F.Given->Facts)
        Id = Entities[F.Entity].Code[unsigned(F.Given->Runs)].value_or(Id);
}

void LinkedProgram::joinFields() {
  Fields.resize(FirstDeclared, {Exposure::Library});
  llvm::StringMap<FieldId> Members;
  llvm::DenseMap<std::pair<unsigned, unsigned>, FieldId> OfEntities;
  for (const auto [Each, New] : llvm::zip(Modules, Numbers))
    for (const Module::Field &F : Each.Fields) {
      auto Id = FieldId(Fields.size());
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
      if (Id == Fields.size())
        Fields.push_back({Exposure::None, F.Shown});
      if (!Closed || F.Otherwise == Exposure::Library)
        Fields[Id].Exposed = F.Otherwise;
      New.Fields.push_back(Id);
    }
}

void LinkedProgram::joinTypes() {
  std::map<uint64_t, TypeId> ByKey;
  for (const auto [Each, New] : llvm::zip(Modules, Numbers))
    for (const Type &T : Each.Types) {
      const auto [Entry, IsNew] =
          ByKey.try_emplace(T.Key, TypeId(Types.size()));
      if (IsNew)
        Types.push_back(&T);
      New.Types.push_back(Entry->second);
    }
}

void LinkedProgram::renumber(Module &Own, const Renumbering &New) const {
  IdWalk(Match{[&](NodeId &Id) { Id = Id ? NodeId(Id + New.FirstNode) : Id; },
               [&](FieldId &Id) {
                 Id = Id < FirstDeclared ? Id : New.Fields[Id - FirstDeclared];
               },
               [&](LayoutId &Id) { Id = LayoutId(Id + New.FirstLayout); },
               [&](FunctionId &Id) { Id = New.Functions[Id]; },
               [&](TypeId &Id) { Id = New.Types[Id]; }})(Own);
}

const Body *LinkedProgram::body(FunctionId F) {
  const std::optional<Body> &Facts = Functions[F].Given->Facts;
  return Facts ? &*Facts : nullptr;
}

bool LinkedProgram::hasOnlySeenCallers(const Shared &Entity) const {
  return !Entity.IsExposed && (IsClosed || Entity.IsPrivate);
}

bool LinkedProgram::hasOnlySeenCallers(FunctionId F) const {
  return hasOnlySeenCallers(Entities[Functions[F].Entity]);
}

llvm::SmallVector<FunctionId> LinkedProgram::overriders(FunctionId F) {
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

std::vector<FunctionId> LinkedProgram::entries() const {
  std::vector<FunctionId> All;
  for (const auto [Id, F] : llvm::enumerate(Functions))
    if (F.Given->IsEntry)
      All.push_back(FunctionId(Id));
  return All;
}

std::pair<unsigned, NodeId> LinkedProgram::origin(NodeId Id) const {
  const auto After = llvm::partition_point(
      Numbers, [Id](const Renumbering &New) { return New.FirstNode <= Id; });
  return {After - Numbers.begin() - 1,
          NodeId(Id - std::prev(After)->FirstNode)};
}

Excerpt LinkedProgram::excerpt(NodeId Id) const {
  if (!Id)
    return {};
  const auto [From, Own] = origin(Id);
  const Module &Holder = Modules[From];
  const Module::Node &N = Holder.Nodes[Own];
  return {Holder.Files[N.File], N.Offset, N.Length, Holder.Labels[N.Label]};
}

} // namespace thrust_tidy::link
