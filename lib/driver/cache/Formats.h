// How the parts of a program, and what joining them gives, go into archives.

#ifndef THRUST_TIDY_LIB_DRIVER_CACHE_FORMATS_H
#define THRUST_TIDY_LIB_DRIVER_CACHE_FORMATS_H

#include "lib/analysis/link/Join.h"
#include "lib/driver/cache/Archive.h"

namespace thrust_tidy {

inline auto fields(Label &V) {
  return std::tie(V.Is, V.Name, V.NamesFunction, V.NamesLibrary, V.Container);
}

namespace flow {

inline auto fields(Fact &V) {
  return std::tie(V.Code, V.To, V.A, V.B, V.Id, V.Node, V.In);
}
inline auto fields(Call::Argument &V) {
  return std::tie(V.Value, V.Node, V.Parameter, V.Writable);
}
inline auto fields(Call &V) {
  return std::tie(V.Callee, V.Arguments, V.Crosses, V.Through, V.IsVirtual);
}
inline auto fields(Test &V) {
  return std::tie(V.Subject, V.IsPointer, V.Equal, V.Constant);
}
inline auto fields(Block::Edge &V) { return std::tie(V.To, V.Tests); }
inline auto fields(Block &V) {
  return std::tie(V.Facts, V.Edges, V.Selects, V.ReadsState);
}
inline auto fields(Body::Copy &V) {
  return std::tie(V.Address, V.Layout, V.Node);
}
inline auto fields(Body &V) {
  return std::tie(V.Runs, V.Blocks, V.Calls, V.ByValue, V.Result, V.Registers,
                  V.Withdraws);
}
inline auto fields(Step &V) { return std::tie(V.What, V.Node); }
inline auto fields(Crossing &V) {
  return std::tie(V.Call, V.Argument, V.Fields, V.Holder, V.Indirect);
}
inline auto fields(Report &V) {
  return std::tie(V.Is, V.How, V.Needs, V.Node, V.Part, V.Entry, V.Crossed,
                  V.In, V.Owned, V.Trace, V.Freed, V.HasOneTarget,
                  V.IsRegistered);
}

} // namespace flow

namespace link {

inline auto fields(Module::Entity &V) {
  return std::tie(V.Known.Name, V.Known.Header, V.Home, V.IsOffered,
                  V.IsPrivate, V.IsExposed, V.IsPureVirtual, V.Overrides);
}
inline auto fields(Module::Function &V) {
  return std::tie(V.Entity, V.Runs, V.IsEntry, V.Facts);
}
inline auto fields(Module::Field &V) {
  return std::tie(V.Is, V.Name, V.Entity, V.Position, V.IsLibrary, V.IsPrivate,
                  V.Writers);
}
inline auto fields(Module::Node &V) {
  return std::tie(V.File, V.Offset, V.Label);
}
inline auto fields(Module &V) {
  return std::tie(V.DefinesMain, V.Entities, V.Functions, V.Fields, V.Layouts,
                  V.Nodes, V.Files, V.Labels);
}
inline auto fields(Import::ForeignNode &V) {
  return std::tie(V.File, V.Offset, V.Says);
}
inline auto fields(Import::Operand &V) {
  return std::tie(V.Node, V.Part, V.Seen);
}
inline auto fields(Import &V) {
  return std::tie(V.OwnNodes, V.Foreign, V.Reports, V.Operands);
}
inline auto fields(Share &V) { return std::tie(V.Faults, V.IsUnfinished); }
inline auto fields(Group::Binding &V) { return std::tie(V.Name, V.Provider); }

} // namespace link

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_CACHE_FORMATS_H
