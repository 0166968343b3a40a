// How nvcc, GCC and Clang spell their options.

#ifndef THRUST_TIDY_LIB_DRIVER_COMMAND_OPTIONS_H
#define THRUST_TIDY_LIB_DRIVER_COMMAND_OPTIONS_H

#include "llvm/ADT/ArrayRef.h"
#include <cstdint>
#include <string>
#include <vector>

namespace thrust_tidy {

/// What an option does to the meaning of a source.
enum class Effect : std::uint8_t {
  Ignore,
  Unknown,
  /// Clang takes it as it is.
  Keep,
  Define,
  Undefine,
  Quote,
  Include,
  System,
  After,
  Sysroot,
  Target,
  Force,
  Precompiled,
  HostCompiler,
  HostFlags,
  /// One word for Clang's front end or the preprocessor.
  FrontEndFlag,
  OptionsFile,
  Toolkit,
  Language,
  Standard,
  Architecture,
  GenerateCode,
  Relocatable,
  Stream,
  TemplateDepth,
  ExtendedLambda,
  RelaxedConstexpr,
  OpenMP,
};

struct Option {
  Effect What = Effect::Ignore;
  /// For an option that takes none, the option itself.
  std::vector<std::string> Values;
  /// Whether the words ended before its value.
  bool LacksValue = false;
};

/// Removes the first option, with its values, from \p Words.
Option takeOption(llvm::ArrayRef<std::string> &Words, bool Nvcc);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_COMMAND_OPTIONS_H
