#include "driver/doc/manual.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <iterator>
#include <memory>
#include <set>
#include <sstream>
#include <stdexcept>
#include <system_error>
#include <tuple>
#include <utility>
#include <vector>

#include "backend/evaluator/session.h"
#include "backend/files.h"
#include "driver/cli/words.h"
#include "driver/doc/comments.h"
#include "driver/doc/pages.h"
#include "driver/doc/reference.h"
#include "frontend/edit_distance.h"
#include "frontend/libraries/detour.h"

namespace jird::doc {
namespace {

namespace fs = std::filesystem;
using cli::Words;

// Those that a program is meant to import, with the prelude first.
std::vector<Page> library_index(const SearchPath& paths) {
  std::vector<Page> pages;
  for (const LibraryPart part : {LibraryPart::Prelude, LibraryPart::Rest}) {
    for (const std::string& id : library_modules(part)) {
      const bool repeats_prelude = id.starts_with("gerbil/core/") || id == "gerbil/polydactyl";
      if (is_internal_id(id) || repeats_prelude) continue;
      const std::string source = read_whole_file(find_source(paths.stdlib_dir / id));
      const Comment comment = first_comment(source);
      if (std::ranges::count(comment, kInternalMark) == 0) pages.push_back({id, prose_of(comment)});
    }
  }
  return pages;
}

[[noreturn]] void give_up(Session& session) {
  session.diagnostics.print();
  throw NotLoaded{};
}

Module& loaded(Session& session, Module* module) {
  if (module == nullptr) give_up(session);
  return *module;
}

// The nearest spellings, and then the shortest names that hold this one.
std::string near_names(const std::string& wanted, const std::set<std::string>& names) {
  constexpr size_t kMostShown = 5;
  constexpr size_t kFarthest = 3;
  std::set<std::pair<size_t, std::string>> ranked;
  for (const std::string& name : names) {
    const size_t limit = std::min(wanted.size() / 3, kFarthest);
    const size_t distance =
        wanted.size() > name.size() + limit ? SIZE_MAX : edit_distance(wanted, name);
    if (distance <= limit) {
      ranked.emplace(distance, name);
    } else if (wanted.size() > 2 && name.find(wanted) != std::string::npos) {
      ranked.emplace(kFarthest + name.size(), name);
    }
  }
  Words shown;
  for (const auto& [rank, name] : ranked) {
    if (shown.size() < kMostShown) shown.push_back('`' + name + '`');
  }
  return shown.empty() ? "" : fmt::format("; did you mean {}?", cli::join(shown, ", "));
}

class Manual {
 public:
  explicit Manual(SearchPath paths) : paths_(std::move(paths)) {}

  std::string text_on(const std::string& topic) {
    if (topic.empty()) return index_text(index_, markup_);
    if (topic.ends_with(".ss") || topic.ends_with(".sld") || topic.ends_with(".scm")) {
      Module& module = loaded(session(), session().frontend.load_as_import(topic));
      return page_text(page_of(module), markup_);
    }
    if (topic.starts_with('(') && topic.ends_with(')')) {
      std::istringstream parts(topic.substr(1, topic.size() - 2));
      const std::string id = cli::join({std::istream_iterator<std::string>(parts), {}}, "/");
      return page_text(page_of(load(id)), markup_);
    }
    return text_on_word(topic);
  }

  void write_markdown(const fs::path& folder) {
    const auto write = [&](const std::string& id, const std::string& text) {
      const fs::path file = folder / (id + ".md");
      make_folders(file.parent_path());
      write_whole_file(file, text);
    };
    write("README", index_text(index_, Markup::Markdown));
    for (const Page& page : index_) {
      write(page.id, page_text(page_of(load(page.id)), Markup::Markdown));
    }
  }

 private:
  // It expands every module from its source, and is made on first use.
  Session& session() {
    if (!session_) {
      session_ = std::make_unique<Session>(machine_.vm(),
                                           SearchPath{paths_.stdlib_dir, paths_.library_dirs},
                                           paths_.stdlib_interface_dir);
      reference_ = std::make_unique<Reference>(session_->frontend.expander());
    }
    return *session_;
  }

  Module& load(const std::string& id) {
    return loaded(session(), session().frontend.load_module(id));
  }

  // The ids of the modules that export it, or else the one that it names. Interface files answer
  // this in a fraction of the time that expanding the whole library takes.
  std::pair<Words, bool> search(const std::string& word) {
    Session quick(machine_.vm(), paths_);
    Expander& x = quick.frontend.expander();
    if (word.size() > 1 && word.starts_with(':')) {
      fs::path file;
      if (!detour(x, nullptr, [&] { file = x.libraries.find(word.substr(1), {}); })) give_up(quick);
      if (!file.empty()) return {{word.substr(1)}, true};
    }
    Words ids;
    std::vector<const Module*> modules;
    for (const Page& page : index_) {
      modules.push_back(&loaded(quick, quick.frontend.load_module(page.id)));
      if (modules.back()->find_export(x.store.name(word)) != nullptr) ids.push_back(page.id);
    }
    if (!ids.empty()) return {ids, false};
    std::set<std::string> names;
    for (const Module* module : modules) {
      names.insert(':' + module->id);
      for (const Export& item : module->exports()) names.insert(x.store.spelling(item.name));
    }
    throw std::runtime_error(
        fmt::format("there is no module or export `{}`{}", word, near_names(word, names)));
  }

  std::string text_on_word(const std::string& word) {
    const auto [ids, is_module] = search(word);
    if (is_module) return page_text(page_of(load(ids[0])), markup_);
    const Name* name = session().frontend.expander().store.name(word);
    std::vector<std::pair<Meaning, Words>> meanings;
    for (const std::string& id : ids) {
      const Meaning meaning = *load(id).find_export(name);
      auto same = std::ranges::find(meanings, meaning, [](auto& known) { return known.first; });
      if (same == meanings.end()) same = meanings.insert(same, {meaning, {}});
      same->second.push_back(id);
    }
    Words texts;
    for (const auto& [meaning, exporters] : meanings) {
      Entry entry = reference_->describe({name, meaning});
      if (entry.text.empty() && entry.home != nullptr) {
        const std::string introduction = reference_->introduction(*entry.home);
        if (!introduction.empty()) entry.text = "Context: " + introduction;
      }
      texts.push_back(entry_text(entry, exporters, markup_));
    }
    return cli::join(texts, "\n");
  }

  // The module's own definitions come first, and what is built in last.
  Page page_of(Module& module) {
    std::vector<Module*> homes{&module};
    std::vector<Entry> entries;
    for (const Export& item : module.exports()) {
      Entry entry = reference_->describe(item);
      if (item.phase > 0) add_sentences(entry.text, "It is for the code of macros.");
      if (entry.home == nullptr && entry.usages.empty()) continue;  // the core notation
      if (entry.home != nullptr && std::ranges::count(homes, entry.home) == 0) {
        homes.push_back(entry.home);
      }
      entries.push_back(std::move(entry));
    }
    homes.push_back(nullptr);
    std::ranges::sort(entries, {}, [](const Entry& e) { return std::tie(e.position, e.name); });
    Page page{module.id, reference_->introduction(module)};
    for (Module* home : homes) {
      Section section{home == &module   ? ""
                      : home != nullptr ? reference_->introduction(*home)
                                        : "These are built into the compiler."};
      for (const Entry& entry : entries) {
        if (entry.home == home) section.entries.push_back(entry);
      }
      if (!section.entries.empty()) page.sections.push_back(std::move(section));
    }
    return page;
  }

  const SearchPath paths_;
  const std::vector<Page> index_ = library_index(paths_);
  const Markup markup_ = isatty(STDOUT_FILENO) != 0 ? Markup::Terminal : Markup::Plain;
  Machine machine_;
  std::unique_ptr<Session> session_;
  std::unique_ptr<Reference> reference_;
};

}  // namespace

std::string manual_text(const SearchPath& paths, const std::string& topic) {
  return Manual(paths).text_on(topic);
}

void write_markdown_manual(const SearchPath& paths, const fs::path& folder) {
  Manual(paths).write_markdown(folder);
}

}  // namespace jird::doc
