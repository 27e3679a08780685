// Drives the primitives on ports as the library's wrappers do.
#pragma once

#include <gtest/gtest.h>
#include <unistd.h>

#include <array>
#include <string>
#include <utility>

#include "runtime/io/port_view.h"
#include "runtime/io/printer.h"
#include "runtime/prims.h"
#include "runtime/text/string.h"

namespace jird {

class IoTest : public testing::Test {
 protected:
  Value string(std::string_view text) { return make_string(vm, text); }
  Value parse(std::string_view text) { return read(jird_open_input_string(vm, string(text))); }

  // The written form of a result, or the message and irritants of a failure.
  std::string show(Value v, PrintStyle style = PrintStyle::Write) {
    if (v != JIRD_FAILED) return print_to_string(vm, v, style);
    const Value* error = jird_fields(vm->failure);
    std::string text = string_to_utf8(error[kErrorMessage]);
    for (Value rest = error[kErrorIrritants]; rest != JIRD_NULL; rest = JIRD_CDR(rest)) {
      text += ' ' + show(JIRD_CAR(rest));
    }
    return text;
  }

  // A port on a pipe, which gets the next `piece` bytes of the text each time that it is filled.
  Value trickle(std::string_view text, size_t piece, jird_port_mode mode = JIRD_TEXT_INPUT) {
    close_pipe();
    EXPECT_EQ(pipe(pipe_.data()), 0);
    source_ = text;
    sent_ = 0;
    piece_ = piece;
    return PortView::make(vm, mode, 8, pipe_[0], PortView::kStandard).value();
  }

  void fill(Value port) {
    if (jird_fill_is_ready_p(vm, port) == JIRD_FALSE) {
      const std::string_view piece = std::string_view(source_).substr(sent_, piece_);
      if (piece.empty()) {
        close(std::exchange(pipe_[1], kNoDescriptor));
      } else {
        sent_ += write(pipe_[1], piece.data(), piece.size());
      }
    }
    ASSERT_EQ(jird_fill_port(vm, port), JIRD_VOID);
  }

  template <typename Attempt, typename IsProgress>
  Value await(Value port, Value progress, Attempt attempt, IsProgress is_progress) {
    while (is_progress(progress = attempt(progress))) fill(port);
    return progress;
  }

  template <typename Attempt>
  Value await(Value port, Attempt attempt) {
    return await(
        port, JIRD_FALSE, [&](Value) { return attempt(); },
        [](Value v) { return v == JIRD_FALSE; });
  }

  Value read(Value port) {
    return await(
        port, JIRD_FALSE, [&](Value progress) { return jird_read_datum(vm, port, progress); },
        [&](Value v) { return jird_suspended_p(vm, v) == JIRD_TRUE; });
  }

  // Every result up to the end of the input, with a space after each.
  template <typename Next>
  std::string show_all(Next next) {
    std::string text;
    for (Value v = next(); v != JIRD_EOF; v = next())
      text += show(v, PrintStyle::WriteShared) + ' ';
    return text;
  }

  void TearDown() override { close_pipe(); }

  Machine machine;
  Vm* vm = machine.vm();

 private:
  void close_pipe() {
    for (int& descriptor : pipe_) {
      if (descriptor != kNoDescriptor) close(std::exchange(descriptor, kNoDescriptor));
    }
  }

  std::array<int, 2> pipe_{kNoDescriptor, kNoDescriptor};
  std::string source_;
  size_t sent_ = 0;
  size_t piece_ = 0;
};

}  // namespace jird
