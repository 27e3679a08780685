#ifndef __linux__

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/event.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>

#include "runtime/system/calls.h"
#include "runtime/system/constants.h"

#define JIRD_ROWS "runtime/prims/prelude/devices.def"
#include "runtime/prim_bodies.h"

using namespace jird;

namespace {

// clang-format off
constexpr auto kConstants = std::to_array<Constant>({
    JIRD_NAMED(SO_USELOOPBACK),
    JIRD_NAMED(EV_ADD), JIRD_NAMED(EV_ENABLE), JIRD_NAMED(EV_DISABLE), JIRD_NAMED(EV_DELETE),
    JIRD_NAMED(EV_ONESHOT), JIRD_NAMED(EV_CLEAR), JIRD_NAMED(EV_EOF), JIRD_NAMED(EV_ERROR),
    JIRD_NAMED(EV_DISPATCH), JIRD_NAMED(EV_RECEIPT), JIRD_NAMED(EVFILT_READ),
    JIRD_NAMED(EVFILT_WRITE), JIRD_NAMED(EVFILT_VNODE), JIRD_NAMED(EVFILT_PROC),
    JIRD_NAMED(EVFILT_SIGNAL), JIRD_NAMED(EVFILT_TIMER), JIRD_NAMED(EVFILT_AIO),
    JIRD_NAMED(NOTE_WRITE), JIRD_NAMED(NOTE_DELETE), JIRD_NAMED(NOTE_EXTEND),
    JIRD_NAMED(NOTE_ATTRIB), JIRD_NAMED(NOTE_LINK), JIRD_NAMED(NOTE_RENAME),
    JIRD_NAMED(NOTE_REVOKE), JIRD_NAMED(NOTE_LOWAT), JIRD_NAMED(NOTE_EXIT), JIRD_NAMED(NOTE_FORK),
    JIRD_NAMED(NOTE_EXEC), JIRD_NAMED(NOTE_TRACK), JIRD_NAMED(NOTE_TRACKERR),
    JIRD_NAMED(NOTE_CHILD),
#ifdef __FreeBSD__
    JIRD_NAMED(EVFILT_PROCDESC), JIRD_NAMED(EVFILT_USER), JIRD_NAMED(NOTE_CLOSE),
    JIRD_NAMED(NOTE_CLOSE_WRITE), JIRD_NAMED(NOTE_OPEN), JIRD_NAMED(NOTE_READ),
    JIRD_NAMED(NOTE_SECONDS), JIRD_NAMED(NOTE_MSECONDS), JIRD_NAMED(NOTE_USECONDS),
    JIRD_NAMED(NOTE_NSECONDS), JIRD_NAMED(NOTE_FFNOP), JIRD_NAMED(NOTE_FFAND),
    JIRD_NAMED(NOTE_FFOR), JIRD_NAMED(NOTE_FFCOPY), JIRD_NAMED(NOTE_FFCTRLMASK),
    JIRD_NAMED(NOTE_FFLAGSMASK), JIRD_NAMED(NOTE_TRIGGER),
    JIRD_NAMED(SEEK_DATA), JIRD_NAMED(SEEK_HOLE), JIRD_NAMED(SO_DOMAIN), JIRD_NAMED(SO_PROTOCOL),
    JIRD_NAMED(IP_ADD_SOURCE_MEMBERSHIP), JIRD_NAMED(IP_DROP_SOURCE_MEMBERSHIP),
    JIRD_NAMED(IP_BLOCK_SOURCE), JIRD_NAMED(IP_UNBLOCK_SOURCE), JIRD_NAMED(IP_RECVTOS),
    JIRD_NAMED(TCP_CONGESTION),
#endif
});
// clang-format on

}  // namespace

std::span<const Constant> jird::kernel_constants() { return kConstants; }

// :std/os/inotify and :std/os/epoll do not compile here, but every primitive needs a body.
Value jird_os_inotify(Vm*) { return refusal(ENOSYS); }
Value jird_os_watch(Vm*, Value, Value, Value) { return refusal(ENOSYS); }
Value jird_os_unwatch(Vm*, Value, Value) { return refusal(ENOSYS); }
Value jird_os_file_events(Vm*, Value) { return refusal(ENOSYS); }
Value jird_os_epoll(Vm*) { return refusal(ENOSYS); }
Value jird_os_epoll_control(Vm*, Value, Value, Value, Value) { return refusal(ENOSYS); }
Value jird_os_epoll_events(Vm*, Value, Value) { return refusal(ENOSYS); }

#endif
