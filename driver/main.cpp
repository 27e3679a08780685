// The program `jird`, which also goes by the names of Gerbil's commands.
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <filesystem>
#include <memory>
#include <new>
#include <span>
#include <string>

#include "backend/externals.h"
#include "backend/files.h"
#include "backend/interruption.h"
#include "driver/cli/manuals.h"
#include "driver/cli/parser.h"
#include "driver/descriptions.h"
#include "driver/foreign_code.h"
#include "driver/gerbil/tool.h"
#include "driver/installed_times.h"
#include "driver/library_build.h"

namespace jird {
namespace {

cli::Command describe_jird();

cli::Command describe_bootstrap() {
  const auto folder = std::make_shared<std::string>();
  const auto in_folder = [&](const char* name, void (*step)(const std::filesystem::path&)) {
    return cli::Command{
        .name = name, .operands = {{.name = "DIR", .into = folder.get()}}, .run = [folder, step] {
          step(*folder);
          return EXIT_SUCCESS;
        }};
  };
  const auto write_manuals = [](const std::filesystem::path& share) {
    cli::write_manuals(describe_jird(), JIRD_VERSION, share);
  };
  return {.name = "bootstrap",
          .summary = "Do a step of jird's own build",
          .subcommands = {{.name = "prelude", .run = build_prelude},
                          {.name = "library", .run = build_rest_of_library},
                          in_folder("manuals", write_manuals),
                          in_folder("times", record_installed_times)},
          .is_hidden = true};
}

// In the order of the help.
constexpr cli::Command (*kCommands[])() = {
    describe_build,  describe_run,   describe_repl,   describe_check, describe_explain,
    describe_types,  describe_doc,   describe_ir,     describe_gxi,   describe_gxc,
    describe_gxtest, describe_gxpkg, describe_gerbil, describe_make,  describe_bootstrap,
};

cli::Command describe_jird() {
  cli::Command jird = {
      .name = "jird",
      .summary = "Compile Gerbil and R7RS Scheme programs to native executables",
      .options = {{.names = {"--version"},
                   .summary = "Print the version and exit",
                   .into =
                       [](const std::string&) {
                         write_standard_output("jird " JIRD_VERSION "\n");
                         std::exit(EXIT_SUCCESS);
                       }}},
      .examples =
          {
              {"jird run hello.ss", "Compile a program and run it"},
              {"jird build hello.ss -o hello", "Make an executable"},
              {"jird repl", "Try expressions at a prompt"},
          },
      .variables = building_variables(),
      .is_program = true,
  };
  for (const auto describe : kCommands) jird.subcommands.push_back(describe());
  return jird;
}

int dispatch(const std::string& program, const cli::Words& words) {
  survive_failed_writes();
  foreign_code_loader = load_foreign_code;
  // A script should not wait for the descriptions of the commands that come after its own.
  for (const auto describe : kCommands) {
    const cli::Command command = describe();
    if (command.is_program && command.name == program) return cli::execute(command, program, words);
    if (program == "jird" && !words.empty() && words.front() == command.name) {
      return cli::execute(command, "jird " + command.name, std::span(words).subspan(1));
    }
  }
  return cli::execute(describe_jird(), "jird", words);
}

}  // namespace
}  // namespace jird

int main(int argc, char** argv) {
  try {
    if (argc == 0) return EXIT_FAILURE;
    return jird::dispatch(std::filesystem::path(argv[0]).filename(), {argv + 1, argv + argc});
  } catch (const std::bad_alloc&) {
    std::fputs("jird: error: out of memory\n", stderr);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "jird: error: %s\n", error.what());
  }
  return EXIT_FAILURE;
}
