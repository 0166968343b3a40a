// The modules of a group as one program of facts.

#ifndef THRUST_TIDY_LIB_ANALYSIS_LINK_IMAGE_H
#define THRUST_TIDY_LIB_ANALYSIS_LINK_IMAGE_H

#include "lib/analysis/link/Groups.h"
#include "llvm/ADT/StringMap.h"

namespace thrust_tidy::link {

/// A unit calls its own copy of an inline function, because macros may make the
/// copies differ. The copies share their parameters.
class Image : public flow::Program {
public:
  Image(std::vector<Module> Members, const Group &Whole);

  const flow::Body *body(flow::FunctionId F) override;
  const flow::Layout &layout(unsigned Id) const override {
    return *Layouts[Id];
  }
  bool isClosed(flow::FieldId F) const override;
  bool isLibraryField(flow::FieldId F) const override {
    return LibraryFields[F];
  }
  bool hasOnlySeenCallers(flow::FunctionId F) const override;
  llvm::SmallVector<flow::FunctionId>
  overriders(flow::FunctionId F) const override;

  /// The functions to solve even if nothing calls them.
  std::vector<flow::FunctionId> entries() const;

  llvm::ArrayRef<Module> modules() const { return Modules; }
  unsigned moduleOf(flow::FunctionId F) const { return Functions[F].Holder; }
  /// The module that \p Id is from, and its number there.
  std::pair<unsigned, flow::NodeId> origin(flow::NodeId Id) const;
  /// The image's numbers of the declared fields of a module.
  llvm::ArrayRef<flow::FieldId> fieldsOf(unsigned Number) const {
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
    std::optional<flow::FunctionId> Code[2];
    llvm::SmallVector<unsigned, 0> Overriders;
  };
  struct Function {
    Module::Function *Given;
    unsigned Entity;
    unsigned Holder;
  };
  /// What the numbers of one module become.
  struct Renumbering {
    flow::NodeId FirstNode = 0;
    unsigned FirstLayout = 0;
    std::vector<unsigned> Entities;
    std::vector<flow::FunctionId> Functions;
    std::vector<flow::FieldId> Fields;
  };

  void joinEntities(const Group &Whole);
  void joinFunctions();
  void joinFields();
  void renumber(flow::Body &Facts, const Renumbering &New) const;
  bool hasOnlySeenCallers(const Shared &Entity) const;

  std::vector<Module> Modules;
  const bool IsClosed;
  std::vector<Renumbering> Numbers;
  std::vector<Shared> Entities;
  std::vector<Function> Functions;
  std::vector<bool> ClosedFields;
  std::vector<bool> LibraryFields;
  std::vector<const flow::Layout *> Layouts;
};

} // namespace thrust_tidy::link

#endif // THRUST_TIDY_LIB_ANALYSIS_LINK_IMAGE_H
