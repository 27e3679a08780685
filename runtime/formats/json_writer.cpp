// Writes compact JSON. What may have a method is left to Scheme.
#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "runtime/data/list.h"
#include "runtime/data/table_layout.h"
#include "runtime/formats/json.h"
#include "runtime/formats/text_buffer.h"
#include "runtime/numbers/tower.h"
#include "runtime/text/utf8.h"

#define JIRD_ROWS "runtime/prims/prelude/formats.def"
#include "runtime/prim_bodies.h"

using namespace jird;

namespace {

// The string that stands for a value, or #f.
Value name_of(Value v) {
  if (jird_is_kind(v, JIRD_STRING)) return v;
  return jird_is_symbolic(v) ? symbol_name(v) : JIRD_FALSE;
}

class Writer {
 public:
  Writer(Vm* vm, bool sorts_keys) : vm_(vm), sorts_keys_(sorts_keys), pieces_(vm) {}

  Value run(Value v, size_t depth) {
    const bool succeeds = value(v, depth);
    if (succeeds) end_piece();
    const Value pieces = pieces_.finish();
    return succeeds ? pieces : JIRD_FAILED;
  }

 private:
  struct Member {
    Value name;
    Value value;
  };

  [[gnu::cold]] bool refuse(std::string_view message, std::initializer_list<Value> irritants) {
    fail(vm_, message, irritants, ErrorKind::User);
    return false;
  }

  void end_piece() {
    if (out_.size() > 0) pieces_.add(make_string(vm_, out_.text()));
    out_.truncate(0);
  }

  bool value(Value v, size_t depth) {
    if (depth > kMaxJsonDepth) return refuse("JSON nests deeper than 4096 levels", {});
    if (jird_is_fixnum(v)) {
      add_number(out_, v);
    } else if (const Value name = name_of(v); name != JIRD_FALSE) {
      string(name);
    } else if (v == JIRD_TRUE || v == JIRD_FALSE || v == JIRD_VOID) {
      out_.add(v == JIRD_TRUE ? "true" : v == JIRD_FALSE ? "false" : "null");
    } else if (v == JIRD_NULL || jird_is_pair(v)) {
      return list(v, depth + 1);
    } else if (jird_is_kind(v, JIRD_TABLE)) {
      return object(v, depth + 1);
    } else if (jird_is_vector(v)) {
      return vector(v, depth + 1);
    } else if (is_real(v)) {
      return real(v);
    } else {
      end_piece();
      pieces_.add(make_pair(vm_, v, from_size(depth)));
    }
    return true;
  }

  // Scheme's .5 and 1. need a zero.
  bool real(Value v) {
    if (is_bignum(v)) {
      add_number(out_, v);
      return true;
    }
    const double x = to_double(vm_, v);
    if (!std::isfinite(x)) return refuse("JSON has no number for", {v});
    const size_t first_digit = out_.size() + (std::signbit(x) ? 1 : 0);
    add_number(out_, jird_flonum(vm_, x));
    if (out_.text()[first_digit] == '.') out_.insert(first_digit, 1, '0');
    if (out_.text().back() == '.') out_.add('0');
    return true;
  }

  [[gnu::noinline]] void special_char(uint32_t code) {
    if (code > kMaxAscii) {
      encode_utf8(code, out_.extend(utf8_size(code)));
    } else if (const size_t at = kJsonEscaped.find(static_cast<char>(code));
               at != kJsonEscaped.npos) {
      out_.add('\\');
      out_.add(kJsonEscapeLetters[at]);
    } else {
      out_.add(code < 0x10 ? "\\u000" : "\\u00");
      add_number(out_, jird_fixnum(code), 16);
    }
  }

  void string(Value text) {
    const auto is_plain = [](uint32_t c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
    out_.add('"');
    visit_chars(text, [&](auto chars) {
      for (auto at = chars.begin(); at != chars.end(); ++at) {
        const auto end = std::find_if_not(at, chars.end(), is_plain);
        std::copy(at, end, out_.extend(end - at));
        if (end == chars.end()) break;
        special_char(*end);
        at = end;
      }
    });
    out_.add('"');
  }

  bool element(Value v, bool is_first, size_t depth) {
    if (!is_first) out_.add(',');
    return value(v, depth) && out_.check_fits(vm_);
  }

  bool list(Value items, size_t depth) {
    out_.add('[');
    ListWalk walk(items);
    for (; walk.has_item(); walk.advance()) {
      if (!element(walk.item(), walk.count() == 0, depth)) return false;
    }
    out_.add(']');
    return walk.rest() == JIRD_NULL || refuse("JSON has no array for the improper list", {items});
  }

  bool vector(Value items, size_t depth) {
    out_.add('[');
    for (size_t i = 0; i < jird_vector_size(items); ++i) {
      if (!element(vector_items(items)[i], i == 0, depth)) return false;
    }
    out_.add(']');
    return true;
  }

  [[gnu::noinline]] bool push_members(Value table) {
    const auto base = static_cast<ptrdiff_t>(members_.size());
    const Value* entries = jird_fields(jird_fields(table)[kTableEntries]);
    const size_t end = to_size(jird_fields(table)[kTableEnd]);
    for (size_t at = 0; at < end; at += kEntryFields) {
      if (entries[at] == JIRD_VACANT) continue;
      const Value name = name_of(entries[at]);
      if (name == JIRD_FALSE) return refuse("JSON has no key for", {entries[at]});
      members_.push_back({name, entries[at + 1]});
    }
    if (sorts_keys_) {
      std::sort(members_.begin() + base, members_.end(), [](const Member& a, const Member& b) {
        return compare_strings(a.name, b.name) < 0;
      });
    }
    return true;
  }

  bool object(Value table, size_t depth) {
    const size_t base = members_.size();
    if (!push_members(table)) return false;
    out_.add('{');
    for (size_t i = base; i < members_.size(); ++i) {
      if (i > base) out_.add(',');
      string(members_[i].name);
      out_.add(':');
      if (!element(members_[i].value, true, depth)) return false;
    }
    out_.add('}');
    members_.resize(base);
    return true;
  }

  Vm* vm_;
  bool sorts_keys_;
  ListBuilder pieces_;
  TextBuffer out_;
  std::vector<Member> members_;  // of all the open objects
};

}  // namespace

Value jird_json_pieces(Vm* vm, Value v, Value sorts_keys, Value depth) {
  return Writer(vm, sorts_keys != JIRD_FALSE).run(v, to_size(depth));
}
