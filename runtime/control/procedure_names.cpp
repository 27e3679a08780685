#include "runtime/control/procedure_names.h"

#include <span>

#include "runtime/abi/code.h"
#include "runtime/text/string.h"

namespace jird {
namespace {

// Native code belongs to the process, and not to a machine.
jird_code_names* loaded_names = nullptr;

}  // namespace

const char* (*name_of_bytecode)(Value) = nullptr;

std::string name_of_procedure(Value procedure) {
  jird_code* code = JIRD_PROCEDURE_CODE(procedure);
  if (code == jird_choose_clause) {
    const Value name = JIRD_CAPTURED(procedure, 0);
    return name == JIRD_FALSE ? "" : string_to_utf8(symbol_name(name));
  }
  if (const char* name = name_of_bytecode != nullptr ? name_of_bytecode(procedure) : nullptr)
    return name;
  for (const jird_code_names* names = loaded_names; names != nullptr; names = names->next) {
    for (const jird_code_name& row : std::span(names->rows, names->count)) {
      if (row.code == code) return row.name;
    }
  }
  return "";
}

}  // namespace jird

void jird_add_names(jird_code_names* names) {
  names->next = jird::loaded_names;
  jird::loaded_names = names;
}

void jird_remove_names(jird_code_names* names) {
  jird_code_names** link = &jird::loaded_names;
  while (*link != names) link = &(*link)->next;
  *link = names->next;
}
