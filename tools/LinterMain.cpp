#include "lib/driver/CommandLine.h"

int main(int Count, const char **Arguments) {
  return thrust_tidy::linterMain(Count, Arguments);
}
