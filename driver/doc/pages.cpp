#include "driver/doc/pages.h"

#include <fmt/core.h>

#include <algorithm>
#include <string_view>

#include "driver/cli/help.h"
#include "frontend/terminal_style.h"

namespace jird::doc {
namespace {

std::string strong(std::string_view text, Markup markup) {
  return styled(style::kBold, text, markup == Markup::Terminal);
}

std::string paragraph(const std::string& text, size_t indent = 0) {
  return text.empty() ? "" : cli::filled(std::string(indent, ' '), text);
}

// Outside backquotes, Markdown would take some characters for its own.
std::string escaped(const std::string& text) {
  std::string out;
  bool is_code = false;
  for (const char c : text) {
    if (c == '`') is_code = !is_code;
    if (!is_code && std::string_view("\\*_<>[]#|&").find(c) != std::string_view::npos) out += '\\';
    out += c;
  }
  return out;
}

// A long one is broken between its parameters.
std::string broken(const std::string& usage) {
  constexpr size_t kColumns = 80;
  std::string lines;
  size_t start = 0;
  size_t gap = 0;
  int depth = 0;
  for (size_t i = 0; i < usage.size(); ++i) {
    depth += static_cast<int>(usage[i] == '(') - static_cast<int>(usage[i] == ')');
    const bool follows_keyword = i > 0 && usage[i - 1] == ':';
    if (usage[i] == ' ' && depth == 1 && !follows_keyword) gap = i;
    if (i - start + 4 < kColumns || gap <= start) continue;
    lines += usage.substr(start, gap - start) + "\n  ";
    start = gap + 1;
  }
  return lines + usage.substr(start) + '\n';
}

std::string usage_lines(const Entry& entry) {
  std::string lines;
  for (const std::string& usage : entry.usages) lines += broken(usage);
  return lines.empty() ? entry.name + '\n' : lines;
}

std::string brief_text(const Entry& entry, Markup markup) {
  return strong(usage_lines(entry), markup) + paragraph(entry.text, 4);
}

std::string markdown_page(const Page& page) {
  std::string text = fmt::format("# `:{}`\n\n{}\n", page.id, escaped(page.introduction));
  for (const Section& section : page.sections) {
    if (!section.introduction.empty()) text += "\n---\n\n" + escaped(section.introduction) + '\n';
    for (const Entry& entry : section.entries) {
      text += fmt::format("\n### `{}` ({})\n", entry.name, entry.kind);
      if (!entry.usages.empty()) text += "\n```scheme\n" + usage_lines(entry) + "```\n";
      if (!entry.text.empty()) text += '\n' + escaped(entry.text) + '\n';
    }
  }
  return text;
}

}  // namespace

std::string module_title(const std::string& id) {
  if (id == "gerbil/core") return "the prelude";
  return id.starts_with("scheme/") ? fmt::format("(scheme {})", id.substr(id.find('/') + 1))
                                   : ':' + id;
}

std::string entry_text(const Entry& entry, const std::vector<std::string>& ids, Markup markup) {
  std::string origin = fmt::format("{} {} of", entry.kind == "interface" ? "An" : "A", entry.kind);
  for (const std::string& id : ids) {
    origin += (&id == ids.data() ? " " : &id == &ids.back() ? " and " : ", ") + module_title(id);
  }
  return brief_text(entry, markup) + paragraph(origin + '.', 4);
}

std::string page_text(const Page& page, Markup markup) {
  if (markup == Markup::Markdown) return markdown_page(page);
  std::string text = strong(':' + page.id, markup) + '\n' + paragraph(page.introduction);
  for (const Section& section : page.sections) {
    if (!section.introduction.empty()) text += '\n' + paragraph(section.introduction);
    for (const Entry& entry : section.entries) text += '\n' + brief_text(entry, markup);
  }
  return text;
}

std::string index_text(const std::vector<Page>& pages, Markup markup) {
  const bool is_markdown = markup == Markup::Markdown;
  std::string text = is_markdown ? "# Reference\n\n| Module | Has |\n|---|---|\n" : "";
  for (const Page& page : pages) {
    const size_t stop = page.introduction.find(". ");
    const std::string summary = page.introduction.substr(0, stop + (stop != std::string::npos));
    text += is_markdown ? fmt::format("| [`:{0}`]({0}.md) | {1} |\n", page.id, escaped(summary))
                        : strong(':' + page.id, markup) + '\n' + paragraph(summary, 4);
  }
  return text;
}

}  // namespace jird::doc
