// What one translation unit gives to the analysis of a whole program, and what
// it gets back. Nothing in this folder knows the AST.

#ifndef THRUST_TIDY_LIB_ANALYSIS_LINK_MODULE_H
#define THRUST_TIDY_LIB_ANALYSIS_LINK_MODULE_H

#include "lib/analysis/Label.h"
#include "lib/analysis/link/Interface.h"
#include "lib/analysis/rules/Reports.h"

namespace thrust_tidy::link {

struct Module {
  /// A function or a global variable.
  struct Entity {
    /// With an empty name if only this unit can refer to it.
    Symbol Known;
    /// As the source names it.
    std::string Shown;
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

    auto members() {
      return std::tie(Known, Shown, Home, IsOffered, IsPrivate, IsExposed,
                      IsPureVirtual, Overrides);
    }
  };
  struct Function {
    unsigned Entity = 0;
    Side Runs = Side::Host;
    bool IsEntry = false;
    std::optional<ir::Body> Facts;

    auto members() { return std::tie(Entity, Runs, IsEntry, Facts); }
  };
  struct Field {
    enum Kind : std::uint8_t { Member, Global, Parameter };

    Kind Is = Member;
    std::string Shown;
    /// For a member; empty if only this unit can refer to it.
    std::string Name;
    /// For a global or a parameter.
    unsigned Entity = 0;
    unsigned Position = 0;
    /// Whether only this unit and the entities \c Writers can write it.
    bool IsPrivate = false;
    std::vector<unsigned> Writers;
    ir::Exposure Otherwise = ir::Exposure::Open;

    auto members() {
      return std::tie(Is, Shown, Name, Entity, Position, IsPrivate, Writers,
                      Otherwise);
    }
  };
  struct Node {
    /// Indices of \c Files and \c Labels.
    unsigned File = 0, Label = 0;
    unsigned Offset = 0, Length = 0;

    auto members() { return std::tie(File, Label, Offset, Length); }
  };

  Interface interface() const;

  bool DefinesMain = false;
  /// Whether the rules find something in the unit alone.
  bool HasReports = false;
  std::vector<Entity> Entities;
  std::vector<Function> Functions;
  /// From ir::FirstDeclared on.
  std::vector<Field> Fields;
  std::vector<ir::Layout> Layouts;
  std::vector<ir::Type> Types;
  std::vector<Node> Nodes;
  std::vector<std::string> Files;
  std::vector<Label> Labels;

  auto members() {
    return std::tie(DefinesMain, HasReports, Entities, Functions, Fields,
                    Layouts, Types, Nodes, Files, Labels);
  }
};

/// A node with all that its module says of it.
struct Excerpt {
  std::string File;
  unsigned Offset = 0, Length = 0;
  Label Says;

  auto members() { return std::tie(File, Offset, Length, Says); }
};

/// A use of device memory, and whether the analysis knows that memory.
struct Visibility {
  /// The same for the copies of one use in several units and instantiations.
  uint64_t Key = 0;
  bool IsKnown = false;
  /// The row for the function that hides the memory; else empty.
  std::string Row;

  auto members() { return std::tie(Key, IsKnown, Row); }
};

Visibility visibilityOf(const Excerpt &Use, unsigned Part, bool IsKnown,
                        const Label &HiddenBy);

/// The reports of the whole program that one unit has to word. They replace its
/// own.
struct Import {
  /// Set in the number of a node that is an index of \c Foreign.
  static constexpr unsigned ForeignBit = 1U << 31;

  struct Operand {
    ir::NodeId Node = ir::NoNode;
    unsigned Part = 0;
    solve::Spaces Seen;

    auto members() { return std::tie(Node, Part, Seen); }
  };

  unsigned OwnNodes = 0;
  std::vector<Excerpt> Foreign;
  std::vector<rules::Report> Reports;
  /// The spaces that reach the unit's calls from anywhere.
  std::vector<Operand> Operands;

  auto members() { return std::tie(OwnNodes, Foreign, Reports, Operands); }
};

} // namespace thrust_tidy::link

#endif // THRUST_TIDY_LIB_ANALYSIS_LINK_MODULE_H
