#include "runtime/classes/exceptions.h"

#include <algorithm>
#include <array>
#include <string>

#include "runtime/classes/bodies.h"
#include "runtime/classes/record_type.h"
#include "runtime/control/report.h"
#include "runtime/prims.h"
#include "runtime/text/string.h"

namespace jird {
namespace {

// In the order of `ErrorKind`.
constexpr auto kKindNames = std::to_array<std::string_view>(
    {"general", "file", "read", "os", "type", "range", "divide-by-zero", "arity", "values",
     "keyword", "unbound", "unbound-environment-variable", "out-of-memory", "handler-returned",
     "user", "contract", "unbound-key", "syntax"});
static_assert(kKindNames.size() == static_cast<size_t>(ErrorKind::Syntax) + 1);

bool is_instance_with(Value v, TypeFlag flag) {
  return jird_is_record(v) && has_flag(type_of_record(v), flag);
}

Value* find_slot(Vm* vm, Value object, std::string_view name) {
  if (!jird_is_record(object)) return nullptr;
  const Value position = jird_find_slot(vm, type_of_record(object), intern(vm, name));
  return position == JIRD_FALSE ? nullptr : &JIRD_SLOT(object, position);
}

Value failure_field(Vm* vm, Value raised, ErrorField field) {
  const Value failure = failure_of(vm, raised);
  return failure == JIRD_FALSE ? JIRD_FALSE : jird_fields(failure)[field];
}

Value has_kind(Vm* vm, Value raised, ErrorKind kind) {
  return jird_boolean(failure_field(vm, raised, kErrorKind) == jird_fixnum(static_cast<int>(kind)));
}

Value error_part(Vm* vm, Value error, Value ErrorParts::* part) {
  const auto parts = error_parts(vm, error);
  return parts ? (*parts).*part : fail_expected(vm, "an error object", error);
}

}  // namespace

Value make_failure(Vm* vm, Value message, Value irritants, ErrorKind kind) {
  return make_object(vm, JIRD_ERROR,
                     {message, irritants, jird_fixnum(static_cast<int>(kind)), 0, JIRD_FALSE});
}

Value slot_named(Vm* vm, Value object, std::string_view name) {
  const Value* slot = find_slot(vm, object, name);
  return slot != nullptr ? *slot : JIRD_FALSE;
}

Value failure_of(Vm* vm, Value raised) {
  if (is_instance_with(raised, TypeFlag::StackTrace)) {
    raised = slot_named(vm, raised, "continuation");
  }
  return jird_is_kind(raised, JIRD_ERROR) ? raised : JIRD_FALSE;
}

void trace_raise(Vm* vm, Value raised, const Value* top) {
  if (is_instance_with(raised, TypeFlag::StackTrace)) {
    Value* slot = find_slot(vm, raised, "continuation");
    if (slot != nullptr && *slot == JIRD_FALSE) {
      jird_store(vm, slot, make_failure(vm, JIRD_FALSE, JIRD_NULL, ErrorKind::User));
    }
  }
  const Value failure = failure_of(vm, raised);
  if (failure != JIRD_FALSE && jird_fields(failure)[kErrorSite] == 0) {
    jird_store(vm, jird_fields(failure) + kErrorSite, save_calls(vm, top));
  }
}

std::optional<ErrorParts> error_parts(Vm* vm, Value raised) {
  if (is_instance_with(raised, TypeFlag::Error)) {
    const Value irritants = slot_named(vm, raised, "irritants");
    return ErrorParts{slot_named(vm, raised, "message"),
                      irritants == JIRD_FALSE ? JIRD_NULL : irritants};
  }
  if (is_instance_with(raised, TypeFlag::RuntimeException)) {
    raised = slot_named(vm, raised, "exception");
  }
  if (!jird_is_kind(raised, JIRD_ERROR)) return std::nullopt;
  return ErrorParts{jird_fields(raised)[kErrorMessage], jird_fields(raised)[kErrorIrritants]};
}

}  // namespace jird

using namespace jird;

Value jird_make_error(Vm* vm, Value message, Value irritants) {
  return make_failure(vm, message, irritants, ErrorKind::User);
}
Value jird_error_object_p(Vm* vm, Value v) { return jird_boolean(error_parts(vm, v).has_value()); }
Value jird_error_message(Vm* vm, Value error) {
  return error_part(vm, error, &ErrorParts::message);
}
Value jird_error_irritants(Vm* vm, Value error) {
  return error_part(vm, error, &ErrorParts::irritants);
}
Value jird_file_error_p(Vm* vm, Value v) { return has_kind(vm, v, ErrorKind::File); }
Value jird_read_error_p(Vm* vm, Value v) { return has_kind(vm, v, ErrorKind::Read); }

Value jird_failure_kind(Vm* vm, Value raised) {
  const Value kind = failure_field(vm, raised, kErrorKind);
  return kind == JIRD_FALSE ? JIRD_FALSE : intern(vm, kKindNames.at(jird_fixnum_value(kind)));
}
Value jird_failure_code(Vm* vm, Value raised) {
  const Value code = failure_field(vm, raised, kErrorCode);
  return jird_is_fixnum(code) ? code : JIRD_FALSE;
}

Value jird_violation(Vm* vm, Value expectation, Value culprit) {
  return fail(vm, "contract violation: " + string_to_utf8(expectation) + ", but got", {culprit},
              ErrorKind::Contract);
}

Value jird_fail_as(Vm* vm, Value kind, Value message, Value irritants) {
  const auto* name = std::ranges::find(kKindNames, string_to_utf8(symbol_name(kind)));
  if (name == kKindNames.end()) return fail_expected(vm, "a kind of error", kind);
  vm->failure =
      make_failure(vm, message, irritants, static_cast<ErrorKind>(name - kKindNames.begin()));
  return JIRD_FAILED;
}

JIRD_CODE(jird_trace_raise) {
  trace_raise(vm, r0, sp);
  JIRD_JUMP(JIRD_RETURN_CODE(sp));
}

Value jird_describe_raised(Vm* vm, Value raised) {
  return make_string(vm, describe_raised(vm, raised));
}

Value jird_raised_place(Vm* vm, Value raised) {
  if (failure_of(vm, raised) == JIRD_FALSE) return JIRD_FALSE;
  const std::string place = place_of(site_of_raised(vm, raised));
  return place.empty() ? JIRD_FALSE : make_string(vm, place);
}
