// Calls of functions that do next to nothing. The pointers keep them from being inlined, as the
// functions of another library would be.
#include <cstring>
#include <iostream>
#include <string>

namespace {

int (*volatile mix)(int, int) = [](int a, int b) { return (a + b) & 0xFFFFF; };
double (*volatile advance)(double) = [](double x) { return x + 0.5; };
long (*volatile count)(long*) = [](long* counter) { return ++*counter; };
size_t (*volatile length_of)(const char*) = [](const char* text) { return std::strlen(text); };

}  // namespace

int main() {
  constexpr int kTimes = 60'000'000;
  int mixed = 0;
  for (int i = 0; i < kTimes; ++i) mixed = mix(mixed, i);
  double position = 0;
  for (int i = 0; i < kTimes; ++i) position = advance(position);
  long counter = 0;
  long last = 0;
  for (int i = 0; i < kTimes; ++i) last = count(&counter);
  const std::string text = "hello, world";
  size_t length = 0;
  for (int i = 0; i < 1'000'000; ++i) length += length_of(text.c_str());
  std::cout << mixed << '\n'
            << static_cast<long>(position) << '\n'
            << last << '\n'
            << length << '\n';
}
