// What pairs, vectors, boxes and multiple values hold, and which procedures a value may be. Each
// maker has slots for the contents of its objects, so a type describes lists and trees of any
// depth. This is 0-CFA (Shivers, 1991), run as part of flow typing, so that tests narrow it.
//
// An object escapes if it goes where it is not followed, and may then come back as a stranger. It
// keeps the types of its contents, to which are added all stores into strangers. A procedure that
// escapes may be called with anything.
#pragma once

#include <deque>
#include <map>
#include <set>
#include <span>
#include <tuple>
#include <unordered_map>
#include <unordered_set>

#include "middle/flow/analysis.h"
#include "middle/makers.h"

namespace jird::ir {

class Heap {
 public:
  // A field is a position, or one of these.
  static constexpr int64_t kEveryField = -1;
  static constexpr int64_t kLength = -2;

  explicit Heap(FlowAnalysis& flow);

  // The objects that a value makes. Each of their first `width` fields has its own type. With a
  // width of 0, all have one.
  Type made_by(ValueId value, TypeBits kind, size_t width);
  Type of_floating(ValueId value);
  // The Lambda or CaseLambda.
  [[nodiscard]] ValueId procedure_of(Maker maker) const { return objects_[maker.index].value; }

  // These look only at the objects of one kind.
  Type load(const Type& object, TypeBits kind, int64_t field);
  void store(const Type& object, TypeBits kind, int64_t field, const Type& value);
  static bool has_strangers(const Type& type, TypeBits kind);

  void escape(const Type& type);
  // An error may come to hold it.
  void blame(const Type& type);
  // From now on, code that is not in sight may take errors apart; or store into what has escaped.
  void reveal_culprits();
  void expect_any_store();
  // Lets a function be called with anything.
  void open(FunctionId function);
  // Acts on the escapes so far, and says whether there were any.
  bool spread_escapes();

 private:
  struct Cell {
    Slot slot;
    std::vector<Cell*> followers;  // they get all that it gets
    bool widens;
  };
  struct Object {
    ValueId value;
    size_t width;
    std::vector<Cell*> fields;
    Cell* length;
    bool has_escaped;
  };
  using Access = std::tuple<const MakerSet*, int64_t>;

  Cell* add_cell(bool widens);
  Maker add_maker(ValueId value, TypeBits kind, size_t width);
  Type type_of(Maker maker);
  [[nodiscard]] std::span<Cell* const> cells_of(Maker maker, int64_t field) const;
  Cell& stray_stores(TypeBits kind, int64_t field);
  void put(Cell& cell, const Type& type);
  void follow(Cell& source, Cell& follower);
  void escape(Maker maker);
  void describe_literal(Value literal);
  Type type_of_datum(Value datum);

  FlowAnalysis& flow_;
  const Program& program_;
  MakerSets sets_;
  std::deque<Cell> cells_;
  std::deque<Object> objects_;
  std::unordered_map<ValueId, Type> made_;
  std::unordered_map<Value, Maker> literals_;
  // All the makers of a set are read, or written, through one cell.
  std::map<Access, Cell*> loads_;
  std::map<Access, Cell*> stores_;
  std::map<std::pair<TypeBits, int64_t>, Cell*> stray_stores_;

  std::vector<Maker> escaping_;
  std::unordered_set<const MakerSet*> escaped_sets_;
  std::set<Maker> culprits_;
  std::unordered_set<const MakerSet*> blamed_sets_;
  bool reveals_culprits_ = false;
};

}  // namespace jird::ir
