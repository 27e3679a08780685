#include "middle/explain/wording.h"

#include <fmt/format.h>

#include <algorithm>

#include "middle/flow/wording.h"
#include "middle/hierarchy.h"
#include "middle/passes/views.h"
#include "runtime/classes/system_types.h"
#include "runtime/text/string.h"

namespace jird::ir {
namespace {

using Source = Finding::Source;

// Empty if it says too little to be worth reading.
std::string describe_known(const Type& type) {
  return type.empty() || type.overlaps(types::Other) ? "" : describe(type);
}

std::string describe_range(Range range) {
  const bool has_floor = range.low > JIRD_FIXNUM_MIN;
  // The length of anything in memory is far below this.
  const bool has_ceiling = range.high < (int64_t{1} << 40);
  if (has_floor && has_ceiling) {
    return range.low == range.high ? fmt::to_string(range.low)
                                   : fmt::format("from {} to {}", range.low, range.high);
  }
  return has_floor ? fmt::format("at least {}", range.low) : "";
}

std::string quoted(const std::string& name, std::string_view otherwise) {
  if (name.empty()) return std::string(otherwise);
  return name.starts_with("the ") ? name : '`' + name + '`';
}

class Reporter {
 public:
  Reporter(const Row& row, const Subject& subject) : row_(row), subject_(subject) {}

  CheckReport report() {
    CheckReport result{row_.procedure, row_.span, row_.kind, row_.is_kept || row_.kept_at,
                       row_.is_entry,  claim(),   {},        {}};
    if (!result.is_kept) {
      result.reason = proof();
    } else {
      doubt(result.reason, result.remedy);
    }
    return result;
  }

 private:
  [[nodiscard]] std::string claim() const {
    const char* unnamed = row_.kind == CheckKind::Overflow ? "the result"
                          : row_.kind == CheckKind::Arity  ? "the procedure"
                          : row_.kind == CheckKind::Bounds ? "the index"
                                                           : "the value";
    std::string text = quoted(row_.operand, unnamed) + ' ' + row_.expectation;
    if (!row_.callee.empty()) text += ", for " + quoted(row_.callee, "");
    return text;
  }

  [[nodiscard]] std::string grounds(const Finding& found) const {
    if (found.is_narrowed) {
      const char* what = found.is_by_test ? "test" : "check";
      return found.cause ? fmt::format("by the {} on {}", what, subject_.describe(found.cause))
                         : fmt::format("by an earlier {}", what);
    }
    switch (found.source) {
      case Source::Constant:
        return "as a constant";
      case Source::Parameter:
        return "from all that is passed to it";
      case Source::Stored:
        return "after every assignment";
      case Source::Slot:
        return "after every write to the slot";
      case Source::Element:
        return "from all that is put in the container";
      case Source::Result:
        return "whenever the call returns";
      default:
        return "from how it is made";
    }
  }

  [[nodiscard]] std::string proof() const {
    if (row_.kind == CheckKind::Arity) return "the callee is known, or the call never runs";
    if (row_.kind == CheckKind::Overflow && row_.last_prim) {
      const bool is_small = prim_info(*row_.last_prim).result == types::Fixnum;
      return is_small ? "the ranges of the operands prove it" : "an operand is no fixnum";
    }
    if (row_.was_copied) return "every call is known, and proves it";
    if (!row_.finding || !row_.finding->is_decided) {
      return row_.kind == CheckKind::Cast ? "no view is needed, or the code never runs"
                                          : "it is computed in advance, never runs, or is not used";
    }
    const Finding& found = *row_.finding;
    if (row_.kind == CheckKind::Bounds) return "its range lies inside, " + grounds(found);
    if (row_.kind == CheckKind::Overflow)
      return "the result is computed in advance, or is not used";
    if (found.known.empty()) return "the code never runs";
    const bool holds = !meet(found.known, found.demanded).empty();
    if (row_.kind == CheckKind::Cast && !holds) return "its class is known, and no view is needed";
    const char* outcome = row_.kind != CheckKind::Test ? ""
                          : holds                      ? "always true: "
                                                       : "always false: ";
    const std::string known = describe_known(found.known);
    if (known.empty() || "is " + known == row_.expectation) {
      return fmt::format("{}known {}", outcome, grounds(found));
    }
    return fmt::format("{}it is {}, {}", outcome, known, grounds(found));
  }

  void doubt(std::string& reason, std::string& remedy) const {
    if (!row_.is_kept) {
      reason = "it is made at the calls, and the one on " + subject_.describe(row_.kept_at) +
               " does not prove it";
    } else if (row_.is_in_callee) {
      reason = "it is not inlined, and checks for all of its callers";
    } else if (row_.kind == CheckKind::Arity) {
      reason = "the callee is not known here";
      if (row_.operand != "the method")
        remedy = "call a procedure that is defined, and never assigned, by its name";
    } else if (row_.kind == CheckKind::Overflow) {
      reason = "the operands have no known bounds";
      remedy = "compare them with limits first, or mask them";
    } else if (row_.kind == CheckKind::Bounds) {
      doubt_index(reason, remedy);
    } else if (!row_.finding && row_.role == Row::Role::Contract) {
      reason = row_.expectation == "is an object" ? "it may be #f" : "the predicate has to run";
    } else if (row_.is_entry && row_.callee.empty()) {
      reason = "some callers are unknown, or do not prove it";
    } else {
      doubt_type(reason, remedy);
    }
  }

  void doubt_index(std::string& reason, std::string& remedy) const {
    const Type known = row_.finding ? row_.finding->known : Type::of(types::Any);
    const std::string range = known.within(types::Integer) ? describe_range(known.range) : "";
    reason = range.empty() ? "the index may be out of range"
                           : "it is " + range + ", but may reach the length";
    if (!row_.finding) return;
    remedy = is_subtype(known, Type::of(types::Natural))
                 ? "compare it with the length of this very object first"
                 : "count it up from 0, while it is below the length";
  }

  void doubt_type(std::string& reason, std::string& remedy) const {
    const Finding found = row_.finding.value_or(Finding{.known = Type::of(types::Any)});
    const bool is_test = row_.kind == CheckKind::Test;
    if (row_.finding && !is_test && meet(found.known, found.demanded).empty()) {
      const std::string known = describe_known(found.known);
      const bool is_cast = row_.kind == CheckKind::Cast;
      reason = fmt::format("it is {}, so {}", known.empty() ? "something else" : known,
                           is_cast ? "it has to be converted" : "this always fails");
      if (is_cast) remedy = "make the view once, and pass that on";
      return;
    }
    const Type present = meet(found.known, Type::of(types::Any & ~types::False));
    const bool is_nullable =
        found.known.overlaps(types::False) && is_subtype(present, found.demanded);
    const std::string known = describe_known(found.known);
    reason = is_nullable     ? "it may be #f"
             : known.empty() ? "its type is unknown"
                             : "it may be " + known;
    if (!is_nullable && !known.empty() && known.find(" or ") == std::string::npos) {
      reason = "it is only known to be " + known;
    }
    reason += where_from(found.source, is_nullable);
    if (!is_test && !row_.operand.empty()) remedy = cure(found.source, is_nullable);
  }

  static std::string_view where_from(Source source, bool is_nullable) {
    switch (source) {
      case Source::Parameter:
        return is_nullable ? "" : ", since callers may pass other values";
      case Source::Stored:
        return ", and a variable that is assigned or global is read anew each time";
      case Source::Slot:
        return ", and a slot is read anew each time";
      case Source::Element:
        return ", since it comes out of a container";
      case Source::Result:
        return ", as the result of a call";
      default:
        return "";
    }
  }

  [[nodiscard]] std::string cure(Source source, bool is_nullable) const {
    const std::string& name = row_.operand;
    const std::string& type = row_.annotation;
    const bool is_unstable = source == Source::Stored || source == Source::Slot;
    if (is_nullable && is_unstable) {
      return fmt::format("test a stable copy: (let (copy {}) (and copy ...))", name);
    }
    if (is_nullable) return fmt::format("test it first: (and {} ...)", name);
    if (type.empty() || row_.role == Row::Role::Contract) {
      return is_unstable ? "test a stable copy of it first" : "";
    }
    if (source == Source::Parameter)
      return fmt::format("annotate the parameter: ({} : {})", name, type);
    if (source == Source::Stored) {
      return fmt::format("check a stable copy once: (using (copy {} : {}) ...)", name, type);
    }
    if (source == Source::Slot) {
      return fmt::format("give the slot the contract `: {}`, and write it only through that", type);
    }
    return fmt::format("check it once for all its uses: (using (x {} : {}) ...)", name, type);
  }

  const Row& row_;
  const Subject& subject_;
};

}  // namespace

Expectation expectation_of(const Program& program, const Inst& inst) {
  if (inst.op == Op::CheckType || inst.op == Op::Test) {
    const bool is_ranged = (inst.tested & ~types::Any) != 0;
    const std::string described =
        is_ranged ? "a " + type_name(inst.tested) + " number" : describe(Type::of(inst.tested));
    const std::string name = inst.tested == types::Bytevector ? "u8vector" : type_name(inst.tested);
    const bool can_annotate = std::ranges::count(system_classes(), name, &SystemClass::name) != 0;
    return {"is " + described, can_annotate ? ':' + name : ""};
  }
  if (inst.op == Op::CheckRecord || inst.is_prim(PrimId::record_p) || is_cast(inst)) {
    const auto type = program.constant_value(inst.args[1]);
    if (!type) return {is_cast(inst) ? "is a view of the interface" : "is of the class"};
    const std::string name = string_to_utf8(symbol_name(jird::type_name(*type)));
    return {fmt::format("is {} of `{}`", is_cast(inst) ? "a view" : "an instance", name),
            is_class(*type) ? name : ""};
  }
  const std::string_view name = prim_info(inst.prim).name;
  return {name.starts_with('%') ? "is of the type" : fmt::format("passes {}", name)};
}

// "x must be of type T", or "x must satisfy p".
void describe_contract(std::string_view message, Row& row) {
  constexpr std::string_view kMust = " must ";
  const size_t verb = message.find(kMust);
  if (verb == std::string_view::npos) {
    row.expectation = "meets its contract";
    return;
  }
  if (row.operand.empty()) row.operand = message.substr(0, verb);
  const std::string_view rest = message.substr(verb + kMust.size());
  const std::string_view object = rest.substr(std::min(rest.find(' '), rest.size()));
  row.expectation = fmt::format("{}{}", rest.starts_with("be ") ? "is" : "satisfies", object);
}

std::string describe_specialization(PrimId generic, PrimId special) {
  const auto name = [](PrimId id) {
    const std::string_view spelling = prim_info(id).name;
    return spelling.substr(spelling.starts_with('%') ? 1 : 0);
  };
  return fmt::format("`{}` is specialized to `{}`", name(generic), name(special));
}

CheckReport report_on(const Row& row, const Subject& subject) {
  return Reporter(row, subject).report();
}

}  // namespace jird::ir
