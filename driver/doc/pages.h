// Entries as text for a terminal, or as Markdown.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "driver/doc/entry.h"

namespace jird::doc {

enum class Markup : uint8_t { Plain, Terminal, Markdown };

// The entries that one file defines, and the comment that starts it.
struct Section {
  std::string introduction;
  std::vector<Entry> entries = {};
};

struct Page {
  std::string id;  // of the module
  std::string introduction;
  std::vector<Section> sections = {};
};

// "the prelude", "(scheme base)" or ":std/sort".
std::string module_title(const std::string& id);

// `ids` are those of the modules that export it.
std::string entry_text(const Entry& entry, const std::vector<std::string>& ids, Markup markup);
std::string page_text(const Page& page, Markup markup);
// In Markdown, it links to ID.md for each page.
std::string index_text(const std::vector<Page>& pages, Markup markup);

}  // namespace jird::doc
