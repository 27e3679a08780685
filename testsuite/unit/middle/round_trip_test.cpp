#include <gtest/gtest.h>

#include <sstream>

#include "backend/evaluator/session.h"
#include "middle/build_ssa.h"
#include "middle/parser.h"
#include "middle/pipeline.h"
#include "middle/printer.h"

namespace jird::ir {
namespace {

// The lines that start blocks end in their parameters' types, which the parser does not read.
std::vector<std::string> lines_without_types(const std::string& text) {
  std::vector<std::string> result;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);)
    result.push_back(line.substr(0, line.starts_with(' ') ? line.size() : line.rfind(" ;")));
  return result;
}

void expect_round_trip(const std::string& text) {
  SourceMap sources;
  const Machine machine;
  Datums datums(machine.vm());
  Diagnostics diagnostics(sources);
  Program program(datums);
  parse(sources.add("printed.ir", text, false), diagnostics, program);
  ASSERT_EQ(diagnostics.render(false), "");
  const std::vector<std::string> expected = lines_without_types(text);
  const std::vector<std::string> got = lines_without_types(print(program));
  ASSERT_EQ(got.size(), expected.size());
  for (size_t i = 0; i < got.size(); ++i) ASSERT_EQ(got[i], expected[i]);
}

class RoundTrip : public testing::TestWithParam<const char*> {};

TEST_P(RoundTrip, HoldsAfterEveryPass) {
  const std::filesystem::path root = JIRD_CHECKOUT;
  const Machine machine;
  Session session(machine.vm(), {root / "stdlib", {}});
  Module* module = session.frontend.load_program(root / "testsuite" / GetParam());
  ASSERT_TRUE(module) << session.diagnostics.render(false);
  Program program(session.datums);
  build_ssa(Linker().link(*module), session.sources, program);
  for (const Pass& pass : pipeline()) {
    SCOPED_TRACE(pass.name);
    pass.run(program);
    ASSERT_NO_FATAL_FAILURE(expect_round_trip(print(program)));
  }
}

INSTANTIATE_TEST_SUITE_P(Programs, RoundTrip,
                         testing::Values("bench/raytracer.scm", "bench/interpreter.scm",
                                         "r7rs/exceptions.scm", "r7rs/flonum-edges.scm",
                                         "r7rs/unicode-strings.scm", "r7rs/cyclic-data.scm"));

}  // namespace
}  // namespace jird::ir
