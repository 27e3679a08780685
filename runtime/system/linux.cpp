#ifdef __linux__

#include <fcntl.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/epoll.h>
#include <sys/inotify.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <vector>

#include "runtime/io/paths.h"
#include "runtime/system/calls.h"
#include "runtime/system/constants.h"
#include "runtime/text/string.h"

#define JIRD_ROWS "runtime/prims/prelude/devices.def"
#include "runtime/prim_bodies.h"

using namespace jird;

namespace {

// clang-format off
constexpr auto kConstants = std::to_array<Constant>({
    JIRD_NAMED(O_NOATIME), JIRD_NAMED(O_TMPFILE), JIRD_NAMED(SEEK_DATA), JIRD_NAMED(SEEK_HOLE),
    JIRD_NAMED(AF_NETLINK), JIRD_NAMED(AF_PACKET), JIRD_NAMED(AF_ALG), JIRD_NAMED(MSG_CONFIRM),
    JIRD_NAMED(MSG_ERRQUEUE), JIRD_NAMED(MSG_MORE), JIRD_NAMED(SO_BINDTODEVICE),
    JIRD_NAMED(SO_DOMAIN), JIRD_NAMED(SO_PASSCRED), JIRD_NAMED(SO_PEERCRED),
    JIRD_NAMED(SO_PEEK_OFF), JIRD_NAMED(SO_PROTOCOL), JIRD_NAMED(IP_ADD_SOURCE_MEMBERSHIP),
    JIRD_NAMED(IP_DROP_SOURCE_MEMBERSHIP), JIRD_NAMED(IP_BLOCK_SOURCE),
    JIRD_NAMED(IP_UNBLOCK_SOURCE), JIRD_NAMED(IP_FREEBIND), JIRD_NAMED(IP_MTU),
    JIRD_NAMED(IP_MTU_DISCOVER), JIRD_NAMED(IP_MULTICAST_ALL), JIRD_NAMED(IP_NODEFRAG),
    JIRD_NAMED(IP_PKTINFO), JIRD_NAMED(IP_RECVERR), JIRD_NAMED(IP_RECVORIGDSTADDR),
    JIRD_NAMED(IP_RECVTOS), JIRD_NAMED(IP_ROUTER_ALERT), JIRD_NAMED(IP_PMTUDISC_WANT),
    JIRD_NAMED(IP_PMTUDISC_DONT), JIRD_NAMED(IP_PMTUDISC_DO), JIRD_NAMED(IP_PMTUDISC_PROBE),
    JIRD_NAMED(IPV6_ADDRFORM), JIRD_NAMED(IPV6_MTU), JIRD_NAMED(IPV6_MTU_DISCOVER),
    JIRD_NAMED(IPV6_AUTHHDR), JIRD_NAMED(IPV6_ROUTER_ALERT), JIRD_NAMED(TCP_CONGESTION),
    JIRD_NAMED(TCP_CORK), JIRD_NAMED(TCP_DEFER_ACCEPT), JIRD_NAMED(TCP_SYNCNT),
    JIRD_NAMED(EPOLL_CTL_ADD), JIRD_NAMED(EPOLL_CTL_MOD), JIRD_NAMED(EPOLL_CTL_DEL),
    JIRD_NAMED(EPOLLIN), JIRD_NAMED(EPOLLOUT), JIRD_NAMED(EPOLLERR), JIRD_NAMED(EPOLLHUP),
    JIRD_NAMED(EPOLLET), JIRD_NAMED(EPOLLONESHOT), JIRD_NAMED(IN_ACCESS), JIRD_NAMED(IN_ATTRIB),
    JIRD_NAMED(IN_CLOSE_WRITE), JIRD_NAMED(IN_CLOSE_NOWRITE), JIRD_NAMED(IN_CREATE),
    JIRD_NAMED(IN_DELETE), JIRD_NAMED(IN_DELETE_SELF), JIRD_NAMED(IN_MODIFY),
    JIRD_NAMED(IN_MOVE_SELF), JIRD_NAMED(IN_MOVED_FROM), JIRD_NAMED(IN_MOVED_TO),
    JIRD_NAMED(IN_OPEN), JIRD_NAMED(IN_ALL_EVENTS), JIRD_NAMED(IN_MOVE), JIRD_NAMED(IN_CLOSE),
    JIRD_NAMED(IN_DONT_FOLLOW), JIRD_NAMED(IN_EXCL_UNLINK), JIRD_NAMED(IN_MASK_ADD),
    JIRD_NAMED(IN_ONESHOT), JIRD_NAMED(IN_ONLYDIR), JIRD_NAMED(IN_IGNORED), JIRD_NAMED(IN_ISDIR),
    JIRD_NAMED(IN_Q_OVERFLOW), JIRD_NAMED(IN_UNMOUNT), JIRD_NAMED(SIGIOT), JIRD_NAMED(SIGPOLL),
    JIRD_NAMED(SIGPWR), JIRD_NAMED(SIGSTKFLT),
});
// clang-format on

constexpr size_t kFileEventBytes = size_t{16} << 10;
constexpr size_t kMaxEpollEvents = 4096;

}  // namespace

std::span<const Constant> jird::kernel_constants() {
  // The C library chooses these two at run time.
  static const std::vector<Constant> all = [] {
    std::vector<Constant> constants{JIRD_NAMED(SIGRTMIN), JIRD_NAMED(SIGRTMAX)};
    constants.insert(constants.end(), kConstants.begin(), kConstants.end());
    return constants;
  }();
  return all;
}

Value jird_os_inotify(Vm* vm) {
  return outcome_of([] { return inotify_init1(IN_NONBLOCK | IN_CLOEXEC); });
}

Value jird_os_watch(Vm* vm, Value device, Value path, Value mask) {
  const auto text = expanded_path(vm, path);
  if (!text) return JIRD_FAILED;
  return outcome_of(
      [&] { return inotify_add_watch(descriptor_of(device), text->c_str(), to_size(mask)); });
}

Value jird_os_unwatch(Vm* vm, Value device, Value watch) {
  return outcome_of([&] { return inotify_rm_watch(descriptor_of(device), to_int(watch)); });
}

Value jird_os_file_events(Vm* vm, Value device) {
  alignas(inotify_event) std::array<char, kFileEventBytes> bytes{};
  const Value size =
      outcome_of([&] { return read(descriptor_of(device), bytes.data(), bytes.size()); });
  if (is_refusal(size)) return size;
  std::vector<Value> events;
  for (size_t offset = 0; offset < to_size(size);) {
    const auto* event = reinterpret_cast<const inotify_event*>(&bytes[offset]);
    const Value name = event->len > 0 ? make_string(vm, event->name) : JIRD_FALSE;
    events.push_back(make_list(vm, std::array{jird_fixnum(event->wd), jird_fixnum(event->mask),
                                              jird_fixnum(event->cookie), name}));
    offset += sizeof(inotify_event) + event->len;
  }
  return make_list(vm, events);
}

Value jird_os_epoll(Vm* vm) {
  return outcome_of([] { return epoll_create1(EPOLL_CLOEXEC); });
}

Value jird_os_epoll_control(Vm* vm, Value epoll, Value operation, Value device, Value mask) {
  epoll_event event{static_cast<uint32_t>(to_size(mask)), {.fd = descriptor_of(device)}};
  return outcome_of([&] {
    return epoll_ctl(descriptor_of(epoll), to_int(operation), descriptor_of(device), &event);
  });
}

Value jird_os_epoll_events(Vm* vm, Value epoll, Value most) {
  std::vector<epoll_event> events(std::min(to_size(most), kMaxEpollEvents));
  const Value count = outcome_of([&] {
    return epoll_wait(descriptor_of(epoll), events.data(), static_cast<int>(events.size()), 0);
  });
  if (is_refusal(count)) return count;
  std::vector<Value> ready;
  for (const epoll_event& event : std::span(events).first(to_size(count))) {
    ready.push_back(make_pair(vm, jird_fixnum(event.data.fd), jird_fixnum(event.events)));
  }
  return make_list(vm, ready);
}

// :std/os/kqueue does not compile here, but every primitive needs a body.
Value jird_os_kqueue(Vm*) { return refusal(ENOSYS); }
Value jird_os_make_kevents(Vm*, Value) { return refusal(ENOSYS); }
Value jird_os_kevent_ref(Vm*, Value, Value, Value) { return refusal(ENOSYS); }
Value jird_os_kevent_set(Vm*, Value, Value, Value, Value) { return refusal(ENOSYS); }
Value jird_os_kevent(Vm*, Value, Value, Value, Value, Value) { return refusal(ENOSYS); }

#endif
