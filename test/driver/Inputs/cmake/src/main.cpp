int main() { return FACTOR - 2; }
