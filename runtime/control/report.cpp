// The message for an exception that nothing caught.
#include "runtime/control/report.h"

#include <cstdio>
#include <cstdlib>
#include <string>

#include "runtime/control/errors.h"
#include "runtime/io/port.h"
#include "runtime/io/printer.h"
#include "runtime/text/excerpt.h"

namespace jird {
namespace {

constexpr size_t kValueBytes = 400;
constexpr size_t kMessageBytes = 4000;

std::string describe(Vm* vm, Value raised) {
  if (!jird_is_kind(raised, JIRD_ERROR)) {
    return "uncaught exception: " + print_to_string(vm, raised, PrintStyle::Write, kValueBytes);
  }
  const Value* fields = jird_fields(raised);
  std::string text = print_to_string(vm, fields[kErrorMessage], PrintStyle::Display, kMessageBytes);
  Value rest = fields[kErrorIrritants];
  // Many programs name the procedure first: (error 'parse "bad digit" c).
  if (jird_is_kind(fields[kErrorMessage], JIRD_SYMBOL) && jird_is_pair(rest) &&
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

// Executables carry no source, so the line is quoted only if the file is at hand and unchanged.
std::string quote_line(const jird_site& site) {
  std::FILE* file = std::fopen(site.file, "rb");
  if (file == nullptr) return "";
  char* buffer = nullptr;
  size_t capacity = 0;
  ssize_t length = 0;
  for (uint32_t line = 0; line < site.line && length >= 0; ++line)
    length = getline(&buffer, &capacity, file);
  std::string_view text(buffer, length < 0 ? 0 : length);
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  while (text.ends_with('\n') || text.ends_with('\r')) text.remove_suffix(1);
  std::string quoted;
  if (hash_line(text) == site.text_hash) {
    const Excerpt excerpt = make_excerpt(text, site.line, site.column, 1);
    quoted = excerpt.lead + excerpt.mark + '\n';
  }
  std::free(buffer);
  std::fclose(file);
  return quoted;
}

}  // namespace

void report_uncaught(Vm* vm, Value raised) {
  const jird_site* site = vm->site;
  if (jird_is_kind(raised, JIRD_ERROR)) {
    site = reinterpret_cast<const jird_site*>(jird_fields(raised)[kErrorSite]);
  }
  std::string text = "error: " + describe(vm, raised) + '\n';
  if (site != nullptr && site->file != nullptr) {
    text = site->file + (':' + std::to_string(site->line)) + ':' + std::to_string(site->column) +
           ": " + text + quote_line(*site);
  }
  flush_open_ports(vm);
  std::fwrite(text.data(), 1, text.size(), stderr);
  std::_Exit(kErrorStatus);
}

}  // namespace jird
