// The command lines of what commands.cpp does.
#include "driver/descriptions.h"

#include <fmt/format.h>

#include <cstdlib>
#include <memory>
#include <string>

#include "backend/jobs.h"
#include "backend/target.h"
#include "driver/cache.h"
#include "driver/commands.h"
#include "driver/compilation.h"
#include "driver/foreign_code.h"

namespace jird {
namespace {

using cli::joined;
using Options = std::vector<cli::Option>;
using VariableList = std::vector<cli::Variable>;

Options optimizer_options(Request& request) {
  return {
      {.names = {"-O"},
       .value = "LEVEL",
       .summary = "`-O0` builds sooner and runs slower; `-O2` is the default",
       .into = [&request](const std::string& level) { request.optimize = level != "0"; },
       .choices = {"0", "2"}},
      {.names = {"--skip"},
       .value = "PASS",
       .summary = "Leave out an optimization; may be repeated",
       .into = &request.passes.skipped,
       .choices = optimization_names()},
  };
}

// They go through the environment, and so reach every compiler that this command runs.
Options job_options() {
  const auto set = [](const char* variable) {
    return [variable](const std::string& value) { setenv(variable, value.c_str(), 1); };
  };
  return {
      {.names = {"-j", "--jobs"},
       .value = "N",
       .summary = "Run N compilers at once; by default one for each core",
       .into = set(kJobsVariable)},
      {.names = {"--launcher"},
       .value = "WORDS",
       .summary = "Compile the C through a program such as `ccache` or `distcc`",
       .into = set(kLauncherVariable)},
  };
}

cli::Option debug_option(Request& request) {
  return {.names = {"-g"},
          .summary = "Give gdb and perf the names and lines of the source",
          .into = &request.toolchain.has_debug_info};
}

Options target_options(Request& request) {
  return {
      {.names = {"--target"},
       .value = "TARGET",
       .summary =
           fmt::format("The platform that the program is for: {}", fmt::join(target_names(), ", ")),
       .into = &request.toolchain.target,
       .choices = target_names()},
      {.names = {"--sysroot"},
       .value = "DIR",
       .summary = "The target's headers and libraries; without its C and C++ libraries, zig builds",
       .into = &request.toolchain.sysroot,
       .needs_a_folder = true},
  };
}

cli::Option foreign_option(const char* name, const char* summary) {
  return {.names = {name},
          .value = "WORDS",
          .summary = summary,
          .into = [name](const std::string& words) { take_foreign_option(name, words); }};
}

}  // namespace

cli::Operand file_operand(Request& request) {
  return {.name = "FILE", .summary = "The source file, in Gerbil or R7RS", .into = &request.file};
}

Options foreign_options() {
  return {foreign_option("-cc-options", "Give clang options for the C in a module"),
          foreign_option("-ld-options", "Give clang options for the link")};
}

Options source_options(Request& request) {
  const Options own = {
      {.names = {"-I"},
       .value = "DIR",
       .summary = "Look for modules in DIR too; may be repeated",
       .into = &request.library_dirs,
       .needs_a_folder = true},
  };
  return joined(own, foreign_options());
}

VariableList source_variables() {
  return {
      {"GERBIL_LOADPATH", "Folders to look for modules in, separated by colons"},
      {"GERBIL_PATH", "Modules are looked for in its `lib/` too; the default is `~/.gerbil`"},
      {"XDG_CACHE_HOME", "The cache is its `jird/`; the default is `~/.cache`"},
      {kCacheLimitVariable,
       fmt::format("The most that the cache may hold; the default is `{}M`", kCacheMegabytes)},
      {"JIRD_MACRO_SECONDS", "The time that the macros of one form may take; the default is 10"},
      {"JIRD_HEAP_MAX", "The memory limit of a running program, such as `512M`"},
  };
}

VariableList building_variables() {
  const VariableList own = {
      {"JIRD_CLANG", "The clang to run, in place of the one that built jird"},
      {kLauncherVariable, "The default of `--launcher`"},
      {kJobsVariable, "The default of `--jobs`"},
      {kCompilerOptions, "Options that come before any `-cc-options`"},
      {kLinkerOptions, "Options that come before any `-ld-options`"},
  };
  return joined(source_variables(), own);
}

cli::Command describe_build() {
  const auto request = std::make_shared<Request>();
  const Options own = {
      {.names = {"-o"},
       .value = "OUT",
       .summary = "The file to write; by default FILE's stem, in this folder",
       .into = &request->output},
      debug_option(*request),
      {.names = {"--static"},
       .summary = "Make one file that needs no shared library",
       .into = &request->toolchain.is_static},
      {.names = {"-S"},
       .summary = "Stop before clang, and write `OUT.c` and `OUT.ir`",
       .into = &request->stop_before_clang},
      {.names = {"--count-checks"},
       .summary = "Make the program print how many type checks it ran",
       .into = &request->passes.counts_checks},
      {.names = {"--time-passes"},
       .summary = "Print the time of each step",
       .into = &request->passes.shows_times},
  };
  return {
      .name = "build",
      .summary = "Make an executable",
      .details = "An error gives status 1 and leaves no output; an earlier one stays as it was.",
      .operands = {file_operand(*request)},
      .options = joined(own, target_options(*request), optimizer_options(*request), job_options(),
                        source_options(*request)),
      .examples =
          {
              {"jird build hello.ss", "Make the executable `hello`"},
              {"jird build -I lib -o server main.ss", "Make `server`, with modules from `lib/`"},
          },
      .variables = building_variables(),
      .run = [request] { return build_command(*request); },
  };
}

cli::Command describe_run() {
  const auto request = std::make_shared<Request>();
  const Options own = {
      {.names = {"--interpret"},
       .summary = "Run it as bytecode, which starts sooner and needs no clang",
       .into = &request->interpret},
      debug_option(*request),
      {.names = {"--profile"},
       .summary = "Print where the time and the allocation went, and write a flame graph",
       .into = &request->passes.has_probes},
      {.names = {"--flame-graph"},
       .value = "SVG",
       .summary = "Where `--profile` writes that; by default FILE's stem and `.profile.svg`",
       .into = &request->flame_graph},
  };
  return {
      .name = "run",
      .summary = "Build a program in the cache, and run it",
      .details = "Options go before FILE. The exit status is the program's.",
      .operands = {file_operand(*request),
                   {.name = "ARG",
                    .summary = "The program's arguments",
                    .into = &request->program_args,
                    .is_optional = true}},
      .options = joined(own, optimizer_options(*request), job_options(), source_options(*request)),
      .examples =
          {
              {"jird run hello.ss one two", "Run a program with two arguments"},
              {"jird run --interpret hello.ss", "Run it without building it"},
              {"jird run --profile hello.ss", "Show where its time and its allocation go"},
          },
      .variables = building_variables(),
      .parsing = cli::Parsing::OptionsFirst,
      .run =
          [request] {
            if (request->interpret && request->toolchain.has_debug_info)
              throw cli::UsageError{"-g is for native code, so it does not go with --interpret"};
            if (!request->flame_graph.empty() && !request->passes.has_probes)
              throw cli::UsageError{"--flame-graph needs --profile"};
            return run_command(*request);
          },
  };
}

cli::Command describe_check() {
  const auto request = std::make_shared<Request>();
  const Options own = {
      {.names = {"--werror"},
       .summary = "Fail on a warning too",
       .into = &request->warnings_are_errors},
      {.names = {"--notes"},
       .summary = "Note each specialized call and each removed check",
       .into = &request->notes},
  };
  return {
      .name = "check",
      .summary = "Report errors and warnings, and build nothing",
      .operands = {file_operand(*request)},
      .options = joined(own, target_options(*request), source_options(*request)),
      .examples =
          {
              {"jird check hello.ss", "Print nothing if all is well"},
              {"jird check --werror hello.ss", "Give status 1 for a warning"},
          },
      .variables = source_variables(),
      .run = [request] { return check_command(*request); },
  };
}

cli::Command describe_explain() {
  const auto request = std::make_shared<Request>();
  const Options own = {
      {.names = {"--json"},
       .summary = "Print an array with one object for each check",
       .into = &request->json},
  };
  return {
      .name = "explain",
      .summary = "Show which checks are removed, and why",
      .operands = {file_operand(*request)},
      .options = joined(own, source_options(*request)),
      .examples =
          {
              {"jird explain hello.ss", "Show each check beside its line of source"},
              {"jird explain --json hello.ss", "Print the same for an editor or a script"},
          },
      .variables = source_variables(),
      .run = [request] { return explain_command(*request); },
  };
}

cli::Command describe_ir() {
  const auto request = std::make_shared<Request>();
  const std::vector<std::string_view> passes = pass_names();
  const Options own = {
      {.names = {"--after"},
       .value = "PASS",
       .summary = "Stop after this pass; by default after the last",
       .into = &request->last_pass,
       .choices = cli::Words(passes.begin(), passes.end()),
       .allows_others = true},
      {.names = {"--interface"},
       .summary = "Print the signatures and summaries that other modules see instead",
       .into = &request->interface},
  };
  return {
      .name = "ir",
      .summary = "Print the intermediate representation",
      .operands = {file_operand(*request)},
      .options = joined(own, optimizer_options(*request), source_options(*request)),
      .examples =
          {
              {"jird ir hello.ss", "Print what the C is written from"},
              {"jird ir --after=inline-2 hello.ss", "Print it as the second inlining leaves it"},
          },
      .variables = source_variables(),
      .run =
          [request] {
            return request->interface ? interface_command(*request) : ir_command(*request);
          },
  };
}

}  // namespace jird
