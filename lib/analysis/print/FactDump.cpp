#include "lib/analysis/print/Dumps.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace thrust_tidy::print {

static std::string reg(Reg R) {
  return R == UnknownReg ? "?" : R == NullReg ? "null" : "%" + llvm::utostr(R);
}

static std::string regs(llvm::ArrayRef<Reg> All) {
  return llvm::join(llvm::map_range(All, reg), ", ");
}

static std::string textOf(const Fact &Any, Namer &Names) {
  using llvm::formatv;
  using Text = std::string;
  const auto TypeName = [&](TypeId T) { return Names.Code.type(T).Name; };
  const auto Set = [](Reg Result, const Text &Value) {
    return reg(Result) + " = " + Value;
  };
  return std::visit(
      Match{
          [&](const Argument &F) {
            return Set(F.Result, "argument " + Names.field(F.Parameter));
          },
          [&](const Local &F) {
            return Set(F.Result, "local " + Names.code(F.Node));
          },
          [&](const Global &F) {
            return Set(F.Result, "global " + Names.field(F.Variable));
          },
          [&](const Shared &F) {
            return Set(F.Result, "shared " + Names.code(F.Node));
          },
          [&](const Wrap &F) {
            return Set(F.Result, formatv("{0} as {1}{2}", reg(F.Value),
                                         F.IsSigned ? "int" : "uint", F.Bits));
          },
          [&](const FunctionAddress &F) {
            return Set(F.Result, "function " + Names.function(F.Function));
          },
          [&](const Constant &F) {
            return Set(F.Result, llvm::itostr(F.Value));
          },
          [&](const SizeOf &F) {
            return Set(F.Result, "sizeof " + TypeName(F.Type));
          },
          [&](const Coordinate &F) {
            return Set(F.Result, nameOf(F.Of, F.Axis));
          },
          [&](const Opaque &F) { return Set(F.Result, "opaque"); },
          [&](const Compute &F) {
            return Set(F.Result, formatv("{0} {1} {2}", reg(F.Left),
                                         nameOf(F.Does), reg(F.Right)));
          },
          [&](const Select &F) {
            return Set(F.Result,
                       "select " + regs({F.Condition, F.IfTrue, F.IfFalse}));
          },
          [&](const Member &F) {
            return Set(F.Result, "member " + Names.field(F.Field) + " of " +
                                     reg(F.Object));
          },
          [&](const Advance &F) {
            return Set(F.Result,
                       formatv("advance {0} by {1} * {2}", reg(F.Pointer),
                               reg(F.Index), F.Stride));
          },
          [&](const Decay &F) {
            return Set(F.Result, formatv("buffer {0} of {1} bytes",
                                         reg(F.Pointer), reg(F.Bytes)));
          },
          [&](const Retype &F) {
            return Set(F.Result, reg(F.Pointer) + " to " + TypeName(F.Pointee));
          },
          [&](const Mention &F) {
            return Set(F.Result, "mention " + reg(F.Value));
          },
          [&](const Mark &F) {
            return Set(F.Result, "mark " + reg(F.Pointer));
          },
          [&](const Alike &F) {
            return Set(F.Result, "memory like " + reg(F.Like));
          },
          [&](const Load &F) {
            return Set(F.Result, "load " + reg(F.Address));
          },
          [&](const Store &F) {
            return "store " + reg(F.Value) + " at " + reg(F.Address);
          },
          [&](const Copy &F) {
            return "copy " + reg(F.Source) + " to " + reg(F.Target);
          },
          [&](const Overwrite &F) { return "overwrite " + reg(F.Pointer); },
          [&](const Allocate &F) {
            return Set(F.Result,
                       formatv("allocate {0} bytes of {1}", reg(F.Bytes),
                               thrust_tidy::nameOf(F.In)));
          },
          [&](const Free &F) { return "free " + reg(F.Pointer); },
          [&](const Escape &F) {
            return "escape " + reg(F.Pointer) +
                   (F.Writable ? ", writable" : "");
          },
          [&](const Interfere & /*F*/) { return Text("interfere"); },
          [&](const Call &F) {
            const auto Given = llvm::map_to_vector(
                F.Arguments, [](const Passed &Each) { return Each.Value; });
            return Set(F.Result,
                       formatv("{0} {1}({2})", F.Crosses ? "launch" : "call",
                               F.Through ? reg(*F.Through)
                                         : Names.Code.nameOf(F.Callee).str(),
                               regs(Given)));
          },
          [&](const Use &F) {
            return "use " + reg(F.Pointer) + ": " +
                   describeUse(F.Kind, F.Mode, F.Needs) +
                   (F.Bytes ? ", " + reg(F.Bytes) + " bytes" : "");
          },
          [&](const SizedCall &F) { return "sized by " + reg(F.Bytes); },
          [&](const Range &F) { return "range " + regs({F.First, F.Last}); },
          [&](const Shape &F) {
            return "shape (" + regs(F.Blocks) + ") of (" + regs(F.Threads) +
                   ")";
          },
          [&](const Barrier &F) {
            static constexpr const char *Names[] = {
                "block", "warp",    "exchange", "grid",
                "fence", "unknown", "assembly"};
            return Text("barrier: ") + Names[F.Of];
          },
          [&](const Enqueue &F) {
            return (F.IsNode ? "add to graph " : "enqueue on ") + reg(F.Stream);
          },
          [&](const Submit &F) {
            static constexpr const char *Names[] = {
                "go on", "wait", "wait as a copy does",
                "wait as an asynchronous copy does", "wait as a fill does"};
            return Text("submit, and ") + Names[F.Returns];
          },
          [&](const Order &F) {
            static constexpr const char *Names[] = {
                "create stream",     "record",
                "make stream wait",  "wait for stream",
                "wait for event",    "wait for device",
                "maybe wait",        "release, and maybe wait",
                "poll stream",       "poll event",
                "allocate in order", "free in order",
                "unregister",        "begin capture",
                "end capture",       "make graph",
                "copy graph",        "launch graph",
                "change graph"};
            return Text(Names[F.Does]) + (F.Stream ? " " + reg(F.Stream) : "") +
                   (F.Other ? " " + reg(F.Other) : "");
          },
          [&](const Map &F) {
            return "map " + reg(F.Host) + " at " + reg(F.Address);
          }},
      Any);
}

static void printBlock(llvm::raw_ostream &OS, const Block &Code,
                       llvm::StringRef File, Namer &Names) {
  unsigned Line = 0;
  for (Fact F : Code.Facts) {
    NodeId At = NoNode;
    IdWalk([&](NodeId &Id) { At = At ? At : Id; })(F);
    const std::string Text = textOf(F, Names);
    // A default argument is written elsewhere.
    if (At && Names.Code.excerpt(At).File == File &&
        std::exchange(Line, Names.lineOf(At)) != Names.lineOf(At))
      OS << llvm::formatv("    {0,-59} // line {1}\n", Text, Line);
    else
      OS << "    " << Text << '\n';
  }
  for (const Edge &Way : Code.Edges) {
    OS << "    " << (Way.Unwinds ? "unwind to " : "go to ") << Way.To;
    for (const Assume &Each : Way.Assumed)
      OS << ", assuming " << reg(Each.Subject) << (Each.Equal ? " == " : " != ")
         << Each.Value;
    OS << '\n';
  }
}

void printFacts(llvm::raw_ostream &OS, Namer &Names, unsigned Module) {
  for (const unsigned Number : llvm::seq(Names.Code.countFunctions())) {
    const auto F = FunctionId(Number);
    const Body *Code = Names.Code.body(F);
    if (!Code || Names.Code.moduleOf(F) != Module)
      continue;
    OS << Names.function(F) << ":\n";
    std::string File;
    forEach<Local>(*Code, [&](unsigned /*Block*/, const Local &Variable) {
      if (File.empty())
        File = Names.Code.excerpt(Variable.Node).File;
    });
    for (const auto [Index, Each] : llvm::enumerate(Code->Blocks)) {
      OS << "  block " << Index << ":\n";
      printBlock(OS, Each, File, Names);
    }
    if (Code->Returned)
      OS << "    return " << reg(Code->Returned) << '\n';
  }
}

} // namespace thrust_tidy::print
