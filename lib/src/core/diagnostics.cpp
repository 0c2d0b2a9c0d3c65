#include "core/diagnostics.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/text.hpp"

namespace fuzzysim {
namespace {

bool continues_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0) == 0x80; }

std::size_t count_characters(std::string_view text) {
  return text.size() - std::count_if(text.begin(), text.end(), continues_character);
}

std::size_t character_start(std::string_view text, std::size_t at) {
  while (at > 0 && at < text.size() && continues_character(text[at])) --at;
  return at;
}

/// Control characters would move the cursor or command the terminal.
std::string printable(std::string_view text) {
  std::string result(text);
  std::replace_if(
      result.begin(), result.end(), [](unsigned char c) { return c < 0x20 || c == 0x7F; }, ' ');
  return result;
}

std::string render_all(const std::vector<Diagnostic>& diagnostics) {
  std::string text;
  for (const Diagnostic& diagnostic : diagnostics) text += diagnostic.render();
  return text;
}

}  // namespace

std::string Diagnostic::render(bool colour) const {
  const bool is_error = severity == Severity::error;
  const char* tint = is_error ? "\x1b[1;31m" : "\x1b[1;33m";
  const auto paint = [&](std::string_view text) {
    return colour ? fmt::format("{}{}\x1b[0m", tint, text) : std::string(text);
  };
  return fmt::format("{}:{}:{}: {}: {}\n{:>5} | {}\n      | {}{}{}\n", file, line, column,
                     paint(is_error ? "error" : "warning"), message, line, excerpt,
                     paint(underline), hint.empty() ? "" : " ", hint);
}

Diagnostic locate(Severity severity, std::span<const SourceFile> files, Span span,
                  std::string message, std::string hint) {
  constexpr std::size_t context = 100;
  const SourceFile& file = files[span.file];
  const std::string_view text = file.text;
  const std::size_t at = std::min<std::size_t>(span.offset, text.size());
  const std::size_t line_start = text.substr(0, at).rfind('\n') + 1;  // npos wraps to 0
  const std::size_t line_end = std::min(text.find('\n', at), text.size());
  const std::size_t first = character_start(text, at - std::min(at - line_start, context));
  const std::size_t last = std::max(at, character_start(text, std::min(line_end, at + context)));
  const std::size_t marked =
      count_characters(text.substr(at, std::min<std::size_t>(span.length, last - at)));

  Diagnostic result;
  result.severity = severity;
  result.file = file.name;
  result.line = 1 + static_cast<std::uint32_t>(std::count(text.begin(), text.begin() + at, '\n'));
  result.column =
      1 + static_cast<std::uint32_t>(count_characters(text.substr(line_start, at - line_start)));
  if (message.size() > 4 * context) {
    message.replace(character_start(message, 4 * context), std::string::npos, "...");
  }
  result.message = printable(message);
  result.hint = std::move(hint);
  result.excerpt = printable(text.substr(first, last - first));
  result.underline = std::string(count_characters(text.substr(first, at - first)), ' ') + '^' +
                     std::string(std::max<std::size_t>(marked, 1) - 1, '~');
  return result;
}

std::string suggestion(std::string_view word, std::span<const std::string> known) {
  const auto match = closest(word, known);
  return match ? fmt::format("did you mean '{}'?", *match) : std::string();
}

std::string suggestion_or_list(std::string_view word, std::span<const std::string> known) {
  constexpr std::size_t longest_list = 20;
  std::string hint = suggestion(word, known);
  if (!hint.empty() || known.empty() || known.size() > longest_list) return hint;
  return fmt::format("choose from: {}", fmt::join(known, ", "));
}

void Diagnostics::error(Span span, std::string message, std::string hint) {
  ++error_count_;
  add(errors_, {Severity::error, span, std::move(message), std::move(hint)});
}

void Diagnostics::warning(Span span, std::string message, std::string hint) {
  add(warnings_, {Severity::warning, span, std::move(message), std::move(hint)});
}

// Text that is reached twice, through an alias or inheritance, is reported once.
void Diagnostics::add(std::vector<Finding>& list, Finding finding) {
  if (list.size() > max_reported) return;
  if (!reported_places_.emplace(finding.severity, finding.span.file, finding.span.offset).second) {
    return;
  }
  if (list.size() == max_reported) {
    finding.message = fmt::format("more problems follow; only {} are shown", max_reported);
    finding.hint.clear();
  }
  list.push_back(std::move(finding));
}

std::vector<Diagnostic> Diagnostics::located(std::span<const SourceFile> files) const {
  // Warnings wait until the errors are mended, since an error can cause false ones.
  std::vector<Finding> findings = has_errors() ? errors_ : warnings_;
  const auto sorted_end = findings.begin() + std::min(findings.size(), max_reported);
  std::sort(findings.begin(), sorted_end, [](const Finding& a, const Finding& b) {
    return std::tie(a.span.file, a.span.offset) < std::tie(b.span.file, b.span.offset);
  });
  std::vector<Diagnostic> result;
  result.reserve(findings.size());
  for (Finding& finding : findings) {
    result.push_back(locate(finding.severity, files, finding.span, std::move(finding.message),
                            std::move(finding.hint)));
  }
  return result;
}

SpecError::SpecError(std::vector<Diagnostic> diagnostics)
    : InputError(render_all(diagnostics)), diagnostics_(std::move(diagnostics)) {}

}  // namespace fuzzysim
