#include "driver/commands.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <optional>
#include <stdexcept>

#include "backend/child_process.h"
#include "backend/evaluator/session.h"
#include "backend/files.h"
#include "driver/compilation.h"
#include "driver/executable.h"
#include "driver/explain_output.h"
#include "driver/installation.h"
#include "driver/profile/watch.h"
#include "frontend/deep_stack.h"
#include "runtime/control/reentry.h"
#include "runtime/profile/samples.h"
#include "runtime/state.h"

namespace jird {
namespace {

namespace fs = std::filesystem;

fs::path folder_of(const fs::path& file) {
  return file.has_parent_path() ? file.parent_path() : ".";
}

// Refuses, before any work is done, an output that must not or cannot be replaced.
void check_output(const fs::path& output, const fs::path& source, std::string_view option = "-o") {
  const auto refuse = [&](std::string_view reason) {
    throw std::runtime_error(fmt::format("cannot write {}: it is {}; name another output with {}",
                                         output.string(), reason, option));
  };
  std::error_code ignored;
  const fs::file_status status = fs::status(output, ignored);
  if (fs::equivalent(output, source, ignored)) refuse("the source file");
  if (fs::is_directory(status)) refuse("a folder");
  if (fs::exists(status) && !fs::is_regular_file(status)) refuse("not an ordinary file");
  if (access(folder_of(output).c_str(), W_OK) != 0) throw_file_error("write", output);
}

int write_c_and_ir(const Request& request, const fs::path& stem) {
  const fs::path c_file = stem.string() + ".c";
  const fs::path ir_file = stem.string() + ".ir";
  check_output(c_file, request.file);
  check_output(ir_file, request.file);
  CProgram c;
  std::string ir;
  const bool loaded = with_compilation(request, [&](Compilation& compilation) {
    compilation.run_passes();
    ir = compilation.print_ir();
    c = compilation.emit_c();
  });
  if (!loaded) return EXIT_FAILURE;
  std::string text;
  for (const CUnit& unit : c.units) text += unit.text;

  publish_file(c_file, text);
  publish_file(ir_file, ir);
  return EXIT_SUCCESS;
}

int write_executable(const Request& request, const fs::path& output) {
  check_output(output, request.file);
  const std::optional<Executable> executable = make_executable(request);
  if (!executable) return EXIT_FAILURE;
  publish_file(output, executable->bytes, fs::perms::all);
  return EXIT_SUCCESS;
}

int interpret(const Request& request, std::span<char* const> arguments) {
  const Machine machine;
  state_of(machine.vm()).arguments = arguments;
  Session session(machine.vm(), search_path(request.library_dirs));
  Module* program = session.frontend.load_program(request.file);
  session.diagnostics.print();
  if (program == nullptr) return EXIT_FAILURE;
  if (request.passes.has_probes) start_profiler(machine.vm());
  call_and_exit(machine.vm(), session.evaluator.compile_program(*program, request.optimize));
}

}  // namespace

int build_command(const Request& request) {
  const fs::path output =
      request.output.empty() ? fs::path(request.file).stem() : fs::path(request.output);
  return request.stop_before_clang ? write_c_and_ir(request, output)
                                   : write_executable(request, output);
}

int check_command(const Request& request) {
  const bool loaded = with_compilation(request, [&](Compilation& compilation) {
    if (!request.notes) return;
    std::fputs(explain_as_notes(compilation.explain(), compilation.sources()).c_str(), stderr);
  });
  return loaded ? EXIT_SUCCESS : EXIT_FAILURE;
}

int explain_command(const Request& request) {
  const bool loaded = with_compilation(request, [&](Compilation& compilation) {
    const Explanation explanation = compilation.explain();
    const SourceMap& sources = compilation.sources();
    write_standard_output(request.json
                              ? explain_as_json(explanation, sources)
                              : explain_as_text(explanation, sources, isatty(STDOUT_FILENO) != 0));
  });
  return loaded ? EXIT_SUCCESS : EXIT_FAILURE;
}

int ir_command(const Request& request) {
  const std::vector<std::string_view> passes = pass_names();
  if (!request.last_pass.empty() && std::ranges::count(passes, request.last_pass) == 0) {
    throw std::runtime_error(fmt::format("there is no pass named `{}`; the passes are {}",
                                         request.last_pass, fmt::join(passes, ", ")));
  }
  std::string ir;
  const bool loaded = with_compilation(request, [&](Compilation& compilation) {
    compilation.run_passes(request.last_pass);
    ir = compilation.print_ir();
  });
  if (!loaded) return EXIT_FAILURE;
  write_standard_output(ir);
  return EXIT_SUCCESS;
}

int run_command(const Request& request) {
  std::vector<std::string> words = request.program_args;
  words.insert(words.begin(), request.file);
  std::vector<char*> argv = argv_of(words);
  const fs::path flame_graph = request.flame_graph.empty()
                                   ? fs::path(request.file).stem().string() + ".profile.svg"
                                   : request.flame_graph;
  if (request.passes.has_probes) check_output(flame_graph, request.file, "--flame-graph");
  const auto start = [&](const std::function<int()>& run) {
    return request.passes.has_probes ? profile::watch(request.file, flame_graph, run) : run();
  };
  if (request.interpret) {
    return start([&] {
      return run_on_deep_stack([&] { return interpret(request, {argv.data(), words.size()}); });
    });
  }

  const std::optional<Executable> executable = make_executable(request);
  if (!executable) return EXIT_FAILURE;
  return start([&]() -> int {
    fexecve(open_executable(*executable), argv.data(), environ);
    throw_file_error("start the compiled", request.file);
  });
}

}  // namespace jird
