// Compiles programs against a small standard library, with and without interface files.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <functional>
#include <map>
#include <set>

#include "backend/evaluator/session.h"
#include "backend/files.h"
#include "driver/temporary_folder.h"
#include "frontend/deep_stack.h"
#include "frontend/libraries/libraries.h"
#include "middle/build_ssa.h"
#include "middle/printer.h"

namespace jird {

class InterfaceTest : public testing::Test {
 protected:
  using Ids = std::set<std::string>;

  struct Outcome {
    std::string text;  // the diagnostics, and the IR
    Ids expanded;
    Ids restored;
    std::map<std::string, uint64_t> stamps;
  };

  InterfaceTest() {
    write("stdlib/scheme/base.sld", R"(
      (define-library (scheme base)
        (import (jird core) (jird pairs) (jird sizes))
        (export define lambda let if set! quote begin cond-expand include define-syntax syntax-rules
                ... _ cons car eq? second swap size))");
    write("stdlib/jird/pairs.sld", R"(
      (define-library (jird pairs)
        (import (jird core))
        (export second swap)
        (begin (define (second (x : :pair)) (car (cdr x)))
               (define-syntax swap (syntax-rules () ((_ x) (cons (cdr x) (car x)))))))");
    write("stdlib/jird/sizes.sld", R"(
      (define-library (jird sizes)
        (import (jird core))
        (export size)
        (begin (define-open-coded size vector-length (lambda (v) (vector-length v)))))");
    write("stdlib/gerbil/core.ss", "prelude: :jird/gerbil (export (import: :jird/gerbil))");
  }

  [[nodiscard]] std::filesystem::path path(const std::string& name) const {
    return std::filesystem::canonical(folder_.path()) / name;
  }

  void write(const std::string& name, std::string text) {
    if (name.ends_with(".sld")) text += ')';
    std::filesystem::create_directories(path(name).parent_path());
    write_whole_file(path(name), text);
  }

  // The library (NAME), which imports (scheme base) too.
  void write_library(const std::string& name, const std::string& imports,
                     const std::string& exports, const std::string& body) {
    write(name + ".sld",
          fmt::format("(define-library ({}) (import (scheme base) {}) (export {})\n(begin {})",
                      path(name).stem().string(), imports, exports, body));
  }

  [[nodiscard]] SearchPath search_path(bool with_interfaces = true) const {
    SearchPath paths{path("stdlib"), {path("extra")}};
    if (with_interfaces) {
      paths.stdlib_interface_dir = path("modules");
      paths.user_interface_dir = path("cache");
    }
    return paths;
  }

  // Runs `job` on a machine and a session of its own.
  static void in_session(const SearchPath& paths, const std::function<void(Session&)>& job) {
    run_on_deep_stack([&] {
      const Machine machine;
      Session session(machine.vm(), paths);
      job(session);
      return 0;
    });
  }

  static Outcome compile_in(Session& session, const std::filesystem::path& file) {
    Outcome outcome;
    Module* main = session.frontend.load_program(file);
    outcome.text = session.diagnostics.render(false);
    if (main != nullptr) {
      ir::Program program(session.datums);
      ir::build_ssa(Linker().link(*main), session.sources, program);
      outcome.text += ir::print(program);
    }
    Libraries& libraries = session.frontend.expander().libraries;
    for (const Module* module : libraries.modules()) {
      if (module == main) continue;
      (libraries.interfaces().is_restored(*module) ? outcome.restored : outcome.expanded)
          .insert(module->id);
      outcome.stamps[module->id] = module->stamp;
    }
    return outcome;
  }

  Outcome compile(bool with_interfaces = true) {
    Outcome outcome;
    in_session(search_path(with_interfaces),
               [&](Session& session) { outcome = compile_in(session, path(main_)); });
    return outcome;
  }

  // Compiles with whatever interfaces there are, and expects the result of compiling with none.
  Outcome compile_and_compare() {
    const Outcome expected = compile(false);
    Outcome outcome = compile();
    EXPECT_EQ(outcome.text, expected.text);
    for (const auto& [id, stamp] : outcome.stamps) EXPECT_EQ(stamp, expected.stamps.at(id)) << id;
    return outcome;
  }

  // Saves the interfaces, and gives the result of restoring every one.
  std::string round_trip() {
    compile();
    const Outcome outcome = compile_and_compare();
    EXPECT_EQ(outcome.expanded, Ids());
    return outcome.text;
  }

  std::string main_ = "main.scm";

 private:
  TemporaryFolder folder_{std::filesystem::temp_directory_path()};
};

}  // namespace jird
