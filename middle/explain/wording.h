// Puts checks, and what became of them, into words.
#pragma once

#include <string>
#include <string_view>

#include "middle/explain/row.h"
#include "middle/explain/subject.h"

namespace jird::ir {

struct Expectation {
  std::string text;             // "is a pair"
  std::string annotation = {};  // ":pair", if a contract can say it
};

// Of a check, a test or a cast.
Expectation expectation_of(const Program& program, const Inst& inst);
// Fills in a row from the message with which its contract fails.
void describe_contract(std::string_view message, Row& row);
std::string describe_specialization(PrimId generic, PrimId special);

CheckReport report_on(const Row& row, const Subject& subject);

}  // namespace jird::ir
