#include "driver/commands.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <stdexcept>

#include "backend/evaluator/session.h"
#include "backend/files.h"
#include "backend/product.h"
#include "driver/cache.h"
#include "driver/compilation.h"
#include "driver/explain_output.h"
#include "driver/foreign_code.h"
#include "driver/installation.h"
#include "driver/stopwatch.h"
#include "driver/temporary_folder.h"
#include "frontend/deep_stack.h"
#include "runtime/control/reentry.h"
#include "runtime/state.h"

namespace jird {
namespace {

namespace fs = std::filesystem;

// Loads the request's file and hands it to `use`. False if the source has errors.
bool with_compilation(const Request& request, const std::function<void(Compilation&)>& use) {
  const CompileOptions options{
      .library_dirs = request.library_dirs,
      .optimize = request.optimize,
      .warnings_are_errors = request.warnings_are_errors,
      .passes = request.passes,
  };
  const int status = run_on_deep_stack([&] {
    Compilation compilation(options);
    if (!compilation.load(request.file)) return EXIT_FAILURE;
    use(compilation);
    return EXIT_SUCCESS;
  });
  return status == EXIT_SUCCESS;
}

bool compile_to_c(const Request& request, CProgram& c, std::string* ir = nullptr) {
  return with_compilation(request, [&](Compilation& compilation) {
    compilation.run_passes();
    if (ir != nullptr) *ir = compilation.print_ir();
    c = compilation.emit_c();
  });
}

void print(const std::string& text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw_file_error("write", "the standard output");
  }
}

fs::path folder_of(const fs::path& file) {
  return file.has_parent_path() ? file.parent_path() : ".";
}

// Refuses, before any work is done, an output that must not or cannot be replaced.
void check_output(const fs::path& output, const fs::path& source) {
  const auto refuse = [&](std::string_view reason) {
    throw std::runtime_error(fmt::format("cannot write {}: it is {}; name another output with -o",
                                         output.string(), reason));
  };
  std::error_code ignored;
  const fs::file_status status = fs::status(output, ignored);
  if (fs::equivalent(output, source, ignored)) refuse("the source file");
  if (fs::is_directory(status)) refuse("a folder");
  if (fs::exists(status) && !fs::is_regular_file(status)) refuse("not an ordinary file");
  if (access(folder_of(output).c_str(), W_OK) != 0) throw_file_error("write", output);
}

// Outputs are written in a temporary folder beside their place, so each appears whole or not at
// all.
void publish(const fs::path& finished, const fs::path& output) {
  std::error_code error;
  fs::rename(finished, output, error);
  if (error) throw_file_error("write", output, error);
}

int write_c_and_ir(const Request& request, const fs::path& stem) {
  const fs::path c_file = stem.string() + ".c";
  const fs::path ir_file = stem.string() + ".ir";
  check_output(c_file, request.file);
  check_output(ir_file, request.file);
  CProgram c;
  std::string ir;
  if (!compile_to_c(request, c, &ir)) return EXIT_FAILURE;
  std::string text;
  for (const CUnit& unit : c.units) text += unit.text;

  const TemporaryFolder staging(folder_of(c_file));
  write_whole_file(staging.path() / "c", text);
  write_whole_file(staging.path() / "ir", ir);
  publish(staging.path() / "c", c_file);
  publish(staging.path() / "ir", ir_file);
  return EXIT_SUCCESS;
}

int write_executable(const Request& request, const fs::path& output) {
  check_output(output, request.file);
  CProgram c;
  if (!compile_to_c(request, c)) return EXIT_FAILURE;
  Stopwatch stopwatch(request.passes.shows_times);
  const Cache cache;
  const Toolchain toolchain = toolchain_for(c.product, c.externals, cache, request.toolchain);
  const fs::path executable = build_product(toolchain, c.units, cache.dir(), cache.scratch_dir());
  stopwatch.end_step("clang");
  cache.prune_if_due();

  const TemporaryFolder staging(folder_of(output));
  const fs::path copy = staging.path() / "program";
  std::error_code error;
  fs::copy_file(executable, copy, error);
  if (error) throw_file_error("write", output, error);
  publish(copy, output);
  return EXIT_SUCCESS;
}

// A descriptor rather than a path, because a temporary cache is gone when this returns.
int open_cached_executable(const Request& request, const CProgram& c) {
  const Cache cache;
  const Toolchain toolchain = toolchain_for(c.product, c.externals, cache, request.toolchain);
  const fs::path executable = cache.dir() / toolchain.program_key(c.units);
  if (!mark_used(executable)) {
    publish(build_product(toolchain, c.units, cache.dir(), cache.scratch_dir()), executable);
    cache.prune_if_due();
  }
  const int descriptor = open(executable.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) throw_file_error("read", executable);
  return descriptor;
}

int interpret(const Request& request, std::span<char* const> arguments) {
  const Machine machine;
  state_of(machine.vm()).arguments = arguments;
  Session session(machine.vm(), search_path(request.library_dirs));
  Module* program = session.frontend.load_program(request.file);
  session.diagnostics.print();
  if (program == nullptr) return EXIT_FAILURE;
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
    print(request.json ? explain_as_json(explanation, sources)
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
  print(ir);
  return EXIT_SUCCESS;
}

int run_command(const Request& request) {
  std::vector<std::string> words = request.program_args;
  words.insert(words.begin(), request.file);
  std::vector<char*> argv(words.size() + 1, nullptr);
  std::ranges::transform(words, argv.begin(), [](std::string& word) { return word.data(); });
  if (request.interpret) {
    return run_on_deep_stack([&] { return interpret(request, {argv.data(), words.size()}); });
  }

  CProgram c;
  if (!compile_to_c(request, c)) return EXIT_FAILURE;
  fexecve(open_cached_executable(request, c), argv.data(), environ);
  throw_file_error("start the compiled", request.file);
}

}  // namespace jird
