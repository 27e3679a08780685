// The two ways to ask for a build: `gxc`, and `jird make`, which :std/make runs.
#include <algorithm>
#include <cstdlib>
#include <memory>
#include <stdexcept>

#include "backend/files.h"
#include "backend/jobs.h"
#include "driver/descriptions.h"
#include "driver/gerbil/build_plan.h"
#include "driver/gerbil/tool.h"

namespace jird {
namespace {

namespace fs = std::filesystem;

// A module keeps its options, so the paths among them must be good from any folder.
std::string anchored_options(const std::string& options, const fs::path& folder) {
  std::string anchored;
  bool is_a_path = false;
  for (std::string word : split_words(options)) {
    const bool has_a_path = word.size() > 2 && (word.starts_with("-I") || word.starts_with("-L"));
    const bool takes_a_path =
        std::ranges::count(cli::Words{"-I", "-L", "-isystem", "-iquote", "-idirafter"}, word) != 0;
    if (std::error_code ignored; is_a_path || fs::is_regular_file(folder / word, ignored)) {
      word = folder / word;
    } else if (has_a_path) {
      word = word.substr(0, 2) + (folder / word.substr(2)).string();
    }
    is_a_path = takes_a_path;
    anchored += ' ' + quoted_option(word);
  }
  return anchored;
}

// With no slash at its end, so that two names of one folder are equal.
fs::path resolved(const fs::path& path) {
  const fs::path found = fs::weakly_canonical(fs::absolute(path));
  return found.has_filename() ? found : found.parent_path();
}

struct GxcRequest {
  BuildPlan plan;
  cli::Words files;
  std::string library_dir;
  std::string output;
  COptions c_options;
  bool makes_program = false;
  bool is_static = false;
  bool wants_version = false;
};

int run_gxc(GxcRequest& request) {
  BuildPlan& plan = request.plan;
  if (request.wants_version || (request.files.empty() && plan.is_verbose))
    return print_gerbil_version();
  if (request.files.empty()) throw cli::UsageError{"FILE is required"};
  if (!request.output.empty() && !request.makes_program) throw cli::UsageError{"-o needs -exe"};
  plan.library_dir =
      resolved(request.library_dir.empty() ? gerbil_path() / "lib" : fs::path(request.library_dir));
  for (const std::string& file : request.files) {
    const bool lacks_extension = !fs::is_regular_file(file) && fs::is_regular_file(file + ".ss");
    const fs::path source = resolved(lacks_extension ? file + ".ss" : file);
    plan.entries.push_back({.shown = file, .file = source, .c_options = request.c_options});
    if (std::ranges::count(plan.load_path, source.parent_path().string()) == 0) {
      plan.load_path.push_back(source.parent_path());
    }
  }
  if (request.makes_program) {
    BuildEntry& main = plan.entries.back();
    main.program =
        fs::absolute(request.output.empty() ? main.file.stem() : fs::path(request.output));
    main.is_static = request.is_static;
    main.is_only_a_program = true;
    for (const BuildEntry& entry : plan.entries) {
      if (std::error_code ignored; fs::equivalent(main.program, entry.file, ignored)) {
        throw cli::UsageError{"the executable would replace " + entry.shown};
      }
    }
  }
  return build_modules(plan);
}

// The words are pairs of a key and a value. Those after `module` or `copy` are about that entry.
int run_make(const cli::Words& words) {
  BuildPlan plan{.is_verbose = true};
  bool cleans = false;
  for (size_t i = 0; i + 1 < words.size(); i += 2) {
    const std::string& key = words[i];
    const std::string& value = words[i + 1];
    if (key == "action") cleans = value == "clean";
    if (key == "srcdir") plan.source_dir = resolved(value);
    if (key == "libdir") plan.library_dir = resolved(value);
    if (key == "prefix") plan.prefix = value + '/';
    if (key == "search") plan.load_path.push_back(value);
    if (key == "jobs") setenv(kJobsVariable, value.c_str(), 1);
    if (key == "optimize") plan.optimizes = value == "yes";
    if (key == "debug") plan.has_debug_info = value == "yes";
    if (key == "force") plan.is_forced = value == "yes";
    if (key == "module" || key == "copy")
      plan.entries.push_back({.shown = value, .is_copy = key == "copy"});
    if (plan.entries.empty()) continue;
    BuildEntry& entry = plan.entries.back();
    if (key == "file") entry.file = resolved(plan.source_dir / value);
    if (key == "input") entry.extra_inputs.push_back(plan.source_dir / value);
    if (key == "cc") entry.c_options.compiler = anchored_options(value, plan.source_dir);
    if (key == "ld") entry.c_options.linker = anchored_options(value, plan.source_dir);
    if (key == "program") entry.program = value;
    if (key == "static") entry.is_static = value == "yes";
  }
  if (plan.source_dir.empty() || plan.library_dir.empty()) {
    throw std::runtime_error("`jird make` is only for :std/make to run");
  }
  return cleans ? clean_modules(plan) : build_modules(plan);
}

}  // namespace

cli::Command describe_gxc() {
  const auto request = std::make_shared<GxcRequest>();
  BuildPlan& plan = request->plan;
  const auto adding_to = [](std::string& options) {
    return [&options](const std::string& more) {
      options += anchored_options(more, fs::current_path());
    };
  };
  const auto ignored = [](cli::Words names, const char* value) {
    return plain_option(std::move(names), value, "For Gambit's compiler; it has no effect");
  };
  return {
      .name = "gxc",
      .summary = "Compile Gerbil modules to native code, or make an executable",
      .details =
          "Each FILE, and each source that it imports, goes to the library folder. From there it "
          "can be imported without its source, and it runs as native code under `gxi` and "
          "`gxtest`. What has not changed is not compiled again.",
      .operands =
          {{.name = "FILE", .summary = "A module", .into = &request->files, .is_optional = true}},
      .options =
          {
              plain_option({"-d"}, "DIR", "The library folder; by default `$GERBIL_PATH/lib`",
                           &request->library_dir),
              plain_option({"-exe"}, "",
                           "Make an executable of the last FILE, which exports `main`",
                           &request->makes_program),
              plain_option({"-o"}, "OUT", "The executable; by default FILE's stem, in this folder",
                           &request->output),
              plain_option({"-static"}, "", "Make an executable that needs no library",
                           &request->is_static),
              plain_option({"-g"}, "", "Add names and lines for `gdb` and `perf`",
                           &plan.has_debug_info),
              plain_option(
                  {"-S"}, "",
                  "Stop before clang: a module then runs as bytecode, and `-exe` writes `OUT.c`",
                  &plan.stops_before_clang),
              plain_option({"-cc-options"}, "WORDS", "Give clang options for the C in the modules",
                           adding_to(request->c_options.compiler)),
              plain_option({"-ld-options"}, "WORDS", "Give clang options for the link",
                           adding_to(request->c_options.linker)),
              plain_option({"-v", "-V"}, "", "Name what is compiled; alone, print the version",
                           &plan.is_verbose),
              plain_option({"--version"}, "", "Print the version and exit",
                           &request->wants_version),
              plain_option({"-O", "-full-program-optimization"}, "",
                           "Optimize, which is the default"),
              {.names = {"-target"},
               .value = "C",
               .summary = "Compile through C, which is the only way",
               .choices = {"C"}},
              ignored({"-s", "-no-ssxi", "-include-gambit-sharp"}, ""),
              ignored({"-prelude", "-gsc-flag"}, "WORD"),
              ignored({"-gsc-option"}, "NAME WORD"),
          },
      .examples =
          {
              {"gxc -O shapes.ss", "Compile a module, into `~/.gerbil/lib`"},
              {"gxc -O -exe -o draw shapes.ss main.ss",
               "Compile it, and make the executable `draw`"},
          },
      .variables = building_variables(),
      .is_program = true,
      .run = [request] { return run_gxc(*request); },
  };
}

cli::Command describe_make() {
  const auto words = std::make_shared<cli::Words>();
  return {.name = "make",
          .summary = "Do the work of :std/make",
          .operands = {{.name = "WORD", .into = words.get()}},
          .parsing = cli::Parsing::Own,
          .is_hidden = true,
          .run = [words] { return run_make(*words); }};
}

}  // namespace jird
