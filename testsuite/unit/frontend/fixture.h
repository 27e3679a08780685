// Expands source text against a small standard library of its own.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "backend/evaluator/session.h"
#include "backend/files.h"
#include "driver/temporary_folder.h"
#include "frontend/deep_stack.h"

namespace jird {

inline std::string repeat(std::string_view text, size_t count) {
  std::string result;
  for (size_t i = 0; i < count; ++i) result += text;
  return result;
}

class FrontendTest : public testing::Test {
 protected:
  FrontendTest() {
    write("stdlib/scheme/base.sld", R"(
      (define-library (scheme base)
        (import (jird core))
        (export define lambda let do cond case else set! quote quasiquote unquote unquote-splicing
                let-values define-record-type define-syntax syntax-rules ... car size first)
        (begin
          (define-open-coded size vector-length (lambda ((v : :vector)) (vector-length v)))
          (define-syntax first (syntax-rules () ((_ x) (car x)))))))");
  }

  void write(const std::string& name, std::string_view text) {
    std::filesystem::create_directories((folder_.path() / name).parent_path());
    write_whole_file(folder_.path() / name, text);
  }

  // Returns the diagnostics.
  std::string load_file(const std::string& name) {
    program_.reset();
    session_.reset();
    session_.emplace(machine_.vm(),
                     SearchPath{folder_.path() / "stdlib", {folder_.path() / "extra"}});
    run_on_deep_stack([&] {
      if (Module* module = session_->frontend.load_program(folder_.path() / name)) {
        program_ = Linker().link(*module);
      }
      return 0;
    });
    EXPECT_EQ(program_.has_value(), session_->diagnostics.error_count() == 0);
    return session_->diagnostics.render(false);
  }
  std::string load_text(std::string_view text) {
    write("main.scm", text);
    return load_file("main.scm");
  }
  std::string load(const std::string& code) { return load_text("(import (scheme base))\n" + code); }

  // The value of the last top-level form.
  const ast::Node& last() { return *program_.value().top_level.back().value; }

  TemporaryFolder folder_{std::filesystem::temp_directory_path()};
  Machine machine_;
  std::optional<Session> session_;
  std::optional<ast::Program> program_;
};

}  // namespace jird
