#include "driver/doc/command.h"

#include <cstdlib>
#include <memory>
#include <vector>

#include "backend/child_process.h"
#include "backend/files.h"
#include "driver/commands.h"
#include "driver/descriptions.h"
#include "driver/doc/manual.h"
#include "driver/installation.h"
#include "frontend/deep_stack.h"

namespace jird::doc {
namespace {

struct Query {
  Request source;
  std::string topic;
  std::string markdown_dir;
};

int answer(const Query& query) {
  if (!query.markdown_dir.empty() && !query.topic.empty()) {
    throw cli::UsageError{"`--markdown` writes the whole reference, and takes no TOPIC"};
  }
  const auto write = [&] {
    const SearchPath paths = search_path(query.source.library_dirs);
    if (query.markdown_dir.empty()) {
      write_standard_output(manual_text(paths, query.topic));
    } else {
      write_markdown_manual(paths, query.markdown_dir);
    }
    return EXIT_SUCCESS;
  };
  try {
    return run_on_deep_stack(write);
  } catch (const NotLoaded&) {
    return EXIT_FAILURE;
  }
}

}  // namespace

std::string ask_new_process(const std::string& topic) {
  return run_child({support_dir() / "../../bin/jird", "doc", "--", topic}, {}).output;
}

}  // namespace jird::doc

namespace jird {

cli::Command describe_doc() {
  const auto query = std::make_shared<doc::Query>();
  const std::vector<cli::Option> own = {
      {.names = {"--markdown"},
       .value = "DIR",
       .summary = "Write the whole reference there, as a page for each module",
       .into = &query->markdown_dir},
  };
  return {
      .name = "doc",
      .summary = "Show the reference for a name or a module",
      .details =
          "The entries come from the definitions themselves: their parameters, contracts "
          "and documentation strings, and the comment above each.",
      .operands = {{.name = "TOPIC",
                    .summary = "A name of the library, a module such as `:std/sort`, or a file; "
                               "without one, the modules are listed",
                    .into = &query->topic,
                    .is_optional = true}},
      .options = cli::joined(own, source_options(query->source)),
      .examples =
          {
              {"jird doc string-split", "Show its entry in each module that has one"},
              {"jird doc :std/sort", "Show all that the module exports"},
              {"jird doc -- '->>'", "Look up a name that starts with a dash"},
              {"jird doc --markdown reference", "Write every page into `reference/`"},
          },
      .variables = source_variables(),
      .run = [query] { return doc::answer(*query); },
  };
}

}  // namespace jird
