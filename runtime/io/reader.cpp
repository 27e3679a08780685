// `read`. Its stack is in the heap, so that it can stop at any token and be resumed at no cost.
// A datum's text stays unread in the port until the datum is whole, and offsets count from there.
#include <algorithm>
#include <cstring>
#include <optional>
#include <string>
#include <utility>

#include "runtime/data/elements.h"
#include "runtime/data/list.h"
#include "runtime/io/lexer.h"
#include "runtime/io/notation.h"
#include "runtime/io/port_view.h"
#include "runtime/prims.h"
#include "runtime/state.h"
#include "runtime/text/string.h"

#define JIRD_ROWS "runtime/prims/objects.def"
#include "runtime/prim_bodies.h"

using namespace jird;

namespace {

// Text that is all at hand is still read in turns, so that the collector can run between them.
constexpr size_t kTokensPerTurn = size_t{1} << 16;
constexpr size_t kMaxQuotedBytes = 60;

// What the next datum is for. These are fixnums.
enum class Context : Value {
  Result = 0 << 3,
  List = 1 << 3,
  Vector = 2 << 3,
  Bytevector = 3 << 3,
  Tail = 4 << 3,       // after a dot
  AfterTail = 5 << 3,  // only a closing parenthesis may come
  Abbreviation = 6 << 3,
  Comment = 7 << 3,
  Label = 8 << 3,
  Box = 9 << 3,
};

struct Frame {
  Context context = Context::Result;
  Value start = 0;         // the offset of the token that opened it
  Value head = JIRD_NULL;  // the elements so far, an abbreviation's symbol, or a label's cell
  Value last = JIRD_NULL;  // their last pair
  Value outer = JIRD_FALSE;
  Value detail = 0;  // the character that opened a list, or the element type of a numeric vector
};

struct Progress {
  Frame frame;
  Value labels =
      JIRD_FALSE;  // a trie by the bits of a label: each node has a cell or #f, and two children
  Value patches = JIRD_NULL;  // (container . index) for each field that holds a label's cell
  Value offset = 0;
  Value searched = 0;
  Value comment_depth = 0;
};

// Copies a struct of values to the heap, and back.
template <typename Values>
Value save(Vm* vm, const Values& values) {
  constexpr size_t kCount = sizeof values / sizeof(Value);
  Value* words = allocate_inline(vm, 1 + kCount);
  words[0] = JIRD_HEADER(JIRD_CELL, kCount);
  std::memcpy(words + 1, &values, sizeof values);
  return tagged(words, JIRD_TAG_OBJECT);
}

template <typename Values>
Values restore(Value saved) {
  Values values;
  std::memcpy(&values, jird_fields(saved), sizeof values);
  return values;
}

// A label's cell stands in for its datum until that is whole. It holds itself until then.
bool is_label_cell(Value v) { return jird_is_kind(v, JIRD_CELL); }

Value resolve(Value v) {
  while (is_label_cell(v) && jird_fields(v)[0] != v) v = jird_fields(v)[0];
  return v;
}

Value* slots_of(Value container) {
  if (jird_is_object(container)) return jird_fields(container);
  return jird_is_pair(container) ? &JIRD_CAR(container) : jird_vector_items(container);
}

size_t count_pairs(Value list) {
  ListWalk walk(list);
  walk.finish();
  return walk.count();
}

class Reader : Progress {
 public:
  Reader(Vm* vm, PortView port, const Progress& progress, Dialect dialect)
      : Progress(progress),
        vm_(vm),
        port_(port),
        lexer_(vm, port.unread(), to_size(offset),
               {port.has(PortView::kFoldCase), to_size(searched), to_size(comment_depth), dialect},
               !port.has(PortView::kAtEnd)) {}

  Value read() {
    for (size_t count = 0; count < kTokensPerTurn || !port_.has(PortView::kAtEnd); ++count) {
      if (const Outcome outcome = accept(lexer_.next())) return *outcome;
    }
    return suspend();
  }

 private:
  // What the primitive returns, once that is known.
  using Outcome = std::optional<Value>;

  Outcome accept(const Token& token) {
    switch (token.kind) {
      case TokenKind::Atom:
        return deliver(token.value, token);
      case TokenKind::Open:
        open(Context::List, token);
        frame.detail = jird_char(port_.unread()[token.begin]);
        if (token.value != JIRD_VOID) append(token.value);
        return std::nullopt;
      case TokenKind::Close:
        return close(token);
      case TokenKind::OpenVector:
        return open(Context::Vector, token);
      case TokenKind::OpenBytevector:
        open(Context::Bytevector, token);
        frame.detail = token.value;
        return std::nullopt;
      case TokenKind::Box:
        return open(Context::Box, token);
      case TokenKind::Abbreviation:
        return open(Context::Abbreviation, token, token.value);
      case TokenKind::DatumComment:
        return open(Context::Comment, token);
      case TokenKind::Dot:
        if (frame.context != Context::List || frame.head == JIRD_NULL)
          return reject("unexpected dot", token.begin);
        frame.context = Context::Tail;
        return std::nullopt;
      case TokenKind::LabelDefinition:
        return open(Context::Label, token, define_label(token.value));
      case TokenKind::LabelReference: {
        const Value cell = *label_slot(token.value);
        return cell == JIRD_FALSE ? reject_token("undefined datum label", token)
                                  : deliver(resolve(cell), token);
      }
      case TokenKind::NeedInput:
        return suspend();
      case TokenKind::End:
        return end_of_input();
      case TokenKind::Error:
        break;
    }
    return reject_token(token.message, token);
  }

  Outcome open(Context context, const Token& token, Value head = JIRD_NULL) {
    frame = {context, from_size(token.begin), head, JIRD_NULL, save(vm_, frame)};
    return std::nullopt;
  }

  Value pop() { return std::exchange(frame, restore<Frame>(frame.outer)).head; }

  [[nodiscard]] char opener() const {
    return jird_is_char(frame.detail) ? static_cast<char>(jird_char_code(frame.detail)) : '(';
  }

  Outcome close(const Token& token) {
    const char closer = port_.unread()[token.begin];
    if (frame.context == Context::Result) {
      return reject("unexpected closing " + std::string(bracket_name(closer)), token.begin);
    }
    if (frame.context == Context::Tail || frame.context >= Context::Abbreviation) {
      return reject("expected a datum before the closing " + std::string(bracket_name(closer)),
                    token.begin);
    }
    if (closer != closer_of(opener())) {
      return reject(std::string("expected ") + closer_of(opener()) + ", but got " + closer,
                    token.begin);
    }
    if (frame.context == Context::Bytevector) {
      const ElementType& type = element_type(frame.detail);
      return deliver(make_numeric_vector(type, pop()), token);
    }
    return deliver(frame.context == Context::Vector ? make_vector(pop()) : pop(), token);
  }

  // `token` is the datum's last.
  Outcome deliver(Value datum, const Token& token) {
    for (;;) {
      switch (frame.context) {
        case Context::Bytevector:
          if (const ElementType& type = element_type(frame.detail); !type.admits(datum)) {
            return reject(type.requirement(), token.begin);
          }
          [[fallthrough]];
        case Context::List:
        case Context::Vector:
          append(datum);
          return std::nullopt;
        case Context::Tail:
          jird_store(vm_, &JIRD_CDR(frame.last), datum);
          note_field(frame.last, 1);
          frame.context = Context::AfterTail;
          return std::nullopt;
        case Context::AfterTail:
          return reject("more than one datum after a dot", token.begin);
        case Context::Abbreviation:
          datum = make_pair(vm_, pop(), cons(datum));
          break;
        case Context::Box:
          pop();
          datum = make_object(vm_, JIRD_BOX, {datum});
          note_field(datum, 0);
          break;
        case Context::Label:
          if (datum == frame.head)
            return reject("a datum label refers to nothing but itself", token.begin);
          jird_store(vm_, jird_fields(pop()), datum);
          break;
        case Context::Comment:
          pop();
          if (frame.context == Context::Result) labels = JIRD_FALSE;
          return std::nullopt;
        case Context::Result:
          apply_patches();
          consume();
          return datum;
      }
    }
  }

  Value cons(Value datum) {
    const Value pair = start_pair(vm_, datum);
    JIRD_CDR(pair) = JIRD_NULL;
    note_field(pair, 0);
    return pair;
  }

  void append(Value datum) {
    const Value pair = cons(datum);
    if (frame.head == JIRD_NULL) {
      frame.head = pair;
    } else {
      jird_store(vm_, &JIRD_CDR(frame.last), pair);
    }
    frame.last = pair;
  }

  Value make_vector(Value list) {
    const Value vector = allocate_vector(vm_, count_pairs(list));
    for (size_t i = 0; list != JIRD_NULL; list = JIRD_CDR(list), ++i) {
      jird_vector_items(vector)[i] = JIRD_CAR(list);
      note_field(vector, i);
    }
    return vector;
  }

  Value make_numeric_vector(const ElementType& type, Value list) {
    const Value vector = allocate_bytes(vm_, type.kind, count_pairs(list) * type.size());
    for (size_t i = 0; list != JIRD_NULL; list = JIRD_CDR(list)) {
      type.store(vector, i++, JIRD_CAR(list));
    }
    return vector;
  }

  Value* label_slot(Value label) {
    const auto make_node = [&] {
      return make_object(vm_, JIRD_CELL, {JIRD_FALSE, JIRD_FALSE, JIRD_FALSE});
    };
    if (labels == JIRD_FALSE) labels = make_node();
    Value* node = jird_fields(labels);
    for (size_t bits = to_size(label); bits != 0; bits >>= 1) {
      Value* child = node + 1 + (bits & 1);
      if (*child == JIRD_FALSE) jird_store(vm_, child, make_node());
      node = jird_fields(*child);
    }
    return node;
  }

  Value define_label(Value label) {
    const Value cell = make_object(vm_, JIRD_CELL, {JIRD_FALSE});
    jird_fields(cell)[0] = cell;
    jird_store(vm_, label_slot(label), cell);
    return cell;
  }

  void note_field(Value container, size_t index) {
    if (labels == JIRD_FALSE || !is_label_cell(slots_of(container)[index])) return;
    patches = make_pair(vm_, make_pair(vm_, container, from_size(index)), patches);
  }

  void apply_patches() {
    for (; patches != JIRD_NULL; patches = JIRD_CDR(patches)) {
      const Value patch = JIRD_CAR(patches);
      Value* slot = slots_of(JIRD_CAR(patch)) + to_size(JIRD_CDR(patch));
      jird_store(vm_, slot, resolve(*slot));
    }
  }

  void consume() {
    port_.advance(lexer_.position());
    port_.set(PortView::kFoldCase, lexer_.state().fold_case);
  }

  Value suspend() {
    offset = from_size(lexer_.position());
    searched = from_size(lexer_.state().searched);
    comment_depth = from_size(lexer_.state().comment_depth);
    port_.set(PortView::kFoldCase, lexer_.state().fold_case);
    if (frame.context == Context::Result) {
      consume();
      offset = jird_fixnum(0);
    }
    return port_.suspend(vm_, save<Progress>(vm_, *this));
  }

  Value end_of_input() {
    if (frame.context == Context::Result) {
      consume();
      return port_.take_end();
    }
    const bool wants_datum = frame.context >= Context::Abbreviation;
    return reject(wants_datum ? "the input ends where a datum must follow"
                              : "unclosed " + std::string(bracket_name(opener())),
                  to_size(frame.start));
  }

  Value reject_token(const char* cause, const Token& token) {
    const size_t size = std::min(token.end - token.begin, kMaxQuotedBytes);
    return reject(cause, token.begin, make_string(vm_, port_.unread().substr(token.begin, size)));
  }

  // The next read starts behind the token that showed the error.
  Value reject(const std::string& cause, size_t at, Value text = JIRD_FALSE) {
    const Value name = port_.field(JIRD_PORT_NAME);
    const std::string message = (name == JIRD_FALSE ? "line " : string_to_utf8(name) + ':') +
                                std::to_string(port_.line_at(port_.position() + at)) + ": " + cause;
    consume();
    if (text == JIRD_FALSE) return fail(vm_, message, {}, ErrorKind::Read);
    return fail(vm_, message + ':', {text}, ErrorKind::Read);
  }

  Vm* vm_;
  PortView port_;
  Lexer lexer_;
};

Value read(Vm* vm, PortView port, Value saved, Dialect dialect) {
  if (!port.is_open_for(JIRD_TEXT_INPUT)) return port.fail_not_open_for(vm, JIRD_TEXT_INPUT);
  saved = port.resume(saved, JIRD_FALSE);
  const Progress progress = saved == JIRD_FALSE ? Progress{} : restore<Progress>(saved);
  return Reader(vm, port, progress, dialect).read();
}

}  // namespace

Value jird_read_datum(Vm* vm, Value port, Value progress) {
  return read(vm, PortView(port), progress, Dialect::R7rs);
}

Value jird_read_gerbil_datum(Vm* vm, Value port, Value progress) {
  return read(vm, PortView(port), progress, Dialect::Gerbil);
}
