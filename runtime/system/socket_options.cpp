// Socket options, between their C types and Scheme values.
//
//   int               a fixnum
//   linger            seconds, or #f
//   timeval           seconds, as a flonum
//   ip_mreq           (group . interface), both IP addresses
//   ip_mreq_source    (group interface source)
//   ipv6_mreq         (group . interface number)
//
// A bytevector sets any option, and is the value of one that is not the size of an int.
#include <netinet/in.h>
#include <sys/socket.h>
#include <sys/time.h>

#include <array>
#include <cmath>
#include <cstring>
#include <optional>
#include <string>

#include "runtime/system/calls.h"
#include "runtime/text/string.h"

#define JIRD_ROWS "runtime/prims/prelude/devices.def"
#include "runtime/prim_bodies.h"

using namespace jird;

namespace {

constexpr double kMicrosecondsPerSecond = 1e6;
constexpr size_t kMaxOptionBytes = 256;

struct Option {
  int level;
  int name;

  [[nodiscard]] bool is_linger() const { return level == SOL_SOCKET && name == SO_LINGER; }
  [[nodiscard]] bool is_timeout() const {
    return level == SOL_SOCKET && (name == SO_RCVTIMEO || name == SO_SNDTIMEO);
  }
};

using Encoding = std::optional<std::string>;

template <typename Type>
std::string bytes_of(const Type& value) {
  return {reinterpret_cast<const char*>(&value), sizeof value};
}

template <typename Type>
Type from_bytes(std::string_view bytes) {
  Type value{};
  bytes.copy(reinterpret_cast<char*>(&value), sizeof value);
  return value;
}

bool is_int(Value v) { return jird_is_fixnum(v) && jird_fixnum(to_int(v)) == v; }

template <typename Ip>
bool store_ip(Value ip, Ip& field) {
  if (!jird_is_kind(ip, JIRD_BYTEVECTOR) || jird_length_of(ip) != sizeof field) return false;
  std::memcpy(&field, jird_bytes(ip), sizeof field);
  return true;
}

Encoding encode_membership(Value group, Value rest) {
  if (ipv6_mreq request{}; is_int(rest) && store_ip(group, request.ipv6mr_multiaddr)) {
    request.ipv6mr_interface = to_int(rest);
    return bytes_of(request);
  }
  if (ip_mreq request{};
      store_ip(group, request.imr_multiaddr) && store_ip(rest, request.imr_interface)) {
    return bytes_of(request);
  }
#ifdef IP_ADD_SOURCE_MEMBERSHIP
  if (ip_mreq_source request{}; jird_is_pair(rest) && jird_is_pair(JIRD_CDR(rest)) &&
                                store_ip(group, request.imr_multiaddr) &&
                                store_ip(JIRD_CAR(rest), request.imr_interface) &&
                                store_ip(JIRD_CAR(JIRD_CDR(rest)), request.imr_sourceaddr)) {
    return bytes_of(request);
  }
#endif
  return std::nullopt;
}

Encoding encode_timeout(Value v) {
  if (!jird_is_flonum(v) && !is_int(v)) return std::nullopt;
  const double seconds = is_int(v) ? to_int(v) : jird_flonum_value(v);
  if (!(seconds >= 0) || seconds > INT_MAX) return std::nullopt;
  timeval time{};
  time.tv_sec = static_cast<time_t>(seconds);
  time.tv_usec = static_cast<suseconds_t>(std::fmod(seconds, 1) * kMicrosecondsPerSecond);
  return bytes_of(time);
}

Encoding encode(Option option, Value v) {
  if (jird_is_kind(v, JIRD_BYTEVECTOR)) return std::string(as_text(bytevector_bytes(v)));
  if (option.is_timeout()) return encode_timeout(v);
  if (option.is_linger() && v == JIRD_FALSE) return bytes_of(linger{0, 0});
  if (is_int(v)) return option.is_linger() ? bytes_of(linger{1, to_int(v)}) : bytes_of(to_int(v));
  return jird_is_pair(v) ? encode_membership(JIRD_CAR(v), JIRD_CDR(v)) : std::nullopt;
}

Value decode(Vm* vm, Option option, std::string_view bytes) {
  if (option.is_linger()) {
    const auto setting = from_bytes<linger>(bytes);
    return setting.l_onoff != 0 ? jird_fixnum(setting.l_linger) : JIRD_FALSE;
  }
  if (option.is_timeout()) {
    const auto time = from_bytes<timeval>(bytes);
    return jird_flonum(vm, static_cast<double>(time.tv_sec) +
                               static_cast<double>(time.tv_usec) / kMicrosecondsPerSecond);
  }
  return bytes.size() == sizeof(int) ? jird_fixnum(from_bytes<int>(bytes))
                                     : copy_to_bytevector(vm, bytes);
}

}  // namespace

Value jird_os_get_option(Vm* vm, Value device, Value level, Value name) {
  const Option option{to_int(level), to_int(name)};
  std::array<char, kMaxOptionBytes> bytes{};
  socklen_t size = bytes.size();
  const Value outcome = outcome_of([&] {
    return getsockopt(descriptor_of(device), option.level, option.name, bytes.data(), &size);
  });
  if (is_refusal(outcome)) return outcome;
  const std::string_view value(bytes.data(), std::min<size_t>(size, bytes.size()));
  return make_object(vm, JIRD_BOX, {decode(vm, option, value)});
}

Value jird_os_set_option(Vm* vm, Value device, Value level, Value name, Value value) {
  const Option option{to_int(level), to_int(name)};
  const Encoding bytes = encode(option, value);
  if (!bytes) return fail_expected(vm, "a value for this socket option", value);
  return outcome_of([&] {
    return setsockopt(descriptor_of(device), option.level, option.name, bytes->data(),
                      bytes->size());
  });
}
