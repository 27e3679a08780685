// System calls on sockets.
#include <sys/socket.h>
#include <sys/uio.h>

#include <array>

#include "runtime/io/ending.h"
#include "runtime/system/calls.h"
#include "runtime/system/socket_address.h"

#define JIRD_ROWS "runtime/prims/prelude/devices.def"
#include "runtime/prim_bodies.h"

using namespace jird;

namespace {

constexpr int kSocketFlags = SOCK_NONBLOCK | SOCK_CLOEXEC;

// Each of the three is a bytevector or #f.
class Message {
 public:
  Message(Value name, Value data, Value control) : data_{start_of(data), size_of(data)} {
    header.msg_name = start_of(name);
    header.msg_namelen = size_of(name);
    header.msg_iov = &data_;
    header.msg_iovlen = 1;
    header.msg_control = start_of(control);
    header.msg_controllen = size_of(control);
  }

  msghdr header{};

 private:
  static void* start_of(Value bytes) { return bytes == JIRD_FALSE ? nullptr : jird_bytes(bytes); }
  static size_t size_of(Value bytes) { return bytes == JIRD_FALSE ? 0 : jird_length_of(bytes); }

  iovec data_;
};

}  // namespace

// OpenSSL writes to a socket without MSG_NOSIGNAL.
Value jird_os_socket(Vm* vm, Value domain, Value type, Value protocol) {
  survive_broken_pipes();
  return outcome_of(
      [&] { return socket(to_int(domain), to_int(type) | kSocketFlags, to_int(protocol)); });
}

Value jird_os_bind(Vm* vm, Value device, Value address) {
  if (!check_address(vm, address)) return JIRD_FAILED;
  return outcome_of(
      [&] { return bind(descriptor_of(device), as_sockaddr(address), address_size(address)); });
}

// An interrupted connect goes on by itself.
Value jird_os_connect(Vm* vm, Value device, Value address) {
  if (!check_address(vm, address)) return JIRD_FAILED;
  if (connect(descriptor_of(device), as_sockaddr(address), address_size(address)) == 0) {
    return jird_fixnum(0);
  }
  return refusal(errno == EINTR ? EINPROGRESS : errno);
}

Value jird_os_listen(Vm* vm, Value device, Value backlog) {
  return outcome_of([&] { return listen(descriptor_of(device), to_int(backlog)); });
}

// A connection that broke while it was queued is no fault of the listener.
Value jird_os_accept(Vm* vm, Value device, Value address) {
  if (!check_address(vm, address)) return JIRD_FAILED;
  for (;;) {
    const Value outcome = outcome_of([&] {
      socklen_t size = clear_address(address);
      return accept4(descriptor_of(device), as_sockaddr(address), &size, kSocketFlags);
    });
    if (outcome != refusal(ECONNABORTED) && outcome != refusal(EPROTO)) return outcome;
  }
}

Value jird_os_shut_down(Vm* vm, Value device, Value how) {
  return outcome_of([&] { return shutdown(descriptor_of(device), to_int(how)); });
}

Value jird_os_socket_name(Vm* vm, Value device, Value address, Value of_peer) {
  if (!check_address(vm, address)) return JIRD_FAILED;
  socklen_t size = clear_address(address);
  const auto get = of_peer != JIRD_FALSE ? getpeername : getsockname;
  return outcome_of([&] { return get(descriptor_of(device), as_sockaddr(address), &size); });
}

Value jird_os_send(Vm* vm, Value device, Value bytes, Value start, Value end, Value flags,
                   Value peer) {
  const bool has_peer = peer != JIRD_FALSE;
  const auto range = check_range(vm, start, end, jird_length_of(bytes));
  if (!range || (has_peer && !check_address(vm, peer))) return JIRD_FAILED;
  return outcome_of([&] {
    return sendto(descriptor_of(device), jird_bytes(bytes) + range->start, range->size(),
                  to_int(flags) | MSG_NOSIGNAL, has_peer ? as_sockaddr(peer) : nullptr,
                  has_peer ? address_size(peer) : 0);
  });
}

Value jird_os_receive(Vm* vm, Value device, Value bytes, Value start, Value end, Value flags,
                      Value peer) {
  const bool has_peer = peer != JIRD_FALSE;
  const auto range = check_range(vm, start, end, jird_length_of(bytes));
  if (!range || (has_peer && !check_address(vm, peer))) return JIRD_FAILED;
  socklen_t size = has_peer ? clear_address(peer) : 0;
  return outcome_of([&] {
    return recvfrom(descriptor_of(device), jird_bytes(bytes) + range->start, range->size(),
                    to_int(flags), has_peer ? as_sockaddr(peer) : nullptr,
                    has_peer ? &size : nullptr);
  });
}

Value jird_os_send_message(Vm* vm, Value device, Value name, Value data, Value control,
                           Value flags) {
  const Message message(name, data, control);
  return outcome_of([&] {
    return sendmsg(descriptor_of(device), &message.header, to_int(flags) | MSG_NOSIGNAL);
  });
}

Value jird_os_receive_message(Vm* vm, Value device, Value name, Value data, Value control,
                              Value flags) {
  Message message(name, data, control);
  const Value outcome = outcome_of([&] {
    return recvmsg(descriptor_of(device), &message.header, to_int(flags) | MSG_CMSG_CLOEXEC);
  });
  if (is_refusal(outcome)) return outcome;
  const msghdr& header = message.header;
  return make_list(
      vm, std::array{outcome, from_size(header.msg_namelen), from_size(header.msg_controllen),
                     jird_fixnum(header.msg_flags & ~MSG_CMSG_CLOEXEC)});
}
