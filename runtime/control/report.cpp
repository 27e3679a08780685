// The message for an exception that nothing caught.
#include "runtime/control/report.h"

#include <sys/stat.h>

#include <cstdio>
#include <cstdlib>
#include <string>

#include "runtime/classes/exceptions.h"
#include "runtime/classes/record_type.h"
#include "runtime/control/call_walk.h"
#include "runtime/control/errors.h"
#include "runtime/io/port.h"
#include "runtime/io/printer.h"
#include "runtime/text/excerpt.h"
#include "runtime/text/string.h"

namespace jird {
namespace {

constexpr size_t kValueBytes = 400;
constexpr size_t kMessageBytes = 4000;

std::string describe_error(Vm* vm, ErrorParts error) {
  std::string text = print_to_string(vm, error.message, PrintStyle::Display, kMessageBytes);
  Value rest = error.irritants;
  // Many programs name the procedure first: (error 'parse "bad digit" c).
  if (jird_is_kind(error.message, JIRD_SYMBOL) && jird_is_pair(rest) &&
      jird_is_kind(JIRD_CAR(rest), JIRD_STRING)) {
    text += ": " + print_to_string(vm, JIRD_CAR(rest), PrintStyle::Display, kMessageBytes);
    rest = JIRD_CDR(rest);
  }
  for (; jird_is_pair(rest); rest = JIRD_CDR(rest)) {
    if (text.size() > kMessageBytes) return text + " ...";
    text += ' ' + print_to_string(vm, JIRD_CAR(rest), PrintStyle::Write, kValueBytes);
  }
  return text;
}

// An instance of an error class of the program's own says which.
std::string class_label(Value raised) {
  if (!jird_is_record(raised)) return "";
  const std::string name = string_to_utf8(symbol_name(type_name(type_of_record(raised))));
  return name == "Error" || name == "RuntimeException" ? "" : " [" + name + ']';
}

std::string quote_line(const jird_site& site) {
  const std::string text = read_source_line(site);
  if (text.empty()) return "";
  const Excerpt excerpt = make_excerpt(text, site.line, site.column, 1);
  return excerpt.lead + excerpt.mark + '\n';
}

}  // namespace

std::string read_source_line(const jird_site& site) {
  // Reading a pipe or a terminal would wait.
  struct stat status{};
  if (stat(site.file(), &status) != 0 || !S_ISREG(status.st_mode)) return "";
  std::FILE* file = std::fopen(site.file(), "rb");
  if (file == nullptr) return "";
  char* buffer = nullptr;
  size_t capacity = 0;
  ssize_t length = 0;
  for (uint32_t line = 0; line < site.line && length >= 0; ++line)
    length = getline(&buffer, &capacity, file);
  std::string_view text(buffer, length < 0 ? 0 : length);
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  while (text.ends_with('\n') || text.ends_with('\r')) text.remove_suffix(1);
  std::string found(hash_line(text) == site.text_hash ? text : "");
  std::free(buffer);
  std::fclose(file);
  return found;
}

std::string describe_raised(Vm* vm, Value raised) {
  if (const auto error = error_parts(vm, raised)) {
    return describe_error(vm, *error) + class_label(raised);
  }
  return "uncaught exception: " + print_to_string(vm, raised, PrintStyle::Write, kValueBytes);
}

const jird_site* site_of_raised(Vm* vm, Value raised) {
  const Value failure = failure_of(vm, raised);
  if (failure == JIRD_FALSE) return vm->site;
  const Value saved = jird_fields(failure)[kErrorSite];
  return saved == 0 ? nullptr : saved_site(saved);
}

std::string place_of(const jird_site* site) {
  if (site == nullptr || site->file() == nullptr) return "";
  return site->file() + (':' + std::to_string(site->line)) + ':' + std::to_string(site->column);
}

std::string format_uncaught(Vm* vm, Value raised) {
  const jird_site* site = site_of_raised(vm, raised);
  const std::string text = "error: " + describe_raised(vm, raised) + '\n';
  const std::string place = place_of(site);
  return place.empty() ? text : place + ": " + text + quote_line(*site);
}

std::string format_uncaught_calls(const Backtrace& backtrace) {
  const std::vector<Backtrace::Call>& calls = backtrace.calls;
  if (calls.empty() || (calls.size() == 1 && calls[0].site->procedure() == nullptr)) return "";
  return "backtrace:\n" + format_backtrace(backtrace, read_source_line);
}

void report_uncaught(Vm* vm, Value raised, const Value* top) {
  CallWalk waiting(state_of(vm), top);
  waiting.start_at(site_of_raised(vm, raised));
  const std::string text =
      format_uncaught(vm, raised) + format_uncaught_calls(backtrace_of(vm, raised, waiting));
  flush_open_ports(vm);
  std::fwrite(text.data(), 1, text.size(), stderr);
  std::_Exit(kErrorStatus);
}

}  // namespace jird
