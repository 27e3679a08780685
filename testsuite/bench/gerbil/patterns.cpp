// The twin of patterns.ss.
#include <array>
#include <cstdio>
#include <exception>
#include <regex>
#include <string>
#include <vector>

namespace {

std::string log_line(int n) {
  std::array<char, 128> line{};
  const int size = std::snprintf(
      line.data(), line.size(),
      R"(10.%d.%d.7 - user%d "%s /shop/item/%d?ref=%x" %d from dev%d@example.org)", n % 256,
      n * 13 % 256, n % 97, n % 3 == 0 ? "POST" : "GET", n * 7, n, n % 11 == 0 ? 404 : 200, n % 50);
  return {line.data(), line.data() + size};
}

struct Scorer {
  std::regex request{R"re(^(\d+\.\d+\.\d+\.\d+) - (\w+) "(GET|POST) ([^ "]+)" (\d{3}))re"};
  std::regex separator{"[/?=]"};
  std::regex number{R"(\d+)"};
  std::regex mail{R"(([a-z0-9]+)@[a-z]+\.(?:com|org))"};
  std::regex trouble{"error|timeout|\" 404"};

  [[nodiscard]] size_t score(const std::string& line) const {
    std::smatch parts;
    std::smatch sender;
    std::regex_search(line, parts, request, std::regex_constants::match_continuous);
    std::regex_search(line, sender, mail);
    const std::string path = parts.str(4);
    const std::vector<std::string> steps(
        std::sregex_token_iterator(path.begin(), path.end(), separator, -1), {});
    return parts.str(1).size() + parts.str(2).size() + std::stoi(parts.str(5)) + steps.size() +
           std::regex_replace(path, number, "<$&>").size() + sender.str(1).size() +
           (std::regex_search(line, trouble) ? 1 : 0);
  }
};

}  // namespace

int main() try {
  const Scorer scorer;
  size_t sum = 0;
  for (int n = 0; n < 100000; ++n) sum += scorer.score(log_line(n));
  std::printf("%zu\n", sum);
} catch (const std::exception& error) {
  std::puts(error.what());
  return 1;
}
