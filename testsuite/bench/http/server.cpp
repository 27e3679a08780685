// The twin of server.ss: one thread, epoll, and the same response. It has no timeouts or bodies.
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/epoll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cerrno>
#include <cstddef>
#include <cstdint>
#include <ctime>
#include <iostream>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

namespace {

constexpr size_t kLongestHead = 65536;

struct Request {
  std::string method, path, version;
  std::vector<std::pair<std::string, std::string>> headers;

  [[nodiscard]] std::string_view header(std::string_view name, std::string_view absent) const {
    const auto found =
        std::ranges::find_if(headers, [&](const auto& h) { return h.first == name; });
    return found == headers.end() ? absent : found->second;
  }
};

struct Connection {
  std::string input, output;
  bool closing = false;
  bool blocked = false;
};

using Handler = std::string (*)(const Request&);
using Routes = std::unordered_map<std::string, Handler>;

std::string greet(const Request& request) {
  return "Hello, " + std::string(request.header("user-agent", "stranger")) + "\n";
}

// Removes what precedes the separator from the text, with the separator.
std::string_view take(std::string_view& text, std::string_view separator) {
  const std::string_view front = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(text.size(), front.size() + separator.size()));
  return front;
}

bool has_control(std::string_view text) {
  return std::ranges::any_of(text, [](unsigned char c) { return c < ' ' && c != '\t'; });
}

std::optional<Request> parse(std::string_view head) {
  Request request;
  std::string_view line = take(head, "\r\n");
  if (has_control(line)) return std::nullopt;
  request.method = take(line, " ");
  std::string_view target = take(line, " ");
  request.path = take(target, "?");
  request.version = line;
  if (line != "HTTP/1.1" && line != "HTTP/1.0") return std::nullopt;
  while (!head.empty()) {
    line = take(head, "\r\n");
    if (has_control(line) || line.find(':') == std::string_view::npos) return std::nullopt;
    std::string name(take(line, ":"));
    for (char& c : name) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    line.remove_prefix(std::min(line.size(), line.find_first_not_of(" \t")));
    request.headers.emplace_back(std::move(name), line.substr(0, line.find_last_not_of(" \t") + 1));
  }
  return request;
}

const char* date() {
  static std::time_t latest = 0;
  static std::array<char, 32> text;
  if (const std::time_t now = std::time(nullptr); now != latest) {
    latest = now;
    std::tm parts{};
    (void)std::strftime(text.data(), text.size(), "%a, %d %b %Y %T GMT", gmtime_r(&now, &parts));
  }
  return text.data();
}

void respond(std::string& output, std::string_view status, const std::string& body) {
  output.append("HTTP/1.1 ").append(status).append("\r\nDate: ").append(date());
  output.append("\r\nContent-Length: ").append(std::to_string(body.size()));
  output.append("\r\nContent-Type: text/plain\r\n\r\n").append(body);
}

// Gives false if the connection has ended.
bool receive(int fd, Connection& connection, const Routes& routes) {
  static std::array<char, 16384> buffer;
  const ssize_t count = recv(fd, buffer.data(), buffer.size(), 0);
  if (count <= 0) return count < 0 && errno == EAGAIN;
  connection.input.append(buffer.data(), static_cast<size_t>(count));
  std::string_view rest = connection.input;
  while (!connection.closing && rest.find("\r\n\r\n") != std::string_view::npos) {
    const auto request = parse(take(rest, "\r\n\r\n"));
    connection.closing =
        !request || request->version == "HTTP/1.0" || request->header("connection", "") == "close";
    if (!request) {
      respond(connection.output, "400 Bad Request", "");
    } else if (const auto route = routes.find(request->path); route != routes.end()) {
      respond(connection.output, "200 OK", route->second(*request));
    } else {
      respond(connection.output, "404 Not Found", "");
    }
  }
  connection.input.erase(0, connection.input.size() - rest.size());
  return connection.input.size() <= kLongestHead;
}

void watch(int poller, int operation, int fd, uint32_t events) {
  epoll_event event{.events = events, .data = {.fd = fd}};
  epoll_ctl(poller, operation, fd, &event);
}

bool transmit(int poller, int fd, Connection& connection) {
  const ssize_t count = send(fd, connection.output.data(), connection.output.size(), MSG_NOSIGNAL);
  if (count < 0 && errno != EAGAIN) return false;
  if (count > 0) connection.output.erase(0, static_cast<size_t>(count));
  if (connection.blocked == connection.output.empty()) {
    connection.blocked = !connection.blocked;
    watch(poller, EPOLL_CTL_MOD, fd, connection.blocked ? EPOLLOUT : EPOLLIN);
  }
  return connection.blocked || !connection.closing;
}

}  // namespace

int main() {
  const int listener = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK, 0);
  sockaddr_in address{};
  address.sin_family = AF_INET;
  address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  socklen_t size = sizeof address;
  auto* const generic = reinterpret_cast<sockaddr*>(&address);
  if (bind(listener, generic, size) != 0 || listen(listener, SOMAXCONN) != 0) return 1;
  getsockname(listener, generic, &size);
  std::cout << ntohs(address.sin_port) << '\n' << std::flush;

  const Routes routes{{"/hello", greet}};
  std::unordered_map<int, Connection> connections;
  std::array<epoll_event, 256> events{};
  const int poller = epoll_create1(0);
  watch(poller, EPOLL_CTL_ADD, listener, EPOLLIN);
  for (;;) {
    const int count = epoll_wait(poller, events.data(), events.size(), -1);
    for (int i = 0; i < count; ++i) {
      const int fd = events.at(static_cast<size_t>(i)).data.fd;
      if (fd == listener) {
        const int client = accept4(listener, nullptr, nullptr, SOCK_NONBLOCK);
        const int on = 1;
        setsockopt(client, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
        watch(poller, EPOLL_CTL_ADD, client, EPOLLIN);
        continue;
      }
      Connection& connection = connections[fd];
      if (!(connection.blocked || receive(fd, connection, routes)) ||
          !transmit(poller, fd, connection)) {
        connections.erase(fd);
        close(fd);
      }
    }
  }
}
