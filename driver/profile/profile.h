// The sums of a program's samples, and how they are shown.
#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace jird::profile {

// A procedure, or with a line, a place in it. Library code has no file.
struct Place {
  std::string procedure;
  std::string file = {};
  uint32_t line = 0;

  auto operator<=>(const Place&) const = default;
};

struct Sample {
  uint64_t weight = 0;
  std::vector<Place> calls;  // from the outermost
  std::string library_code;  // that the innermost was in, if any
};

// Where the time went, or the allocation.
class Measure {
 public:
  struct Share {
    uint64_t self = 0;
    uint64_t total = 0;
  };
  // A procedure, under one chain of callers. The first node is the whole program.
  struct Node {
    uint64_t weight = 0;
    std::map<Place, size_t> children = {};
  };

  Measure(std::string_view title, std::string (*format_amount)(uint64_t))
      : title(title), format_amount(format_amount) {}

  void add(const Sample& sample);
  [[nodiscard]] uint64_t sum() const { return nodes[0].weight; }
  [[nodiscard]] double percent(uint64_t weight) const {
    return 100.0 * static_cast<double>(weight) / static_cast<double>(sum());
  }
  // As "Time: 1.25 s in 312 samples".
  [[nodiscard]] std::string headline() const;

  std::string_view title;
  std::string (*format_amount)(uint64_t);
  size_t sample_count = 0;
  std::map<Place, Share> procedures;
  std::map<Place, Share> lines;
  std::vector<Node> nodes = {{}};
};

std::string format_nanoseconds(uint64_t amount);
std::string format_bytes(uint64_t amount);
// In a form that cannot drive a terminal.
std::string printable(std::string_view text);

// The procedures and the lines with the largest shares.
std::string format_tables(const Measure& measure);
// An SVG file with a graph for each measure.
std::string draw_flame_graphs(std::string_view program, const std::vector<Measure>& measures);

}  // namespace jird::profile
