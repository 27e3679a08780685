// What Gambit's network procedures need beyond the calls in system/.
#include <arpa/inet.h>
#include <fcntl.h>
#include <netdb.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <optional>
#include <string>

#include "runtime/data/list.h"
#include "runtime/io/paths.h"
#include "runtime/io/port_view.h"
#include "runtime/text/string.h"

#define JIRD_ROWS "runtime/prims/prelude/io.def"
#include "runtime/prim_bodies.h"

using namespace jird;

namespace {

enum Database : uint8_t { kServices, kProtocols, kNetworks };

Value make_entry(Vm* vm, const char* name, char** aliases, size_t number, Value rest = JIRD_NULL) {
  ListBuilder others(vm);
  for (; *aliases != nullptr; ++aliases) others.add(make_string(vm, *aliases));
  return make_list(vm, std::array{make_string(vm, name), others.finish(), from_size(number)}, rest);
}

// By the name if there is one, and else by the number. Gives #f if there is no such entry.
Value find_entry(Vm* vm, Database database, const char* name, uint32_t number,
                 const char* protocol) {
  if (database == kProtocols) {
    const protoent* entry =
        name != nullptr ? getprotobyname(name) : getprotobynumber(static_cast<int>(number));
    if (entry == nullptr) return JIRD_FALSE;
    return make_entry(vm, entry->p_name, entry->p_aliases, entry->p_proto);
  }
  if (database == kNetworks) {
    const netent* entry = name != nullptr ? getnetbyname(name) : getnetbyaddr(number, AF_INET);
    if (entry == nullptr) return JIRD_FALSE;
    return make_entry(vm, entry->n_name, entry->n_aliases, entry->n_net);
  }
  const servent* entry =
      name != nullptr ? getservbyname(name, protocol) : getservbyport(htons(number), protocol);
  if (entry == nullptr || number > UINT16_MAX) return JIRD_FALSE;
  return make_entry(vm, entry->s_name, entry->s_aliases, ntohs(entry->s_port),
                    make_pair(vm, make_string(vm, entry->s_proto), JIRD_NULL));
}

}  // namespace

Value jird_find_network_name(Vm* vm, Value database, Value key, Value protocol) {
  const bool has_name = jird_is_kind(key, JIRD_STRING);
  const bool has_protocol = jird_is_kind(protocol, JIRD_STRING);
  const auto name = has_name ? system_text(vm, key) : "";
  const auto protocol_name = has_protocol ? system_text(vm, protocol) : "";
  if (!name || !protocol_name) return JIRD_FAILED;
  Value entry = JIRD_FALSE;
  if (has_name || (jird_is_fixnum(key) && to_size(key) <= UINT32_MAX)) {
    entry =
        find_entry(vm, static_cast<Database>(to_size(database)), has_name ? name->c_str() : nullptr,
                   has_name ? 0 : to_size(key), has_protocol ? protocol_name->c_str() : nullptr);
  }
  return entry != JIRD_FALSE ? entry : fail_expected(vm, "a name or a number that is known", key);
}

// Each side has a descriptor of its own, so that either may be closed first.
Value jird_socket_port(Vm* vm, Value descriptor, Value name) {
  const int reading = static_cast<int>(to_size(descriptor));
  const int writing = fcntl(reading, F_DUPFD_CLOEXEC, 0);
  if (writing < 0) {
    const int error = errno;
    close(reading);
    return fail_with_errno(vm, "open", error, name);
  }
  const auto make_side = [&](jird_port_mode mode, int side, int flags) {
    return PortView::make(vm, mode, kFirstFileBufferBytes, side, PortView::kTextAndBytes | flags,
                          name)
        .value();
  };
  return jird_set_output_side(vm, make_side(JIRD_TEXT_INPUT, reading, 0),
                              make_side(JIRD_TEXT_OUTPUT, writing, PortView::kSocket));
}

Value jird_fail_for_errno(Vm* vm, Value action, Value error, Value culprit) {
  return fail_with_errno(vm, string_to_utf8(action).c_str(), static_cast<int>(to_size(error)),
                         culprit);
}
