// The twin of orders.ss.
#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <cstdint>
#include <cstdio>
#include <map>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace {

struct Json;
using Array = std::vector<Json>;
using Object = std::map<std::string, Json>;

struct Json {
  std::variant<bool, int64_t, double, std::string, Array, Object> value;

  template <typename T>
  [[nodiscard]] const T& at(const std::string& key) const {
    return std::get<T>(std::get<Object>(value).at(key).value);
  }
};

template <typename... Args>
std::string text_of(Args... args) {
  std::array<char, 64> buffer{};
  return {buffer.data(), std::to_chars(buffer.data(), buffer.data() + buffer.size(), args...).ptr};
}

struct Writer {
  std::string out;

  void operator()(bool b) { out += b ? "true" : "false"; }
  void operator()(int64_t n) { out += text_of(n); }
  void operator()(double x) { out += text_of(x); }
  void operator()(const std::string& text) {
    out += '"';
    for (const char c : text) {
      if (c == '"' || c == '\\' || c == '\n') out += '\\';
      out += c == '\n' ? 'n' : c;
    }
    out += '"';
  }
  void operator()(const Array& items) {
    out += '[';
    for (const Json& item : items) {
      if (&item != items.data()) out += ',';
      std::visit(*this, item.value);
    }
    out += ']';
  }
  void operator()(const Object& members) {
    out += '{';
    for (const auto& [key, item] : members) {
      if (out.back() != '{') out += ',';
      (*this)(key);
      out += ':';
      std::visit(*this, item.value);
    }
    out += '}';
  }
};

struct Parser {
  std::string_view rest;

  bool accept(std::string_view word) {
    while (!rest.empty() && rest[0] <= ' ') rest.remove_prefix(1);
    if (!rest.starts_with(word)) return false;
    rest.remove_prefix(word.size());
    return true;
  }
  void expect(std::string_view word) {
    if (!accept(word)) throw std::runtime_error("invalid JSON");
  }
  char take() {
    const char c = rest.at(0);
    rest.remove_prefix(1);
    return c;
  }
  std::string string() {
    std::string text;
    for (char c = take(); c != '"'; c = take()) {
      const bool is_escaped = c == '\\';
      if (is_escaped) c = take();
      text += is_escaped && c == 'n' ? '\n' : c;
    }
    return text;
  }
  template <typename Number>
  Json number() {
    Number n{};
    const auto [end, error] = std::from_chars(rest.data(), rest.data() + rest.size(), n);
    if (error != std::errc{}) throw std::runtime_error("invalid JSON");
    rest.remove_prefix(end - rest.data());
    return {n};
  }
  Json value() {
    if (accept("\"")) return {string()};
    if (accept("[")) {
      Array items;
      while (!accept("]")) {
        if (!items.empty()) expect(",");
        items.push_back(value());
      }
      return {std::move(items)};
    }
    if (accept("{")) {
      Object members;
      while (!accept("}")) {
        if (!members.empty()) expect(",");
        expect("\"");
        std::string key = string();
        expect(":");
        members.emplace(std::move(key), value());
      }
      return {std::move(members)};
    }
    if (accept("true")) return {true};
    if (accept("false")) return {false};
    return rest.at(rest.find_first_not_of("-0123456789")) == '.' ? number<double>()
                                                                 : number<int64_t>();
  }
};

Json make_order(int64_t id) {
  constexpr std::array kCities{"Oslo", "Lima", "Kyoto", "Accra", "Quito"};
  Array lines;
  for (int64_t n = 0; n <= id % 4; ++n) {
    Object line;
    line["sku"].value = "sku-" + text_of(id * 31 + n, 16);
    line["quantity"].value = n + 1;
    line["price"].value = static_cast<double>((id + n) % 400) + 0.25;
    lines.push_back({std::move(line)});
  }
  Object order;
  order["id"].value = id;
  order["customer"].value = "customer " + text_of(id * 7919 % 1000) + " of " + kCities[id % 5];
  order["note"].value = "  said \"ship " + text_of(id) + " now\"\n";
  order["paid"].value = id % 2 == 0;
  order["lines"].value = std::move(lines);
  return {std::move(order)};
}

std::string padded(const std::string& text, size_t width) {
  return std::string(width - std::min(width, text.size()), ' ') + text;
}

std::string report_line(const Json& order) {
  double total = 0;
  for (const Json& line : order.at<Array>("lines")) {
    total += static_cast<double>(line.at<int64_t>("quantity")) * line.at<double>("price");
  }
  std::string customer = order.at<std::string>("customer");
  for (char& c : customer) c = static_cast<char>(std::toupper(c));
  customer.resize(24, ' ');
  const auto& note = order.at<std::string>("note");
  std::string words;
  for (size_t start = note.find_first_not_of(" \n"); start != std::string::npos;) {
    const size_t end = note.find_first_of(" \n", start);
    words += (words.empty() ? "" : "_") + note.substr(start, end - start);
    start = note.find_first_not_of(" \n", end);
  }
  return padded(text_of(order.at<int64_t>("id")), 6) + ' ' + customer + ' ' +
         padded(text_of(total, std::chars_format::fixed, 2), 10) + ' ' + words;
}

std::string base64(std::string_view bytes) {
  constexpr std::string_view kDigits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (size_t i = 0; i < bytes.size(); i += 3) {
    uint32_t bits = 0;
    for (size_t k = i; k < i + 3; ++k) {
      bits = bits << 8 | (k < bytes.size() ? static_cast<uint8_t>(bytes[k]) : 0);
    }
    for (size_t k = 0; k < 4; ++k) {
      text += i + k <= bytes.size() ? kDigits[bits >> (18 - 6 * k) & 63] : '=';
    }
  }
  return text;
}

}  // namespace

int main() try {
  size_t sum = 0;
  for (int64_t batch = 0; batch < 300; ++batch) {
    Array orders;
    for (int64_t id = batch * 500; id < (batch + 1) * 500; ++id) orders.push_back(make_order(id));
    Writer writer;
    writer(orders);
    const Json parsed = Parser{writer.out}.value();
    std::string report;
    for (const Json& order : std::get<Array>(parsed.value)) {
      if (!report.empty()) report += '\n';
      report += report_line(order);
    }
    sum += writer.out.size();
    for (const char c : base64(report)) sum = (sum * 31 + c) & 0xFFFFFFF;
  }
  std::printf("%zu\n", sum);
} catch (const std::exception& error) {
  std::puts(error.what());
  return 1;
}
