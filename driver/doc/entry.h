// What the reference says of one name. The rest of this folder:
//
//   comments   the prose in a source file       usages   how a definition is used, from its syntax
//   reference  from meanings to entries         classes  the entries that a class brings
//   pages      entries as text or Markdown      manual   from a topic to its entries
//   command    `jird doc`
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace jird {
struct Module;
}

namespace jird::doc {

struct Entry {
  std::string name;
  std::string_view kind = "variable";    // or "procedure", "form", "class" and the like
  std::vector<std::string> usages = {};  // such as "(take items count) => :list"
  std::string text = {};
  // Where it is defined. What is built into the compiler has no home.
  Module* home = nullptr;
  size_t position = 0;
};

// The same under another name, in its usages too.
inline Entry renamed(Entry entry, const std::string& name) {
  for (std::string& usage : entry.usages) {
    const size_t start = usage.find_first_not_of('(');
    const size_t length = usage.find_first_of(" )", start) - start;
    if (usage.substr(start, length) == entry.name) usage.replace(start, length, name);
  }
  entry.name = name;
  return entry;
}

inline void add_sentences(std::string& text, std::string_view more) {
  if (!text.empty() && !more.empty()) text += ' ';
  text += more;
}

}  // namespace jird::doc
