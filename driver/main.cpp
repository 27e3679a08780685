// The command line of `jird`.
#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <new>
#include <string>
#include <string_view>
#include <vector>

#include "backend/externals.h"
#include "driver/cache.h"
#include "driver/commands.h"
#include "driver/compilation.h"
#include "driver/foreign_code.h"
#include "driver/library_build.h"
#include "driver/type_commands.h"

namespace jird {
namespace {

void add_library_option(CLI::App& command, Request& request) {
  command
      .add_option("-I", request.library_dirs,
                  "Look for libraries in DIR, after FILE's own folder; may be repeated")
      ->option_text("DIR")
      ->allow_extra_args(false)
      ->check(CLI::ExistingDirectory);
}

CLI::App* add_command(CLI::App& app, const char* name, const char* summary, Request& request) {
  CLI::App* command = app.add_subcommand(name, summary);
  command->add_option("FILE", request.file, "The source file")->required()->type_name("");
  add_library_option(*command, request);
  return command;
}

void add_optimizer_options(CLI::App& command, Request& request) {
  command
      .add_option_function<std::string>(
          "-O", [&request](const std::string& level) { request.optimize = level != "0"; },
          "-O0 builds sooner and runs slower; -O2 is the default")
      ->option_text("LEVEL")
      ->multi_option_policy(CLI::MultiOptionPolicy::TakeLast)
      ->check(CLI::IsMember({"0", "2"}));
  command
      .add_option("--skip", request.passes.skipped, "Leave out an optimization; may be repeated")
      ->option_text("PASS")
      ->allow_extra_args(false)
      ->check(CLI::IsMember(optimization_names()));
}

struct TypeRequest {
  TypeQuestion question = {};
  std::vector<std::string> operands;
  Request source;
};

CLI::App* add_types_command(CLI::App& app, TypeRequest& request) {
  CLI::App* command =
      app.add_subcommand("types", "Show the types of a file, or compare and simplify types");
  CLI::App* choices = command->add_option_group("Questions")->require_option(1);
  const auto add = [&](const char* name, TypeQuestion question, int count, const char* summary) {
    choices->add_option(name, request.operands, summary)
        ->type_size(count)
        ->expected(1)
        ->allow_extra_args(false)
        ->option_text(count == 1 ? "A" : "A B")
        ->each([&request, question](const std::string&) { request.question = question; });
  };
  choices->add_option("FILE", request.source.file, "The type of each of its top-level variables");
  add_library_option(*command, request.source);
  add("--subtype", TypeQuestion::Subtype, 2, "Whether every value of A is in B");
  add("--overlaps", TypeQuestion::Overlaps, 2, "Whether some value is in both");
  add("--refine", TypeQuestion::Refine, 2, "The type of the values in both");
  add("--normalize", TypeQuestion::Normalize, 1, "The normal form of A");
  return command;
}

// How many words of `jird run ...` are ours: those up to and including FILE.
int count_own_words(const CLI::App& run, int argc, char** argv) {
  for (int i = 2; i < argc; ++i) {
    const std::string word = argv[i];
    if (word == "--") return std::min(i + 2, argc);
    if (!word.starts_with('-')) return i + 1;
    const CLI::Option* option = run.get_option_no_throw(word);
    if (option != nullptr && option->get_items_expected_min() > 0) ++i;
  }
  return argc;
}

// CLI11 has no long option with one dash. They stand among the words that are not a program's own.
void take_foreign_options(int& argc, char** argv) {
  const std::string_view command = argc > 1 ? argv[1] : "";
  const bool passes_words_on = command == "run" || command == "gxi";
  for (int i = 2; i + 1 < argc && argv[i] != std::string_view("--");) {
    if (take_foreign_option(argv[i], argv[i + 1])) {
      std::copy(argv + i + 2, argv + argc + 1, argv + i);
      argc -= 2;
    } else if (passes_words_on && argv[i][0] != '-') {
      return;
    } else {
      const std::string_view word = argv[i];
      i += word == "-I" || word == "-O" || word == "-o" || word == "-e" ? 2 : 1;
    }
  }
}

int dispatch(int argc, char** argv) {
  foreign_code_loader = load_foreign_code;
  take_foreign_options(argc, argv);
  Request request;
  // Its words mean what they do for Gerbil, and a script should not wait for the parser below.
  if (argc > 1 && std::string_view(argv[1]) == "gxi") {
    request.program_args.assign(argv + 2, argv + argc);
    return gxi_command(request);
  }

  CLI::App app("jird compiles Gerbil and R7RS Scheme programs to native executables.", "jird");
  app.set_version_flag("--version", "jird " JIRD_VERSION, "Print the version and exit");
  app.require_subcommand(0, 1);
  app.get_formatter()->label("SUBCOMMAND", "COMMAND");
  app.group("Commands");

  CLI::App* build = add_command(app, "build", "Make an executable", request);
  build
      ->add_option("-o", request.output,
                   "The file to write; by default FILE's stem, in this folder")
      ->option_text("OUT");
  add_optimizer_options(*build, request);
  build->add_flag("-S", request.stop_before_clang, "Stop before clang, and write OUT.c and OUT.ir");
  build->add_flag("--count-checks", request.passes.counts_checks,
                  "Make the program print how many type checks it ran");
  build->add_flag("--time-passes", request.passes.shows_times, "Print the time of each step");

  CLI::App* run = add_command(app, "run", "Build a program in the cache, and run it", request);
  add_optimizer_options(*run, request);
  run->add_flag("--interpret", request.interpret, "Run it as bytecode, without clang");
  run->footer("Options go before FILE. All that follows FILE is passed to the program.");

  CLI::App* repl = app.add_subcommand("repl", "Read, evaluate and print");
  add_library_option(*repl, request);
  repl->add_option("--lang", request.language, "gerbil, which is the default, or r7rs")
      ->option_text("NAME")
      ->check(CLI::IsMember({"gerbil", "r7rs"}));
  app.add_subcommand("gxi", "Run scripts, with the command line of Gerbil's gxi");

  CLI::App* check = add_command(app, "check", "Report errors and warnings only", request);
  check->add_flag("--werror", request.warnings_are_errors, "Fail on a warning too");
  check->add_flag("--notes", request.notes, "Note each specialized call and each removed check");

  CLI::App* explain =
      add_command(app, "explain", "Show which checks are removed, and why", request);
  explain->add_flag("--json", request.json, "Print an array with one object for each check");

  TypeRequest asked;
  CLI::App* types = add_types_command(app, asked);

  CLI::App* ir = add_command(app, "ir", "Print the intermediate representation", request);
  ir->add_option("--after", request.last_pass, "Stop after this pass; by default after the last")
      ->option_text("PASS");
  ir->add_flag("--interface", request.interface, "Print the signatures and summaries instead");
  add_optimizer_options(*ir, request);

  // For the stages of jird's own build; an empty group keeps it out of the help.
  CLI::App* bootstrap = app.add_subcommand("bootstrap")->group("");
  std::string stage;
  bootstrap->add_option("STAGE", stage)->required()->check(CLI::IsMember({"prelude", "library"}));

  app.footer(fmt::format(
      "`jird COMMAND --help` lists a command's options.\n\n"
      "For modules with C in them, `build`, `run`, `repl` and `gxi` take:\n"
      "  -cc-options WORDS           Options for compiling that C; also in JIRD_CC_OPTIONS\n"
      "  -ld-options WORDS           Options for linking it; also in JIRD_LD_OPTIONS\n\n"
      "Environment:\n"
      "  XDG_CACHE_HOME              Builds are cached in its jird/ (default ~/.cache), pruned to "
      "{} MB\n"
      "  JIRD_CLANG                  The clang to run, in place of the one that built jird",
      kCacheMegabytes));

  const bool is_run = argc > 1 && run->check_name(argv[1]);
  const int own_words = is_run ? count_own_words(*run, argc, argv) : argc;
  request.program_args.assign(argv + own_words, argv + argc);
  try {
    app.parse(own_words, argv);
  } catch (const CLI::Success& answer) {
    return app.exit(answer);
  } catch (const CLI::ParseError& error) {
    const std::vector<CLI::App*> given = app.get_subcommands();
    throw std::runtime_error(fmt::format("{}\nSee `jird {}--help`.", error.what(),
                                         given.empty() ? "" : given[0]->get_name() + " "));
  }

  if (build->parsed()) return build_command(request);
  if (run->parsed()) return run_command(request);
  if (repl->parsed()) return repl_command(request);
  if (check->parsed()) return check_command(request);
  if (explain->parsed()) return explain_command(request);
  if (types->parsed() && asked.operands.empty()) {
    return print_types(asked.source.file, asked.source.library_dirs);
  }
  if (types->parsed()) return answer_type_question(asked.question, asked.operands);
  if (ir->parsed()) return request.interface ? interface_command(request) : ir_command(request);
  if (bootstrap->parsed()) return stage == "prelude" ? build_prelude() : build_rest_of_library();
  std::fputs(app.help().c_str(), stderr);
  return EXIT_FAILURE;
}

}  // namespace
}  // namespace jird

int main(int argc, char** argv) {
  try {
    return jird::dispatch(argc, argv);
  } catch (const std::bad_alloc&) {
    std::fputs("jird: error: out of memory\n", stderr);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "jird: error: %s\n", error.what());
  }
  return EXIT_FAILURE;
}
