#include "checks/Witnesses.h"
#include "lib/source/Syntax.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace thrust_tidy {

static constexpr llvm::StringLiteral AnySizes = "for example, ";

std::string withSizes(const rules::Witness &With, const Analysis &Flow) {
  SmallVector<std::string> Each;
  for (const solve::NamedSize &Size : With.Sizes)
    if (const std::string Name =
            quoted(Flow.placeOf(Size.Name), Flow.values().Code.AST);
        Name.front() == '\'')
      Each.push_back(Name.substr(1, Name.size() - 2) + " = " +
                     llvm::itostr(Size.Value));
  if (Each.empty())
    return With.Sizes.empty() ? "" : AnySizes.str();
  return "with " + llvm::join(Each, " and ") + ", ";
}

static std::string indexText(ArrayRef<int64_t> Index) {
  const std::string Listed =
      llvm::join(llvm::map_range(Index, llvm::itostr), ", ");
  return Index.size() == 1 ? Listed : "(" + Listed + ")";
}

std::string threadInBlock(const rules::Witness &With) {
  return "thread " + indexText(With.Thread);
}

std::string threadOf(const rules::Witness &With) {
  return threadInBlock(With) + " of block " + indexText(With.Block);
}

std::string verbOf(ir::AccessMode Mode) {
  return Mode == ir::AccessMode::Read     ? "reads"
         : Mode == ir::AccessMode::Write  ? "writes"
         : Mode == ir::AccessMode::Update ? "updates"
                                          : "uses";
}

void noteAt(Warning &W, const Place &At, std::string Text, NoteRole Role) {
  if (At && At.Loc != W.Loc)
    W.Notes.push_back({At.Loc, std::move(Text), Role});
}

void noteWay(Warning &W, ArrayRef<ir::NodeId> Calls, const Analysis &Flow) {
  for (const ir::NodeId Call : Calls)
    noteAt(W, Flow.placeOf(Call),
           "in this call of " + quotedCallee(Flow.placeOf(Call)),
           NoteRole::Call);
}

void noteWay(Warning &W, const rules::Witness &With, const Analysis &Flow) {
  noteAt(W, Flow.placeOf(With.Launch), "the kernel is launched here",
         NoteRole::Launch);
  noteWay(W, With.Calls, Flow);
  const std::string Sizes = withSizes(With, Flow),
                    Named = Sizes == AnySizes ? "" : Sizes;
  W.Told = {Story::Witnessed, With.Thread.empty()
                                  ? StringRef(Named).rtrim(", ").str()
                                  : Named + "in " + threadOf(With)};
}

void noteBuffer(Warning &W, const Place &Buffer) {
  if (Buffer.Says.NamesFunction)
    return noteAt(W, Buffer, "allocated by " + Buffer.Says.Name + " here",
                  NoteRole::Origin);
  const ValueDecl *Named =
      Buffer.as<Expr>() ? declarationOf(*Buffer.as<Expr>()) : nullptr;
  if (Named)
    W.Notes.push_back({Named->getLocation(),
                       "'" + Named->getNameAsString() + "' is declared here",
                       NoteRole::Origin});
  else
    noteAt(W, Buffer,
           Buffer.Says.Name.empty() ? "the buffer comes from here"
                                    : Buffer.Says.Name + " is declared here",
           NoteRole::Origin);
}

} // namespace thrust_tidy
