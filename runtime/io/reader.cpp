// `read`. Its stack is in the heap, so that it can stop at any token and be resumed at no cost.
// A datum's text stays unread in the port until the datum is whole, and offsets count from there.
#include <algorithm>
#include <cstring>
#include <optional>
#include <string>
#include <utility>

#include "runtime/data/list.h"
#include "runtime/io/lexer.h"
#include "runtime/io/port_view.h"
#include "runtime/prims.h"
#include "runtime/state.h"
#include "runtime/text/string.h"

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
};

struct Frame {
  Context context = Context::Result;
  Value start = 0;         // the offset of the token that opened it
  Value head = JIRD_NULL;  // the elements so far, an abbreviation's symbol, or a label's cell
  Value last = JIRD_NULL;  // their last pair
  Value outer = JIRD_FALSE;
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
  return jird_is_pair(container) ? &JIRD_CAR(container) : jird_vector_items(container);
}

size_t count_pairs(Value list) {
  ListWalk walk(list);
  walk.finish();
  return walk.count();
}

class Reader : Progress {
 public:
  Reader(Vm* vm, PortView port, const Progress& progress)
      : Progress(progress),
        vm_(vm),
        port_(port),
        lexer_(vm, port.unread(), to_size(offset),
               {port.has(PortView::kFoldCase), to_size(searched), to_size(comment_depth)},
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
        return open(Context::List, token);
      case TokenKind::Close:
        return close(token);
      case TokenKind::OpenVector:
        return open(Context::Vector, token);
      case TokenKind::OpenBytevector:
        return open(Context::Bytevector, token);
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

  Outcome close(const Token& token) {
    switch (frame.context) {
      case Context::List:
      case Context::AfterTail:
        return deliver(pop(), token);
      case Context::Vector:
        return deliver(make_vector(pop()), token);
      case Context::Bytevector:
        return deliver(make_bytevector(pop()), token);
      case Context::Result:
        return reject("unexpected closing parenthesis", token.begin);
      default:
        return reject("expected a datum before the closing parenthesis", token.begin);
    }
  }

  // `token` is the datum's last.
  Outcome deliver(Value datum, const Token& token) {
    for (;;) {
      switch (frame.context) {
        case Context::Bytevector:
          if (!jird_is_fixnum(datum) || datum > jird_fixnum(UINT8_MAX)) {
            return reject("a bytevector holds exact integers from 0 to 255", token.begin);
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

  Value make_bytevector(Value list) {
    const Value bytes = allocate_bytes(vm_, JIRD_BYTEVECTOR, count_pairs(list));
    for (uint8_t* out = jird_bytes(bytes); list != JIRD_NULL; list = JIRD_CDR(list)) {
      *out++ = static_cast<uint8_t>(jird_fixnum_value(JIRD_CAR(list)));
    }
    return bytes;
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
    return save<Progress>(vm_, *this);
  }

  Value end_of_input() {
    if (frame.context == Context::Result) {
      consume();
      return port_.take_end();
    }
    const bool wants_datum = frame.context >= Context::Abbreviation;
    return reject(wants_datum ? "the input ends where a datum must follow" : "unclosed parenthesis",
                  to_size(frame.start));
  }

  Value reject_token(const char* cause, const Token& token) {
    const size_t size = std::min(token.end - token.begin, kMaxQuotedBytes);
    return reject(cause, token.begin, make_string(vm_, port_.unread().substr(token.begin, size)));
  }

  // The next read starts behind the token that showed the error.
  Value reject(const char* cause, size_t at, Value text = JIRD_FALSE) {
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

}  // namespace

Value jird_read_datum(Vm* vm, Value object, Value progress) {
  const PortView port(object);
  if (!port.is_open_for(JIRD_TEXT_INPUT)) return port.fail_not_open_for(vm, JIRD_TEXT_INPUT);
  return Reader(vm, port, progress == JIRD_FALSE ? Progress{} : restore<Progress>(progress)).read();
}
