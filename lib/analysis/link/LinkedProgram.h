// The modules of a group as one program of facts.

#ifndef THRUST_TIDY_LIB_ANALYSIS_LINK_LINKEDPROGRAM_H
#define THRUST_TIDY_LIB_ANALYSIS_LINK_LINKEDPROGRAM_H

#include "lib/analysis/link/Groups.h"
#include "llvm/ADT/StringMap.h"

namespace thrust_tidy::link {

/// A unit calls its own copy of an inline function, because macros may make the
/// copies differ. The copies share their parameters.
class LinkedProgram : public ir::Program {
public:
  LinkedProgram(std::vector<Module> Members, const Group &Whole);

  const ir::Body *body(ir::FunctionId F) override;
  const ir::Layout &layout(ir::LayoutId Id) const override {
    return *Layouts[Id];
  }
  const ir::Type &type(ir::TypeId Id) override { return *Types[Id]; }
  llvm::SmallVector<ir::FunctionId> overriders(ir::FunctionId F) override;
  ir::Exposure exposure(ir::FieldId F) const override {
    return Fields[F].Exposed;
  }
  bool hasOnlySeenCallers(ir::FunctionId F) const override;

  /// The functions to solve even if nothing calls them.
  std::vector<ir::FunctionId> entries() const;

  llvm::ArrayRef<Module> modules() const { return Modules; }
  unsigned moduleOf(ir::FunctionId F) const { return Functions[F].Holder; }
  /// The module that \p Id is from, and its number there.
  std::pair<unsigned, ir::NodeId> origin(ir::NodeId Id) const;
  Excerpt excerpt(ir::NodeId Id) const;
  llvm::StringRef nameOf(ir::FunctionId F) const {
    return Modules[moduleOf(F)].Entities[Functions[F].Given->Entity].Shown;
  }
  /// Empty for a field that is not declared.
  llvm::StringRef nameOf(ir::FieldId F) const { return Fields[F].Shown; }
  unsigned countFunctions() const { return Functions.size(); }
  /// The program's numbers of the declared fields of a module.
  llvm::ArrayRef<ir::FieldId> fieldsOf(unsigned Number) const {
    return Numbers[Number].Fields;
  }

private:
  /// What all the units know of one function or variable.
  struct Shared {
    bool IsDefined = false;
    bool IsPrivate = true;
    bool IsExposed = false;
    bool IsPureVirtual = false;
    /// By side: the code for the units that have none.
    std::optional<ir::FunctionId> Code[2];
    llvm::SmallVector<unsigned, 0> Overriders;
  };
  struct Function {
    Module::Function *Given;
    unsigned Entity;
    unsigned Holder;
  };
  /// What the numbers of one module become.
  struct Renumbering {
    unsigned FirstNode = 0;
    unsigned FirstLayout = 0;
    std::vector<unsigned> Entities;
    std::vector<ir::FunctionId> Functions;
    std::vector<ir::FieldId> Fields;
    std::vector<ir::TypeId> Types;
  };
  struct Field {
    ir::Exposure Exposed = ir::Exposure::None;
    llvm::StringRef Shown;
  };

  void joinEntities(const Group &Whole);
  void joinFunctions();
  void joinFields();
  void joinTypes();
  void renumber(Module &Own, const Renumbering &New) const;
  bool hasOnlySeenCallers(const Shared &Entity) const;

  std::vector<Module> Modules;
  const bool IsClosed;
  std::vector<Renumbering> Numbers;
  std::vector<Shared> Entities;
  std::vector<Function> Functions;
  std::vector<Field> Fields;
  std::vector<const ir::Type *> Types;
  std::vector<const ir::Layout *> Layouts;
};

} // namespace thrust_tidy::link

#endif // THRUST_TIDY_LIB_ANALYSIS_LINK_LINKEDPROGRAM_H
