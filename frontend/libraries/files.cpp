#include "frontend/libraries/files.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>

#include "frontend/reader.h"

namespace jird {
namespace {

namespace fs = std::filesystem;

constexpr SourceError<std::string, std::string> kUnreadable{"unreadable-file",
                                                            "cannot read {}: {}"};
constexpr SourceError<std::string> kIncludeCycle{"include-cycle",
                                                 "these files include each other: {}"};

fs::path canonical_or_same(const fs::path& path) {
  std::error_code error;
  fs::path canonical = fs::canonical(path, error);
  return error ? path : canonical;
}

bool is_within(const fs::path& path, const fs::path& folder) {
  return !folder.empty() && std::ranges::mismatch(folder, path).in1 == folder.end();
}

}  // namespace

Files::Files(Expander& x, const fs::path& stdlib_dir)
    : x_(x), canonical_stdlib_dir_(canonical_or_same(stdlib_dir)) {}

std::vector<Syntax*> Files::read(const fs::path& path, const Syntax* where) {
  return read(path, where != nullptr ? where->span() : Span{}, false, nullptr);
}

std::vector<Syntax*> Files::include(SyntaxList names, bool fold_case) {
  std::vector<Syntax*> forms;
  for (Syntax* name : names) {
    const std::string relative = x_.parse_string(name, "a file name in a string");
    if (relative.find('\0') != std::string::npos) x_.reject_shape(name, "a file name");
    const SourceFile& includer = x_.sources.file_of(name->span());
    const auto included =
        read(fs::path(includer.path).parent_path() / relative, name->span(), fold_case, &includer);
    forms.insert(forms.end(), included.begin(), included.end());
  }
  return forms;
}

std::vector<Syntax*> Files::read(const fs::path& path, Span where, bool fold_case,
                                 const SourceFile* includer) {
  Origin origin{canonical_or_same(path), includer};
  reject_cycle(origin, where);
  const bool is_library = is_within(origin.canonical_path, canonical_stdlib_dir_);
  const SourceFile& file = x_.sources.add(path.string(), read_text(path, where), is_library);
  origins_.emplace(&file, std::move(origin));
  auto forms = read_syntax(file, fold_case, x_.datums.vm(), x_.store, x_.diagnostics);
  if (!forms) throw FormRejected{};
  return std::move(*forms);
}

std::string Files::read_text(const fs::path& path, Span where) {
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
