// The environment, the users of the host, and what this process has used of it.
#include <grp.h>
#include <pwd.h>
#include <sys/resource.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdlib>
#include <string>

#include "runtime/data/list.h"
#include "runtime/io/paths.h"
#include "runtime/io/port_view.h"
#include "runtime/prims.h"
#include "runtime/state.h"
#include "runtime/text/string.h"

#define JIRD_ROWS "runtime/prims/prelude/io.def"
#include "runtime/prim_bodies.h"

using namespace jird;

namespace {

Value make_vector(Vm* vm, std::initializer_list<Value> items) {
  return jird_list_to_vector(vm, make_list(vm, items));
}

// The entry for a name or a number. Null means that it has failed.
template <typename Entry, typename Id>
Entry* look_up(Vm* vm, Value key, const char* kind, Entry* (*by_name)(const char*),
               Entry* (*by_id)(Id)) {
  Entry* entry = nullptr;
  if (jird_is_kind(key, JIRD_STRING)) {
    const auto name = system_text(vm, key);
    if (!name) return nullptr;
    entry = by_name(name->c_str());
  } else if (jird_is_fixnum(key) && to_size(key) == static_cast<Id>(to_size(key))) {
    entry = by_id(to_size(key));
  }
  if (entry == nullptr) fail_expected(vm, std::string("the name or number of a ") + kind, key);
  return entry;
}

[[gnu::noinline]] Value measure_usage(Vm* vm, const Value* hp) {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  const auto seconds = [&](timeval time) {
    return jird_flonum(vm,
                       static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6);
  };
  const State& state = state_of(vm);
  const size_t young_words =
      (hp - state.heap.inline_start()) + (state.heap.primitive_next - state.heap.primitive_start());
  return make_vector(
      vm, {seconds(usage.ru_utime), seconds(usage.ru_stime),
           jird_flonum(vm, state.heap.collection_seconds), from_size(state.host_roots.collections),
           from_size(state.heap.allocated_bytes + young_words * sizeof(Value)),
           jird_fixnum(usage.ru_minflt), jird_fixnum(usage.ru_majflt)});
}

}  // namespace

Value jird_set_environment_variable(Vm* vm, Value name, Value value) {
  const auto key = system_text(vm, name);
  const auto text = value == JIRD_FALSE ? "" : system_text(vm, value);
  if (!key || !text) return JIRD_FAILED;
  const int outcome =
      value == JIRD_FALSE ? unsetenv(key->c_str()) : setenv(key->c_str(), text->c_str(), 1);
  return outcome == 0 ? JIRD_VOID : fail_with_errno(vm, "set", errno, name);
}

Value jird_process_id(Vm* vm) { return jird_fixnum(getpid()); }
Value jird_processor_count(Vm* vm) {
  return jird_fixnum(std::max(sysconf(_SC_NPROCESSORS_ONLN), 1L));
}

JIRD_CODE(jird_resource_usage) {
  r0 = measure_usage(vm, hp);
  JIRD_JUMP(JIRD_RETURN_CODE(sp));
}

Value jird_system_names(Vm* vm) {
  utsname names{};
  uname(&names);
  return make_list(vm, std::array{make_string(vm, names.nodename), make_string(vm, names.machine),
                                  make_string(vm, names.sysname)});
}

Value jird_find_user(Vm* vm, Value key) {
  const passwd* user =
      look_up(vm, key == JIRD_FALSE ? from_size(getuid()) : key, "user", getpwnam, getpwuid);
  if (user == nullptr) return JIRD_FAILED;
  return make_vector(
      vm, {make_string(vm, user->pw_name), from_size(user->pw_uid), from_size(user->pw_gid),
           make_string(vm, user->pw_dir), make_string(vm, user->pw_shell)});
}

Value jird_find_group(Vm* vm, Value key) {
  const group* found = look_up(vm, key, "group", getgrnam, getgrgid);
  if (found == nullptr) return JIRD_FAILED;
  ListBuilder members(vm);
  for (char** member = found->gr_mem; *member != nullptr; ++member)
    members.add(make_string(vm, *member));
  return make_vector(vm,
                     {make_string(vm, found->gr_name), from_size(found->gr_gid), members.finish()});
}
