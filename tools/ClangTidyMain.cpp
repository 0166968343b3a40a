#include "lib/driver/ClangTidy.h"

int main(int Count, const char **Arguments) {
  return thrust_tidy::clangTidyMain(Count, Arguments);
}
