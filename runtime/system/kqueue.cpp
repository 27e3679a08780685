// The kernel events of the BSDs, under :std/os/kqueue.
#ifndef __linux__

#include <fcntl.h>
#include <sys/event.h>
#include <sys/time.h>
#include <sys/types.h>

#include <vector>

#include "runtime/foreign/foreign.h"
#include "runtime/system/calls.h"

#define JIRD_ROWS "runtime/prims/prelude/devices.def"
#include "runtime/prim_bodies.h"

using namespace jird;

namespace {

using Event = struct kevent;
using Events = std::vector<Event>;

constexpr ForeignType kEvents{"kevent*", [](void* events) { delete static_cast<Events*>(events); }};
constexpr ForeignType kUserData{"void*", [](void*) {}};

enum Field : uint8_t { kIdent, kFilter, kFlags, kFilterFlags, kData, kUserPointer };

// Null after a failure.
Event* event_at(Vm* vm, Value object, Value index) {
  auto* events = foreign_as<Events>(vm, object, kEvents);
  if (events == nullptr) return nullptr;
  if (to_size(index) < events->size()) return &(*events)[to_size(index)];
  fail_index(vm, index, static_cast<int64_t>(events->size()));
  return nullptr;
}

// Whether there are so many. If so, `first` points to them, or is null for none.
bool find_events(Vm* vm, Value object, Value count, Event*& first) {
  if (to_size(count) == 0) return true;
  if (event_at(vm, object, from_size(to_size(count) - 1)) == nullptr) return false;
  first = event_at(vm, object, jird_fixnum(0));
  return true;
}

// The kernels differ in the types of the fields.
template <typename Type>
void store(Type& field, int64_t value) {
  field = static_cast<Type>(value);
}

}  // namespace

Value jird_os_kqueue(Vm* vm) {
  const Value outcome = outcome_of([] { return kqueue(); });
  if (!is_refusal(outcome)) fcntl(to_int(outcome), F_SETFD, FD_CLOEXEC);
  return outcome;
}

Value jird_os_make_kevents(Vm* vm, Value count) {
  if (!check_room(vm, to_size(count), sizeof(Event))) return JIRD_FAILED;
  return make_foreign(vm, new Events(to_size(count)), kEvents, to_size(count) * sizeof(Event));
}

Value jird_os_kevent_ref(Vm* vm, Value events, Value index, Value field) {
  const Event* event = event_at(vm, events, index);
  if (event == nullptr) return JIRD_FAILED;
  switch (to_size(field)) {
    case kIdent:
      return from_size(event->ident);
    case kFilter:
      return jird_fixnum(event->filter);
    case kFlags:
      return jird_fixnum(event->flags);
    case kFilterFlags:
      return jird_fixnum(event->fflags);
    case kData:
      return jird_fixnum(event->data);
    default:
      return event->udata != nullptr ? make_foreign(vm, event->udata, kUserData) : JIRD_FALSE;
  }
}

Value jird_os_kevent_set(Vm* vm, Value events, Value index, Value field, Value fixnum) {
  Event* event = event_at(vm, events, index);
  if (event == nullptr) return JIRD_FAILED;
  const int64_t value = jird_fixnum_value(fixnum);
  switch (to_size(field)) {
    case kIdent:
      store(event->ident, value);
      break;
    case kFilter:
      store(event->filter, value);
      break;
    case kFlags:
      store(event->flags, value);
      break;
    case kFilterFlags:
      store(event->fflags, value);
      break;
    case kData:
      store(event->data, value);
      break;
    default:
      event->udata = reinterpret_cast<void*>(value);
  }
  return JIRD_VOID;
}

Value jird_os_kevent(Vm* vm, Value queue, Value changes, Value change_count, Value events,
                     Value event_count) {
  Event* first_change = nullptr;
  Event* first_event = nullptr;
  if (!find_events(vm, changes, change_count, first_change) ||
      !find_events(vm, events, event_count, first_event)) {
    return JIRD_FAILED;
  }
  const timespec at_once{};
  return outcome_of([&] {
    return kevent(descriptor_of(queue), first_change, to_int(change_count), first_event,
                  to_int(event_count), &at_once);
  });
}

#endif
