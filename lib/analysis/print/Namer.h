// Names the places, locations and terms of a program as its source does.

#ifndef THRUST_TIDY_LIB_ANALYSIS_PRINT_NAMER_H
#define THRUST_TIDY_LIB_ANALYSIS_PRINT_NAMER_H

#include "lib/analysis/link/LinkedProgram.h"
#include "lib/analysis/solve/Engine.h"
#include "llvm/Support/SourceMgr.h"

namespace thrust_tidy::print {

using namespace ir;

class Namer {
public:
  /// Paths begin at \p Folder.
  Namer(link::LinkedProgram &Code, llvm::StringRef Folder)
      : Code(Code), Solved(Code), Folder(Folder) {
    Solved.run(Code.entries());
  }

  /// 0 if the file cannot be read.
  unsigned lineOf(NodeId Id) { return position(Id).first; }
  /// "main.cu:3:14".
  std::string place(NodeId Id);
  /// The code at \p Id if it is short; else its name.
  std::string code(NodeId Id);
  /// "scale on the host".
  std::string function(FunctionId F);
  std::string field(FieldId F) const;
  std::string location(solve::LocId L);
  std::string value(const solve::Value &V);
  /// In normal form.
  std::string term(TermId Id);

  link::LinkedProgram &Code;
  solve::Engine Solved;

private:
  /// 0 if the file cannot be read.
  unsigned buffer(const std::string &File);
  std::pair<unsigned, unsigned> position(NodeId Id);
  std::string symbol(TermId Id);

  std::string Folder;
  llvm::SourceMgr Sources;
  llvm::StringMap<unsigned> Buffers;
};

llvm::StringRef nameOf(Operator Does);
llvm::StringRef nameOf(UseKind Kind);
/// "threadIdx.x".
std::string nameOf(Dimension Of, unsigned Axis);
/// "write", and what the use needs: "access write, needs device memory".
std::string describeUse(UseKind Kind, AccessMode Mode, Space Needs);

} // namespace thrust_tidy::print

#endif // THRUST_TIDY_LIB_ANALYSIS_PRINT_NAMER_H
