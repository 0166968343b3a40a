// What one translation unit gives to the analysis of a whole program, and what
// it gets back. Nothing in this folder knows the AST.

#ifndef THRUST_TIDY_LIB_ANALYSIS_LINK_MODULE_H
#define THRUST_TIDY_LIB_ANALYSIS_LINK_MODULE_H

#include "lib/analysis/Label.h"
#include "lib/analysis/flow/Report.h"
#include "lib/analysis/link/Interface.h"

namespace thrust_tidy::link {

struct Module {
  /// A function or a global variable.
  struct Entity {
    /// With an empty name if only this unit can refer to it.
    Symbol Known;
    /// The file that defines it; empty if this unit has no definition.
    std::string Home;
    /// Whether units without a definition can use this one.
    bool IsOffered = false;
    /// Whether no other unit can call it.
    bool IsPrivate = false;
    /// Whether it may be called where no call names it.
    bool IsExposed = false;
    bool IsPureVirtual = false;
    std::vector<unsigned> Overrides;
  };
  struct Function {
    unsigned Entity = 0;
    Side Runs = Side::Host;
    bool IsEntry = false;
    std::optional<flow::Body> Facts;
  };
  struct Field {
    enum Kind : std::uint8_t { Member, Global, Parameter };
    Kind Is = Member;
    /// For a member; empty if only this unit can refer to it.
    std::string Name;
    /// For a global or a parameter.
    unsigned Entity = 0;
    unsigned Position = 0;
    bool IsLibrary = false;
    /// Whether only this unit and the entities \c Writers can write it.
    bool IsPrivate = false;
    std::vector<unsigned> Writers;
  };
  struct Node {
    /// Indices of \c Files and \c Labels.
    unsigned File = 0;
    unsigned Offset = 0;
    unsigned Label = 0;
  };

  Interface interface() const;

  bool DefinesMain = false;
  std::vector<Entity> Entities;
  std::vector<Function> Functions;
  /// From flow::FirstDeclared on.
  std::vector<Field> Fields;
  std::vector<flow::Layout> Layouts;
  std::vector<Node> Nodes;
  std::vector<std::string> Files;
  std::vector<Label> Labels;
};

/// The faults of the whole program whose warnings belong to one unit.
struct Import {
  struct ForeignNode {
    std::string File;
    unsigned Offset = 0;
    Label Says;
  };
  struct Operand {
    flow::NodeId Node = 0;
    unsigned Part = 0;
    flow::Spaces Seen;
  };
  /// The unit's own nodes keep their numbers, and the foreign ones follow.
  unsigned OwnNodes = 0;
  std::vector<ForeignNode> Foreign;
  std::vector<flow::Report> Reports;
  /// The spaces that reach the unit's calls from anywhere.
  std::vector<Operand> Operands;
};

} // namespace thrust_tidy::link

#endif // THRUST_TIDY_LIB_ANALYSIS_LINK_MODULE_H
