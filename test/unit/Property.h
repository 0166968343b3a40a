// Seeded random values, and assertions that name the seed.

#ifndef THRUST_TIDY_TEST_UNIT_PROPERTY_H
#define THRUST_TIDY_TEST_UNIT_PROPERTY_H

#include <cstdio>
#include <cstdlib>
#include <random>
#include <string>
#include <vector>

class Trial {
public:
  explicit Trial(unsigned Seed) : Seed(Seed), Engine(Seed) {}

  unsigned below(size_t Limit) { return Engine() % Limit; }

  template <typename T> T oneOf(const std::vector<T> &Choices) {
    return Choices[below(Choices.size())];
  }

  std::string text(const std::string &Alphabet, unsigned Longest) {
    std::string Text(below(Longest + 1), ' ');
    for (char &Letter : Text)
      Letter = Alphabet[below(Alphabet.size())];
    return Text;
  }

  void expect(bool Holds, const char *Property) const {
    if (Holds)
      return;
    std::fprintf(stderr, "seed %u: not true: %s\n", Seed, Property);
    std::exit(1);
  }

private:
  unsigned Seed;
  std::mt19937 Engine;
};

#define EXPECT(Random, ...) (Random).expect((__VA_ARGS__), #__VA_ARGS__)

#endif // THRUST_TIDY_TEST_UNIT_PROPERTY_H
