// RUN: ./translator

#include "lib/driver/command/Translator.h"
#include "test/unit/Property.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace thrust_tidy;
using Words = std::vector<std::string>;

/// Adds the option in one of the ways that nvcc takes it.
static void spell(Trial &Random, Words &Line, const std::string &Long,
                  const std::string &Short, const std::string &Value) {
  const std::string Name = Random.oneOf(Words{"--" + Long, "-" + Short});
  if (Random.below(2) == 0)
    append_values(Line, Name, Value);
  else if (Name.size() == 2 && Random.below(2) == 0)
    Line.push_back(Name + Value);
  else
    Line.push_back(Name + "=" + Value);
}

static void meaningIsIndependentOfSpelling(Trial Random) {
  Words Line = Random.oneOf<Words>(
      {{"nvcc"}, {"ccache", "nvcc"}, {"env", "A=b", "sccache", "nvcc"}});
  Command Meant;
  for (unsigned Left = Random.below(12); Left != 0; --Left) {
    const std::string Name = "n" + Random.text("abc_1", 4);
    switch (Random.below(7)) {
    case 0:
      spell(Random, Line, "define-macro", "D", Name + "=1,OTHER");
      append_values(Meant.Macros, "-D" + Name + "=1", "-DOTHER");
      break;
    case 1:
      spell(Random, Line, "compiler-options", "Xcompiler", "-Wall,-U" + Name);
      Meant.Macros.push_back("-U" + Name);
      break;
    case 2:
      spell(Random, Line, "include-path", "I", Name + " dir");
      Meant.IncludeFolders.push_back("/nowhere/" + Name + " dir");
      break;
    case 3:
      Meant.Standard = Random.oneOf(Words{"c++14", "c++17", "c++20"});
      spell(Random, Line, "std", "std", Meant.Standard);
      break;
    case 4: {
      const unsigned Number = Random.oneOf<unsigned>({75, 90, 120});
      spell(Random, Line, "generate-code", "gencode",
            "arch=compute_" + std::to_string(Number) + ",code=sm_121");
      Meant.Gpu.Number = std::max(Meant.Gpu.Number, Number);
      break;
    }
    case 5:
      // A value that looks like an option is still a value.
      spell(Random, Line, "ptxas-options", "Xptxas", "-D" + Name);
      break;
    default:
      Line.push_back(Random.oneOf(Words{"-lineinfo", "-O3", "-G", "a.cu"}));
    }
  }
  std::set<std::string> Unknown;
  const Command Read =
      cantFail(translate("/nowhere/a.cu", Line, "/nowhere", Unknown));
  EXPECT(Random, Read.Nvcc && Unknown.empty());
  EXPECT(Random, Read.Macros == Meant.Macros);
  EXPECT(Random, Read.IncludeFolders == Meant.IncludeFolders);
  EXPECT(Random, Read.Standard == Meant.Standard);
  EXPECT(Random, Read.Gpu.Number == Meant.Gpu.Number);
}

static void noCommandLoadsOrWrites(Trial Random) {
  const Words Pieces{"-Xclang", "-load",      "-fplugin=", "-o", "-MF", "-B",
                     "-Wp,",    "-Xcompiler", "-mllvm",    "-D", "-I",  "-x",
                     "--config", "-std",      "=",         ",",  "\"",  "-",
                     "--",      "\\",         "x",         ""};
  Words Line{Random.oneOf(Words{"nvcc", "g++", "clang++"})};
  for (unsigned Left = Random.below(10); Left != 0; --Left)
    Line.push_back(Random.oneOf(Pieces) +
                   (Random.below(2) == 0 ? Random.oneOf(Pieces) : ""));
  std::set<std::string> Unknown;
  const Command Read =
      cantFail(translate("/nowhere/a.cu", Line, "/nowhere", Unknown));
  EXPECT(Random, Read.Flags.empty());
  for (const StringRef Macro : Read.Macros)
    EXPECT(Random, Macro.starts_with("-D") && Macro.size() > 2);
  for (const StringRef Folder : Read.IncludeFolders)
    EXPECT(Random, Folder.starts_with("/"));
}

int main() {
  for (unsigned Seed = 0; Seed < 2000; ++Seed) {
    meaningIsIndependentOfSpelling(Trial(Seed));
    noCommandLoadsOrWrites(Trial(Seed));
  }
}
