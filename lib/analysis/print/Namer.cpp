#include "lib/analysis/print/Namer.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace thrust_tidy::print {

using solve::Object;

llvm::StringRef nameOf(Operator Does) {
  static const std::map<Operator, llvm::StringRef> Names{
      {Operator::Add, "+"},          {Operator::Subtract, "-"},
      {Operator::Multiply, "*"},     {Operator::Divide, "/"},
      {Operator::Ratio, "over"},     {Operator::Remainder, "%"},
      {Operator::ShiftLeft, "<<"},   {Operator::ShiftRight, ">>"},
      {Operator::And, "&"},          {Operator::Or, "|"},
      {Operator::Xor, "^"},          {Operator::Min, "min"},
      {Operator::Max, "max"},        {Operator::Less, "<"},
      {Operator::LessOrEqual, "<="}, {Operator::Equal, "=="},
      {Operator::NotEqual, "!="},    {Operator::Both, "&&"},
      {Operator::Either, "||"},      {Operator::Ceil, "ceil"},
      {Operator::Floor, "floor"}};
  return Names.at(Does);
}

llvm::StringRef nameOf(UseKind Kind) {
  static const std::map<UseKind, llvm::StringRef> Names{
      {UseKind::Access, "access"},     {UseKind::Container, "container"},
      {UseKind::Range, "range"},       {UseKind::DirectedCopy, "copy"},
      {UseKind::Transfer, "transfer"}, {UseKind::Release, "release"},
      {UseKind::Touch, "touch"},       {UseKind::Observe, "observe"},
      {UseKind::Invoke, "invoke"},     {UseKind::Launched, "launch"},
      {UseKind::Register, "register"}, {UseKind::Unseen, "unseen"},
      {UseKind::Query, "query"}};
  return Names.at(Kind);
}

std::string nameOf(Dimension Of, unsigned Axis) {
  static const std::map<Dimension, std::string> Names{
      {Dimension::ThreadIndex, "threadIdx."},
      {Dimension::BlockIndex, "blockIdx."},
      {Dimension::BlockSize, "blockDim."},
      {Dimension::GridSize, "gridDim."}};
  return Names.at(Of) + "xyz"[Axis];
}

std::string describeUse(UseKind Kind, AccessMode Mode, Space Needs) {
  static const std::map<AccessMode, std::string> Modes{
      {AccessMode::Read, ", reads"},
      {AccessMode::Write, ", writes"},
      {AccessMode::Update, ", updates"},
      {AccessMode::Unknown, ""}};
  return nameOf(Kind).str() + Modes.at(Mode) +
         (Needs == Space::Unknown ? ""
                                  : ", needs " + thrust_tidy::nameOf(Needs));
}

unsigned Namer::buffer(const std::string &File) {
  const auto [Entry, IsNew] = Buffers.try_emplace(File, 0);
  if (auto Text =
          IsNew ? llvm::MemoryBuffer::getFile(File) : std::errc::file_exists)
    Entry->second = Sources.AddNewSourceBuffer(std::move(*Text), {});
  return Entry->second;
}

std::pair<unsigned, unsigned> Namer::position(NodeId Id) {
  const link::Excerpt At = Code.excerpt(Id);
  const unsigned Number = buffer(At.File);
  if (Number == 0)
    return {};
  return Sources.getLineAndColumn(
      llvm::SMLoc::getFromPointer(Sources.getMemoryBuffer(Number)
                                      ->getBuffer()
                                      .substr(At.Offset)
                                      .begin()),
      Number);
}

std::string Namer::place(NodeId Id) {
  const std::string File = Code.excerpt(Id).File;
  llvm::StringRef Short = File;
  Short.consume_front(Folder + "/");
  return llvm::formatv("{0}:{1}:{2}", Short, position(Id).first,
                       position(Id).second);
}

std::string Namer::code(NodeId Id) {
  constexpr size_t Longest = 40;
  const link::Excerpt At = Code.excerpt(Id);
  const unsigned Number = buffer(At.File);
  const llvm::StringRef Text =
      Number ? Sources.getMemoryBuffer(Number)->getBuffer().substr(At.Offset,
                                                                   At.Length)
             : "";
  if (!Text.empty() && Text.size() <= Longest && !Text.contains('\n'))
    return Text.str();
  return At.Says.Name.empty() ? "value"
                              : llvm::StringRef(At.Says.Name).trim('\'').str();
}

std::string Namer::function(FunctionId F) {
  const Body *Facts = Code.body(F);
  return Code.nameOf(F).str() + (!Facts ? ""
                                 : Facts->Runs == Side::Host
                                     ? " on the host"
                                     : " on the device");
}

std::string Namer::field(FieldId F) const {
  if (F >= FirstDeclared)
    return Code.nameOf(F).str();
  if (isCount(F))
    return "count" + llvm::utostr(F - FirstCount);
  if (F == StreamField || F == ModeField)
    return F == StreamField ? "stream" : "mode";
  if (isElement(F))
    return "element" + llvm::utostr(F - FirstElement);
  return F >= FirstPart   ? "part" + llvm::utostr(F - FirstPart)
         : F == SizeField ? "size()"
                          : "data()";
}

std::string Namer::location(solve::LocId L) {
  const solve::Memory &Heap = Solved.Heap;
  const Object O = Heap.object(L);
  if (L != Heap.root(L))
    return (O.Is == Object::Globals && Heap.parent(L) == Heap.root(L)
                ? ""
                : location(Heap.parent(L)) + ".") +
           field(Heap.step(L));
  switch (O.Is) {
  case Object::Unknown:
    return "unknown";
  case Object::Constant:
    return llvm::utostr(O.Id);
  case Object::Function:
    return Code.nameOf(FunctionId(O.Id)).str();
  case Object::Site:
    return O.Owned == Owner::Scope && !O.Source
               ? code(NodeId(O.Id))
               : "(" + thrust_tidy::nameOf(O.In) + " from " +
                     place(NodeId(O.Id)) + ")";
  case Object::Globals:
    return "(the globals)";
  case Object::StandIn:
    return "(the host's copy of " + field(FieldId(O.Id)) + ")";
  case Object::Parameter:
    return "(*" + field(FieldId(O.Id)) + ")";
  case Object::Input:
    return "(*" + location(O.Source) + ")";
  case Object::Cell:
    return "(what any " + field(FieldId(O.Id)) + " points to)";
  case Object::Allocation:
    return "(some " + thrust_tidy::nameOf(O.In) + ")";
  }
  llvm_unreachable("every kind has a name");
}

std::string Namer::value(const solve::Value &V) {
  return V.Targets.empty()
             ? "null"
             : llvm::join(llvm::map_range(V.Targets,
                                          [this](const solve::Target &T) {
                                            return location(T.Loc);
                                          }),
                          " or ");
}

std::string Namer::symbol(TermId Id) {
  const Term T = Solved.Terms[Id];
  switch (T.Is) {
  case Term::Coordinate:
    return nameOf(Dimension(T.Id), T.Value);
  case Term::Parameter:
    return field(FieldId(T.Id));
  case Term::Input:
    return location(T.Id);
  case Term::Global:
    return "&" + field(FieldId(T.Id));
  case Term::Merged:
    return location(T.Id) + "'";
  case Term::Instance:
    return term(T.first());
  case Term::Part:
    return term(T.first()) + "." + field(FieldId(T.Id));
  case Term::Member:
    return "&" + term(T.first()) + "->" + field(FieldId(T.Id));
  case Term::Operation:
    return llvm::formatv("(({0}) {1} ({2}))", term(T.first()),
                         nameOf(Operator(T.Id)), term(T.second()));
  case Term::Select:
    return llvm::formatv("({0} ? {1} : {2})", term(T.first()), term(T.second()),
                         term(T.Operands[2]));
  default:
    return "?";
  }
}

std::string Namer::term(TermId Id) {
  llvm::SmallVector<std::string> Sum;
  for (const Polynomial::Product &Each :
       llvm::reverse(Solved.Terms.polynomial(Id).Products)) {
    llvm::SmallVector<std::string> Factors;
    if (Each.Scale != 1 || Each.Symbols.empty())
      Factors.push_back(llvm::itostr(Each.Scale));
    for (const TermId Symbol : Each.Symbols)
      Factors.push_back(symbol(Symbol));
    Sum.push_back(llvm::join(Factors, " * "));
  }
  return Sum.empty() ? "0" : llvm::join(Sum, " + ");
}

} // namespace thrust_tidy::print
