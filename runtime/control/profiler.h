// What the rest of the runtime asks of the profiler, without linking it into every program.
#pragma once

#include "runtime/abi/code.h"

struct jird_profiler {
  virtual ~jird_profiler() = default;

  // The frame below `top` is that of the poll.
  virtual void before_collection(const jird_value* top, jird_value* hp) = 0;
  virtual void after_collection(const jird_value* top) = 0;

  // Instructions of bytecode, which take the samples that are due and then set the mark.
  jird_code* probe = nullptr;            // mark
  jird_code* probe_to_return = nullptr;  // the mark is the site of the frame below
};
