#include "frontend/libraries/files.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>

#include "frontend/interface/compiled_module.h"
#include "frontend/libraries/file_kinds.h"
#include "frontend/reader.h"
#include "runtime/io/lexer.h"
#include "runtime/settings.h"

namespace jird {
namespace {

namespace fs = std::filesystem;

constexpr SourceError<std::string, std::string> kUnreadable{"unreadable-file",
                                                            "cannot read {}: {}"};
constexpr SourceError<std::string> kIncludeCycle{"include-cycle",
                                                 "these files include each other: {}"};

// Where the first list of a text ends, or else the text.
size_t end_of_first_list(Vm* vm, std::string_view text) {
  Lexer lexer(vm, text, text.starts_with("\xEF\xBB\xBF") ? 3 : 0, {.dialect = Dialect::Gerbil});
  for (int depth = 0;;) {
    const Token token = lexer.next();
    if (token.kind == TokenKind::End || token.kind == TokenKind::Error) return text.size();
    const bool is_bracket = token.kind != TokenKind::Atom;
    if (is_bracket && text[token.end - 1] == '(') ++depth;
    if (is_bracket && text[token.end - 1] == ')' && --depth == 0) return token.end;
  }
}

}  // namespace

fs::path canonical_or_same(const fs::path& path) {
  std::error_code error;
  fs::path canonical = fs::canonical(path, error);
  return error ? path : canonical;
}

Files::Files(Expander& x, const fs::path& stdlib_dir)
    : x_(x), canonical_stdlib_dir_(canonical_or_same(stdlib_dir)) {}

bool Files::is_stdlib(const fs::path& canonical_path) const {
  const fs::path& folder = canonical_stdlib_dir_;
  return !folder.empty() && std::ranges::mismatch(folder, canonical_path).in1 == folder.end();
}

FileForms Files::read(const fs::path& path, Dialect dialect, Span where) {
  return parse(add(path, where, nullptr), false, dialect);
}

FileForms Files::read_first_datum(const fs::path& path) {
  std::string text = read_text(path, {});
  text.resize(end_of_first_list(x_.datums.vm(), text));
  return parse(x_.sources.add(path.string(), std::move(text), false), false, Dialect::Gerbil);
}

fs::path Files::parse_path(Syntax* name) {
  std::string relative = x_.parse_string(name, "a file name in a string");
  if (relative.find('\0') != std::string::npos) x_.reject_shape(name, "a file name");
  const fs::path home = environment_variable("HOME");
  if (relative.starts_with("~/") && !home.empty()) return home / relative.substr(2);
  if (!name->span()) return relative;
  return fs::path(x_.sources.file_of(name->span()).path).parent_path() / relative;
}

std::vector<Syntax*> Files::include(SyntaxList names, bool fold_case) {
  std::vector<Syntax*> forms;
  for (Syntax* name : names) {
    const fs::path path = parse_path(name);
    const SourceFile* includer = name->span() ? &x_.sources.file_of(name->span()) : nullptr;
    const SourceFile& file =
        add(path, name->span(), origins_.contains(includer) ? includer : nullptr);
    const bool is_gerbil = x_.environment.module().is_gerbil || is_gerbil_source(path);
    const FileForms included = parse(file, fold_case, is_gerbil ? Dialect::Gerbil : Dialect::R7rs);
    forms.insert(forms.end(), included.forms.begin(), included.forms.end());
  }
  return forms;
}

const SourceFile& Files::add(const fs::path& path, Span where, const SourceFile* includer) {
  Origin origin{canonical_or_same(path), includer};
  reject_cycle(origin, where);
  const SourceFile& file =
      x_.sources.add(path.string(), read_text(path, where), is_stdlib(origin.canonical_path));
  origins_.emplace(&file, std::move(origin));
  inputs.files.push_back(&file);
  return file;
}

FileForms Files::parse(const SourceFile& file, bool fold_case, Dialect dialect) {
  auto forms = read_syntax(file, fold_case, x_.datums.vm(), x_.store, x_.diagnostics, dialect);
  if (!forms) throw FormRejected{};
  return {&file, std::move(*forms)};
}

std::string Files::read_text(const fs::path& path, Span where) {
  if (const std::string* text = inputs.stored ? inputs.stored->text_of(path) : nullptr)
    return *text;
  const auto refuse = [&](const std::string& reason) {
    x_.diagnostics.report(kUnreadable, where, path.string(), reason);
    throw FormRejected{};
  };
  const auto close = [](FILE* file) { std::fclose(file); };
  const std::unique_ptr<FILE, decltype(close)> file(std::fopen(path.c_str(), "rb"));
  if (!file) refuse(std::generic_category().message(errno));

  std::string text;
  std::array<char, 16384> buffer;
  while (const size_t size = std::fread(buffer.data(), 1, buffer.size(), file.get())) {
    text.append(buffer.data(), size);
    if (x_.sources.size() + text.size() > SourceMap::kMaxBytes) {
      refuse(fmt::format("a program may have {} MB of source", SourceMap::kMaxBytes >> 20));
    }
  }
  if (std::ferror(file.get()) != 0) refuse(std::generic_category().message(errno));
  return text;
}

void Files::reject_cycle(const Origin& origin, Span where) const {
  std::vector<const SourceFile*> chain;
  for (const SourceFile* file = origin.includer; file; file = origins_.at(file).includer) {
    chain.push_back(file);
    if (origins_.at(file).canonical_path != origin.canonical_path) continue;
    std::string shown;
    for (; !chain.empty(); chain.pop_back()) shown += chain.back()->path + " -> ";
    x_.diagnostics.report(kIncludeCycle, where, shown + file->path);
    throw FormRejected{};
  }
}

}  // namespace jird
