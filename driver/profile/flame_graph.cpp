// Flame graphs: a procedure is a bar as wide as its share, and what it calls stands on it.
#include <fmt/core.h>

#include <algorithm>

#include "driver/profile/profile.h"
#include "runtime/symbols.h"
#include "runtime/text/utf8.h"

namespace jird::profile {
namespace {

// In pixels.
constexpr double kMargin = 10;
constexpr double kGraphWidth = 1180;
constexpr double kBarHeight = 18;
constexpr double kHeadingHeight = 44;
constexpr double kCharacterWidth = 7.3;
constexpr double kNarrowestBar = 0.3;

// It is cut short to fit so many characters.
std::string xml_text(std::string_view raw, size_t room = SIZE_MAX) {
  const std::string clean = printable(raw);
  std::vector<std::string> characters;
  for (std::string_view rest = clean; !rest.empty();) {
    const DecodedChar c = decode_utf8(rest);
    const uint32_t code = c.code == 0xFFFE || c.code == 0xFFFF ? 0xFFFD : c.code;
    const bool is_plain = code < 0x7F && code != '<' && code != '>' && code != '&';
    characters.push_back(is_plain ? std::string(1, rest[0]) : fmt::format("&#{};", code));
    rest.remove_prefix(c.size);
  }
  if (characters.size() > room) {
    if (room < 3) return "";
    characters.resize(room - 1);
    characters.emplace_back("&#8230;");
  }
  std::string text;
  for (const std::string& character : characters) text += character;
  return text;
}

struct Bar {
  const Place* place;
  size_t node;
  size_t level;
  double left;
};

double width_of(const Measure& measure, size_t node) {
  return kGraphWidth * measure.percent(measure.nodes[node].weight) / 100;
}

std::vector<Bar> lay_out_bars(const Measure& measure, const Place& whole) {
  std::vector<Bar> bars;
  if (measure.sum() != 0) bars.push_back({&whole, 0, 0, kMargin});
  for (size_t i = 0; i < bars.size(); ++i) {
    double left = bars[i].left;
    for (const auto& [place, child] : measure.nodes[bars[i].node].children) {
      const double width = width_of(measure, child);
      if (width >= kNarrowestBar) bars.push_back({&place, child, bars[i].level + 1, left});
      left += width;
    }
  }
  return bars;
}

// The user's procedures are warm, and library code is blue.
std::string colour_of(const Bar& bar) {
  if (bar.level == 0) return "#ddd";
  const uint64_t hash = hash_text(bar.place->procedure);
  const uint64_t shade = hash % 90;
  return bar.place->file.empty() ? fmt::format("rgb({},{},245)", 130 + shade / 2, 180 + shade / 3)
                                 : fmt::format("rgb(250,{},{})", 130 + shade, 70 + hash / 90 % 50);
}

std::string draw_bar(const Measure& measure, const Bar& bar, double top) {
  const uint64_t weight = measure.nodes[bar.node].weight;
  const double width = width_of(measure, bar.node);
  const Place& place = *bar.place;
  const std::string tip =
      fmt::format("{}{}{}: {}, {:.1f}%", place.procedure, place.file.empty() ? "" : ", ",
                  place.file, measure.format_amount(weight), measure.percent(weight));
  const auto room = static_cast<size_t>(std::max(width - 6, 0.0) / kCharacterWidth);
  return fmt::format(
      R"(<g><title>{}</title><rect x="{:.1f}" y="{}" width="{:.1f}" height="{}" rx="2" fill="{}"/>)"
      R"(<text x="{:.1f}" y="{}">{}</text></g>)"
      "\n",
      xml_text(tip), bar.left, top, width, kBarHeight - 1, colour_of(bar), bar.left + 3, top + 13,
      xml_text(place.procedure, room));
}

}  // namespace

std::string draw_flame_graphs(std::string_view program, const std::vector<Measure>& measures) {
  const Place whole{std::string(program)};
  std::string shapes;
  double bottom = 0;
  for (const Measure& measure : measures) {
    shapes += fmt::format(R"(<text x="{}" y="{}" font-size="15" font-weight="bold">{}</text>)"
                          "\n",
                          kMargin, bottom + 30, xml_text(measure.headline()));
    const std::vector<Bar> bars = lay_out_bars(measure, whole);
    const auto rise = [](const Bar& bar) {
      return static_cast<double>(bar.level + 1) * kBarHeight;
    };
    bottom += kHeadingHeight + (bars.empty() ? 0 : rise(bars.back()));
    for (const Bar& bar : bars) shapes += draw_bar(measure, bar, bottom - rise(bar));
  }
  return fmt::format(
      R"(<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}"
     font-family="monospace" font-size="12">
<title>Profile of {2}</title>
<style>g rect {{ stroke: white; stroke-width: 0.5 }} g:hover rect {{ stroke: black }}</style>
<rect width="100%" height="100%" fill="white"/>
{3}</svg>
)",
      kGraphWidth + 2 * kMargin, bottom + kMargin, xml_text(program), shapes);
}

}  // namespace jird::profile
