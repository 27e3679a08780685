// What is known of variables, procedures and expressions before a program is optimized.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "frontend/datum.h"
#include "frontend/source.h"
#include "frontend/types/type_id.h"

namespace jird {

// A class or the views of an interface, perhaps with #f. `any` is unknown, and `never` is the type
// of what does not return. The base is kept apart, so that `(Maybe :t)` stays what was written.
struct StaticType {
  TypeId base = kAnyType;
  bool is_nullable = false;

  bool operator==(const StaticType&) const = default;
};

namespace ast {

struct Variable;

// Of a procedure, or of one clause of a `case-lambda`.
struct Signature {
  struct Parameter {
    std::string name;
    StaticType type = {};  // what its contract checks or casts to
    bool has_predicate = false;
    std::optional<Datum> keyword = {};
  };
  enum class Result : uint8_t {
    Inferred,
    Likely,    // inferred, but it justifies no rejection
    Declared,  // `=> T`
    Checked,   // `=> (Maybe T)`
  };

  std::vector<Parameter> parameters = {};  // without the rest parameter
  uint32_t required_count = 0;             // of those without a keyword
  bool has_rest = false;
  bool takes_keywords = false;
  bool is_typed_def = false;
  Variable* unchecked = nullptr;  // the body of a typed `def`
  Result result_kind = Result::Inferred;
  StaticType result = {};
  std::optional<TypeId> tested = {};  // by a type predicate
};

// What a form tells the static checker about a node. It does not change how that is compiled.
struct Claim {
  enum class Kind : uint8_t {
    Has,         // the node has the type
    Operand,     // its value goes to a written contract for the type
    Tests,       // it is true only if `subject` has the type
    EntryCheck,  // it applies the contract of a parameter
    // It is the body of a procedure with this declared result, which it must prove, or not.
    ProvenResult,
    TrustedResult,
    MaybeResult,
    // It is a `Scope` that binds such a body, and then checks or casts the value.
    MaybeCheck,
  };

  Kind kind;
  StaticType type;
  Span span;  // of the form that says so
  const Variable* subject = nullptr;
};

// What the flow analysis found out about a top-level variable.
struct Summary {
  std::optional<TypeId> type = {};
  // What a true and a false result prove of a predicate's argument.
  std::optional<TypeId> if_true = {};
  std::optional<TypeId> if_false = {};
  bool is_clean = false;
  bool may_escape = true;
};

// What other modules know of a top-level variable.
struct Facts {
  // A likely type justifies no rejection. So a likely `never` fits everywhere, and says nothing.
  StaticType type = {kNeverType};
  bool is_likely = true;
  std::vector<Signature> signatures = {};  // if it always holds one procedure
  Summary summary = {};
};

}  // namespace ast
}  // namespace jird
