// Turns the Unicode Character Database into the tables that runtime/text/unicode.cpp includes.
#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <functional>
#include <iostream>
#include <map>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

namespace {

namespace fs = std::filesystem;

constexpr uint32_t kCodeCount = 0x110000;

using Fields = std::vector<std::string>;
using Codes = std::vector<uint32_t>;

struct CodeSet {
  std::vector<bool> members = std::vector<bool>(kCodeCount);

  void add(uint32_t first, uint32_t last) {
    for (uint32_t code = first; code <= last; ++code) members.at(code) = true;
  }
};

struct CaseMapping {
  std::map<uint32_t, uint32_t> simple;
  std::map<uint32_t, Codes> full;
};

struct Database {
  std::map<std::string, CodeSet> sets{{"Alphabetic", {}}, {"White_Space", {}},    {"Uppercase", {}},
                                      {"Lowercase", {}},  {"Case_Ignorable", {}}, {"Cased", {}},
                                      {"Graphic", {}}};
  Codes digit_zeros;
  CaseMapping upper;
  CaseMapping lower;
  CaseMapping fold;
};

std::string trimmed(const std::string& text) {
  const size_t first = text.find_first_not_of(" \t\r");
  if (first == std::string::npos) return "";
  return text.substr(first, text.find_last_not_of(" \t\r") - first + 1);
}

uint32_t parse_code(const std::string& text) { return std::stoul(text, nullptr, 16); }

Codes parse_codes(const std::string& text) {
  Codes codes;
  std::istringstream words(text);
  for (std::string word; words >> word;) codes.push_back(parse_code(word));
  return codes;
}

void read_records(const fs::path& path, const std::function<void(const Fields&)>& use) {
  std::ifstream file(path);
  if (!file) throw std::runtime_error("cannot read " + path.string());
  size_t number = 0;
  for (std::string line; std::getline(file, line);) {
    ++number;
    line = trimmed(line.substr(0, line.find('#')));
    if (line.empty()) continue;
    Fields fields;
    std::istringstream record(line + ';');
    for (std::string field; std::getline(record, field, ';');) fields.push_back(trimmed(field));
    try {
      use(fields);
    } catch (const std::logic_error&) {
      throw std::runtime_error(path.string() + ":" + std::to_string(number) + ": malformed record");
    }
  }
}

void read_characters(const fs::path& path, Database& database) {
  enum : uint8_t { kCode, kName, kCategory, kDecimalDigit = 6, kUpper = 12, kLower };
  uint32_t previous = 0;
  read_records(path, [&](const Fields& fields) {
    const uint32_t code = parse_code(fields.at(kCode));
    // Two records, for its first code and its last, stand for a block of like characters.
    const uint32_t first = fields.at(kName).ends_with("Last>") ? previous : code;
    previous = code;
    const std::string& category = fields.at(kCategory);
    if (category.find_first_of("LMNPS") == 0) database.sets["Graphic"].add(first, code);
    if (category.starts_with('P')) database.sets["Punctuation"].add(first, code);
    if (category.starts_with('S')) database.sets["Symbol"].add(first, code);
    if (category == "Lt") database.sets["Titlecase"].add(first, code);
    if (category == "Nd") database.sets["Digit"].add(first, code);
    if (category == "Zs") database.sets["Space"].add(first, code);
    if (fields.at(kDecimalDigit) == "0") database.digit_zeros.push_back(code);
    if (!fields.at(kUpper).empty()) database.upper.simple[code] = parse_code(fields[kUpper]);
    if (!fields.at(kLower).empty()) database.lower.simple[code] = parse_code(fields[kLower]);
  });
}

void read_properties(const fs::path& path, Database& database) {
  read_records(path, [&](const Fields& fields) {
    const auto set = database.sets.find(fields.at(1));
    if (set == database.sets.end()) return;
    const std::string& range = fields[0];
    const size_t dots = range.find("..");
    set->second.add(parse_code(range),
                    parse_code(dots == std::string::npos ? range : range.substr(dots + 2)));
  });
}

void read_special_casing(const fs::path& path, Database& database) {
  enum : uint8_t { kCode, kLower, kTitle, kUpper, kCondition };
  read_records(path, [&](const Fields& fields) {
    if (!fields.at(kCondition).empty()) return;
    database.lower.full[parse_code(fields[kCode])] = parse_codes(fields[kLower]);
    database.upper.full[parse_code(fields[kCode])] = parse_codes(fields[kUpper]);
  });
}

void read_folding(const fs::path& path, Database& database) {
  read_records(path, [&](const Fields& fields) {
    const uint32_t code = parse_code(fields[0]);
    const std::string& status = fields.at(1);
    if (status == "C" || status == "S") database.fold.simple[code] = parse_code(fields.at(2));
    if (status == "F") database.fold.full[code] = parse_codes(fields.at(2));
  });
}

void write_codes(std::ostream& out, const std::string& name, const Codes& codes) {
  out << "constexpr uint32_t k" << name << "[] = {\n";
  for (const uint32_t code : codes) out << "  " << code << ",\n";
  out << "};\n";
}

void write_set(std::ostream& out, std::string name, const CodeSet& set) {
  Codes changes;
  for (uint32_t code = 0; code < kCodeCount; ++code) {
    if (set.members[code] != (changes.size() % 2 != 0)) changes.push_back(code);
  }
  std::erase(name, '_');
  write_codes(out, name, changes);
}

void write_runs(std::ostream& out, const std::string& name, const CaseMapping& mapping) {
  struct Run {
    uint32_t first;
    uint32_t last;
    uint32_t stride;
    int64_t offset;
  };
  std::vector<Run> runs;
  for (const auto [code, mapped] : mapping.simple) {
    const int64_t offset = int64_t{mapped} - code;
    if (!runs.empty() && runs.back().offset == offset) {
      Run& run = runs.back();
      // In many blocks the two cases alternate.
      if (run.first == run.last && code == run.last + 2) run.stride = 2;
      if (code == run.last + run.stride) {
        run.last = code;
        continue;
      }
    }
    runs.push_back({code, code, 1, offset});
  }
  out << "constexpr CaseRun k" << name << "Runs[] = {\n";
  for (const Run& run : runs) {
    out << "  {" << run.first << ", " << run.last << ", " << run.stride << ", " << run.offset
        << "},\n";
  }
  out << "};\n";
}

void write_specials(std::ostream& out, const std::string& name, const CaseMapping& mapping) {
  out << "constexpr SpecialCase k" << name << "Specials[] = {\n";
  for (const auto& [code, mapped] : mapping.full) {
    const auto simple = mapping.simple.find(code);
    if (mapped == Codes{simple == mapping.simple.end() ? code : simple->second}) continue;
    out << "  {" << code << ", {";
    for (const uint32_t each : mapped) out << each << ", ";
    out << "}},\n";
  }
  out << "};\n";
}

void write_tables(const fs::path& path, const Database& database) {
  // The build must never see a partly written file.
  const fs::path partial = path.string() + ".partial";
  std::ofstream out(partial);
  out << "// Generated by make_unicode_tables from the Unicode Character Database.\n";
  for (const auto& [name, set] : database.sets) write_set(out, name, set);
  write_codes(out, "DigitZeros", database.digit_zeros);
  for (const auto& [name, mapping] : {std::pair{"Upper", &database.upper},
                                      {"Lower", &database.lower},
                                      {"Fold", &database.fold}}) {
    write_runs(out, name, *mapping);
    write_specials(out, name, *mapping);
  }
  out.close();
  if (!out) throw std::runtime_error("cannot write " + path.string());
  fs::rename(partial, path);
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 3) throw std::runtime_error("usage: make_unicode_tables UNICODE_DIR OUTPUT_FILE");
  const fs::path directory = argv[1];
  Database database;
  read_characters(directory / "UnicodeData.txt", database);
  read_properties(directory / "DerivedCoreProperties.txt", database);
  read_properties(directory / "PropList.txt", database);
  read_special_casing(directory / "SpecialCasing.txt", database);
  read_folding(directory / "CaseFolding.txt", database);
  write_tables(argv[2], database);
  return 0;
} catch (const std::exception& error) {
  std::cerr << "make_unicode_tables: " << error.what() << '\n';
  return 1;
}
