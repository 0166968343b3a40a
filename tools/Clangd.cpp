namespace clang::clangd {
int clangdMain(int Count, char **Arguments);
} // namespace clang::clangd

int main(int Count, char **Arguments) {
  return clang::clangd::clangdMain(Count, Arguments);
}
