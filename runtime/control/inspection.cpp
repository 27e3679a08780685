// What a program can ask of the machine itself: a collection, and the places of its frames.
#include <string>

#include "runtime/data/list.h"
#include "runtime/state.h"
#include "runtime/text/string.h"

#define JIRD_ROWS "runtime/prims/prelude/data.def"
#include "runtime/prim_bodies.h"

using namespace jird;

JIRD_CODE(jird_collect_garbage) {
  state_of(vm).heap.major_threshold = 0;
  r0 = JIRD_VOID;
  JIRD_JUMP(jird_interrupt_return);
}

Value jird_may_reenter_p(Vm* /*vm*/) { return JIRD_TRUE; }

Value jird_frame_places(Vm* vm, Value frames) {
  ListBuilder places(vm);
  // A recursion has many frames at one place, which share its text.
  const jird_site* latest = nullptr;
  Value text = JIRD_FALSE;
  for (; jird_is_kind(frames, JIRD_FRAMES); frames = jird_fields(frames)[0]) {
    const Value* bottom = jird_fields(frames) + 1;
    for (const Value* top = jird_fields(frames) + jird_length_of(frames); top != bottom;
         top -= frame_below(top)->size) {
      const jird_site* site = frame_below(top)->site;
      if (site == nullptr || site->file == nullptr) continue;
      if (site != latest) {
        std::string place =
            site->file + (':' + std::to_string(site->line)) + ':' + std::to_string(site->column);
        if (site->who != nullptr && *site->who != '\0')
          place.append(" (").append(site->who).append(" ...)");
        text = make_string(vm, place);
        latest = site;
      }
      places.add(text);
    }
  }
  return places.finish();
}
