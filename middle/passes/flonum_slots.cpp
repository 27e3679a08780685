// Keeps a field unboxed if it only ever holds flonums. Each run of such fields gets a header in
// front of it, which tells the collector and the printer what follows.
#include <algorithm>
#include <map>
#include <utility>
#include <vector>

#include "middle/emitter.h"
#include "middle/hierarchy.h"
#include "middle/passes/passes.h"

namespace jird::ir {
namespace {

struct PlacedField {
  bool is_read = false;
  bool has_other_values = false;
  int64_t position = 0;  // with the headers counted
  int64_t run = 0;       // if it starts a run, the length of that

  [[nodiscard]] bool is_unboxed() const { return is_read && !has_other_values; }
};
using Layouts = std::map<ValueId, std::vector<PlacedField>>;  // by the constant for the type

// The runtime must read its fields only to print them.
bool may_change_layout(const Program& program, Value type) {
  constexpr TypeFlag kSpecial[] = {TypeFlag::System, TypeFlag::HasMetaclass, TypeFlag::StackTrace,
                                   TypeFlag::Error, TypeFlag::Opaque};
  return line_of(type).size() == 1 && is_leaf(program, type) &&
         compared_slots(type) == JIRD_FALSE &&
         std::ranges::none_of(kSpecial, [&](TypeFlag flag) { return has_flag(type, flag); });
}

bool is_reflection(PrimId prim) {
  return prim == PrimId::new_instance || prim == PrimId::instance_ref ||
         prim == PrimId::instance_set || prim == PrimId::instance_size;
}

ValueId type_named_by(const Inst& inst) {
  if (inst.op != Op::Prim) return {};
  if (inst.prim == PrimId::record) return inst.args[0];
  return reads_slot(inst.prim) || writes_slot(inst.prim) ? inst.args[1] : ValueId();
}

size_t slot_named_by(const Program& program, const Inst& access) {
  return jird_fixnum_value(program.constant_value(access.args[2]).value());
}

void place(std::vector<PlacedField>& fields) {
  PlacedField* first_of_run = nullptr;
  int64_t position = 0;
  for (PlacedField& field : fields) {
    if (!field.is_unboxed()) {
      first_of_run = nullptr;
    } else {
      if (first_of_run == nullptr) {
        first_of_run = &field;
        ++position;
      }
      ++first_of_run->run;
    }
    field.position = position++;
  }
}

// Flow typing has given each read the type of all that is ever stored in its field.
Layouts choose_layouts(const Program& program) {
  Layouts layouts;
  bool is_all_in_sight = !program.is_open;
  for_each_block(program, [&](FunctionId, const Block& block) {
    for (const ValueId id : block.insts) {
      const Inst& inst = program[id];
      if (inst.op == Op::Prim && is_reflection(inst.prim)) is_all_in_sight = false;
      const ValueId named = type_named_by(inst);
      if (!named) continue;
      const std::optional<Value> type = program.constant_value(named);
      if (!type || (inst.prim != PrimId::record && !program.constant_value(inst.args[2]))) {
        is_all_in_sight = false;
      } else if (reads_slot(inst.prim) && may_change_layout(program, *type)) {
        auto& fields = layouts[named];
        if (fields.empty()) fields.resize(slot_count(*type));
        PlacedField& field = fields.at(slot_named_by(program, inst));
        field.is_read = true;
        field.has_other_values |= inst.type != types::Flonum;
      }
    }
  });
  std::erase_if(layouts, [&](const auto& entry) {
    return !is_all_in_sight || std::ranges::none_of(entry.second, &PlacedField::is_unboxed);
  });
  for (auto& [type, fields] : layouts) place(fields);
  return layouts;
}

class Rewriter {
 public:
  explicit Rewriter(Program& program) : program_(program) {}

  void rewrite(BlockId block, ValueId id, const std::vector<PlacedField>& fields) {
    if (program_[id].prim == PrimId::record) return rewrite_construction(block, id, fields);
    const PlacedField& field = fields.at(slot_named_by(program_, program_[id]));
    const ValueId position = number(field.position);
    Inst& access = program_[id];
    access.args[2] = position;
    if (!field.is_unboxed()) return;
    access.prim = reads_slot(access.prim) ? read_ : write_;
    access.args.erase(access.args.begin() + 1);
  }

 private:
  ValueId number(int64_t n) { return program_.constant(jird_fixnum(n)); }

  // The record is made with zeros, so it is sound at every step.
  void rewrite_construction(BlockId block, ValueId record, const std::vector<PlacedField>& fields) {
    const std::vector<ValueId> given = program_[record].args;
    std::vector<ValueId> args{given[0]};
    Emitter code(program_, block);
    for (size_t i = 0; i < fields.size(); ++i) {
      const PlacedField& field = fields[i];
      args.resize(2 + field.position, number(0));
      if (field.run > 0) code.prim(start_, {record, number(field.position - 1), number(field.run)});
      if (field.is_unboxed()) {
        code.prim(write_, {record, number(field.position), given.at(1 + i)});
      } else {
        args.back() = given.at(1 + i);
      }
    }
    program_[record].args = std::move(args);
  }

  Program& program_;
  const PrimId start_ = find_prim("%start-flonum-slots!").value();
  const PrimId read_ = find_prim("%flonum-slot").value();
  const PrimId write_ = find_prim("%set-flonum-slot!").value();
};

}  // namespace

void unbox_flonum_slots(Program& program) {
  const Layouts layouts = choose_layouts(program);
  if (layouts.empty()) return;
  Rewriter rewriter(program);
  for (const FunctionId function : program.live) {
    for (const BlockId block : program[function].blocks) {
      for (const ValueId id : std::exchange(program[block].insts, {})) {
        program[block].insts.push_back(id);
        const auto layout = layouts.find(type_named_by(program[id]));
        if (layout != layouts.end()) rewriter.rewrite(block, id, layout->second);
      }
    }
  }
}

}  // namespace jird::ir
