// One check, as a `Ledger` follows it. The instructions that make it up have its number in their
// origins, which the passes copy along with them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "middle/explain/check_report.h"
#include "middle/type.h"

namespace jird::ir {

// What flow typing last knew of the value that a check is about.
struct Finding {
  // Where the value comes from, as far as that says why its type is in doubt.
  enum class Source : uint8_t { Other, Constant, Parameter, Stored, Slot, Element, Result };

  ValueId instruction;
  bool is_decided;
  Type known;
  Type demanded;  // empty unless a type says it
  Source source = Source::Other;
  bool is_narrowed = false;  // by a condition, or by an earlier check
  bool is_by_test = false;
  Span cause = {};  // the place of that, if it has one
};

struct Row {
  enum class Role : uint8_t {
    Check,
    Contract,   // a check that is a test and a call that raises; the test may be a procedure
    Call,       // no check, but what is copied for it belongs to it
    Operation,  // no check, but a primitive that may be specialized
  };

  Role role = Role::Check;
  CheckKind kind = CheckKind::Type;
  Span span = {};  // empty in library code, until a copy of it gets a row at the user's call
  bool is_listed = false;
  bool is_entry = false;
  std::string procedure = {};
  FunctionId function = {};

  std::string operand = {};                 // its name, if it has one
  std::string expectation = {};             // "is a pair"
  std::string annotation = {};              // the type that would prove it, if one can be written
  std::optional<size_t> parameter = {};     // if the operand is one of the function's
  std::vector<std::string> arguments = {};  // the names of a call's
  std::vector<std::optional<size_t>> forwarded = {};  // the `parameter` of each of those
  FunctionId target = {};                             // what a call reaches, if that is known
  std::optional<PrimId> prim = {};                    // as it was written, and as it ends
  std::optional<PrimId> last_prim = {};

  uint32_t original = 0;    // the row in a procedure's entry of which this is the copy at a call
  std::string callee = {};  // that procedure
  std::optional<Finding> finding = {};
  bool is_kept = false;
  Span kept_at = {};          // a call at which a copy of this entry check is left
  bool was_copied = false;    // for a call: its callee was
  bool is_called = false;     // a call that is left
  bool is_in_callee = false;  // it is made by a library procedure that is not inlined
};

}  // namespace jird::ir
