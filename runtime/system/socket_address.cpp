#include "runtime/system/socket_address.h"

#include <arpa/inet.h>
#include <netinet/in.h>
#include <sys/un.h>

#include <array>
#include <cstring>
#include <string>

#include "runtime/io/paths.h"
#include "runtime/system/calls.h"
#include "runtime/text/string.h"

#define JIRD_ROWS "runtime/prims/prelude/devices.def"
#include "runtime/prim_bodies.h"

namespace jird {
namespace {

constexpr size_t kMaxPort = 0xFFFF;

template <typename Address>
Address& as(Value address) {
  return *reinterpret_cast<Address*>(jird_bytes(address));
}

template <typename Ip>
Value ip_bytes(Vm* vm, const Ip& ip) {
  return copy_to_bytevector(vm, {reinterpret_cast<const char*>(&ip), sizeof ip});
}

// AF_UNSPEC after a failure.
int ip_family(Vm* vm, Value ip) {
  if (jird_length_of(ip) == sizeof(in_addr)) return AF_INET;
  if (jird_length_of(ip) == sizeof(in6_addr)) return AF_INET6;
  fail_expected(vm, "an IP address of 4 or 16 bytes", ip);
  return AF_UNSPEC;
}

Value blank_address(Vm* vm, int family) {
  const Value address = allocate_bytes(vm, JIRD_BYTEVECTOR, sizeof(sockaddr_storage));
  clear_address(address);
  as_sockaddr(address)->sa_family = family;
  return address;
}

Value path_address(Vm* vm, Value path) {
  const auto text = expanded_path(vm, path);
  if (!text) return JIRD_FAILED;
  if (text->empty() || text->size() >= sizeof(sockaddr_un::sun_path)) {
    return fail_with_errno(vm, "name a socket", text->empty() ? ENOENT : ENAMETOOLONG, path);
  }
  const Value address = blank_address(vm, AF_UNIX);
  std::ranges::copy(*text, as<sockaddr_un>(address).sun_path);
  return address;
}

}  // namespace

bool check_address(Vm* vm, Value address) {
  if (jird_length_of(address) == sizeof(sockaddr_storage)) return true;
  fail_expected(vm, "a socket address", address);
  return false;
}

socklen_t address_size(Value address) {
  switch (as_sockaddr(address)->sa_family) {
    case AF_INET:
      return sizeof(sockaddr_in);
    case AF_INET6:
      return sizeof(sockaddr_in6);
    case AF_UNIX:
      return sizeof(sockaddr_un);
    default:
      return sizeof(sockaddr_storage);
  }
}

socklen_t clear_address(Value address) {
  as<sockaddr_storage>(address) = {};
  return sizeof(sockaddr_storage);
}

}  // namespace jird

using namespace jird;

Value jird_os_address(Vm* vm, Value host, Value port) {
  if (jird_is_fixnum(host)) return blank_address(vm, to_int(host));
  if (jird_is_kind(host, JIRD_STRING)) return path_address(vm, host);
  if (to_size(port) > kMaxPort) return fail_expected(vm, "a port number up to 65535", port);
  const int family = ip_family(vm, host);
  if (family == AF_UNSPEC) return JIRD_FAILED;
  const Value address = blank_address(vm, family);
  if (family == AF_INET) {
    as<sockaddr_in>(address).sin_port = htons(to_size(port));
    std::memcpy(&as<sockaddr_in>(address).sin_addr, jird_bytes(host), sizeof(in_addr));
  } else {
    as<sockaddr_in6>(address).sin6_port = htons(to_size(port));
    std::memcpy(&as<sockaddr_in6>(address).sin6_addr, jird_bytes(host), sizeof(in6_addr));
  }
  return address;
}

Value jird_os_address_family(Vm* vm, Value address) {
  return check_address(vm, address) ? jird_fixnum(as_sockaddr(address)->sa_family) : JIRD_FAILED;
}

Value jird_os_address_parts(Vm* vm, Value address) {
  if (!check_address(vm, address)) return JIRD_FAILED;
  switch (as_sockaddr(address)->sa_family) {
    case AF_INET: {
      const auto& parts = as<sockaddr_in>(address);
      return make_pair(vm, ip_bytes(vm, parts.sin_addr), jird_fixnum(ntohs(parts.sin_port)));
    }
    case AF_INET6: {
      const auto& parts = as<sockaddr_in6>(address);
      return make_pair(vm, ip_bytes(vm, parts.sin6_addr), jird_fixnum(ntohs(parts.sin6_port)));
    }
    case AF_UNIX: {
      const auto& path = as<sockaddr_un>(address).sun_path;
      return make_string(vm, {path, strnlen(path, sizeof path)});
    }
    default:
      return JIRD_FALSE;
  }
}

Value jird_os_parse_ip(Vm* vm, Value string) {
  const std::string text = string_to_utf8(string);
  if (text.find('\0') != std::string::npos) return JIRD_FALSE;
  if (in_addr ip{}; inet_pton(AF_INET, text.c_str(), &ip) == 1) return ip_bytes(vm, ip);
  if (in6_addr ip{}; inet_pton(AF_INET6, text.c_str(), &ip) == 1) return ip_bytes(vm, ip);
  return JIRD_FALSE;
}

Value jird_os_format_ip(Vm* vm, Value ip) {
  const int family = ip_family(vm, ip);
  if (family == AF_UNSPEC) return JIRD_FAILED;
  std::array<char, INET6_ADDRSTRLEN> text{};
  return make_string(vm, inet_ntop(family, jird_bytes(ip), text.data(), text.size()));
}
