// The passes. Each leaves the program refreshed. pipeline.cpp says in what order they run.
#pragma once

#include "middle/ir.h"

namespace jird::ir {

void let_ports_wait(Program& program);
void find_entries(Program& program);
void close_classes(Program& program);
void call_methods_directly(Program& program);
void lower_method_lookups(Program& program);
void resolve_known_calls(Program& program);
void simplify(Program& program);
void remove_dead_code(Program& program);
void contify(Program& program);
void inline_calls(Program& program);
void inline_entries(Program& program);
void specialize_calls(Program& program);
void jump_for_escapes(Program& program);
void loop_for_conses(Program& program);
void unroll_recursion(Program& program);
void forward_loads(Program& program);
void peel_base_cases(Program& program);
void compare_members(Program& program);
void share_symbol_names(Program& program);
void hoist_closed_procedures(Program& program);
void replace_scalars(Program& program);
void unwrap_views(Program& program);
void initialize_records(Program& program);
void flow_types(Program& program);
void flow_types_again(Program& program);
void flow_types_finally(Program& program);
void speculate(Program& program);
void unbox_flonum_slots(Program& program);
void pack_deep_nests(Program& program);
void convert_closures(Program& program);
void guess_callees(Program& program);
void keep_sites(Program& program);
void split_long_code(Program& program);
// After the others, and only on request.
void count_checks(Program& program);

}  // namespace jird::ir
