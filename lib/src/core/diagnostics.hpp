#pragma once

#include <cstdint>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "core/error.hpp"

namespace fuzzysim {

struct SourceFile {
  std::string name;
  std::string text;
};

/// A run of bytes in one of a list of source files.
struct Span {
  std::uint32_t file = 0;
  std::uint32_t offset = 0;
  std::uint32_t length = 0;

  std::uint32_t end() const { return offset + length; }
  Span through(Span last) const {
    return {file, offset, last.end() > offset ? last.end() - offset : length};
  }
};

enum class Severity : std::uint8_t { error, warning };

/// A finding that stands alone, without the files that it came from.
struct Diagnostic {
  Severity severity = Severity::error;
  std::string file;
  std::uint32_t line = 0;    ///< From 1.
  std::uint32_t column = 0;  ///< From 1, in characters.
  std::string message;
  std::string hint;
  std::string excerpt;    ///< The line, shortened when it is very long.
  std::string underline;  ///< Marks the span when printed below the excerpt.

  std::string render(bool colour = false) const;
};

Diagnostic locate(Severity severity, std::span<const SourceFile> files, Span span,
                  std::string message, std::string hint = {});

/// "did you mean 'x'?" when one of `known` is close to `word`, else nothing.
std::string suggestion(std::string_view word, std::span<const std::string> known);
/// The same, but falling back on a short list of what is known.
std::string suggestion_or_list(std::string_view word, std::span<const std::string> known);

/// Collects findings, so that all the errors of a file are reported in one go.
class Diagnostics {
 public:
  static constexpr std::size_t max_reported = 100;

  void error(Span span, std::string message, std::string hint = {});
  void warning(Span span, std::string message, std::string hint = {});

  bool has_errors() const { return error_count_ > 0; }
  /// Counts repeats too, so a change tells that something failed.
  std::size_t error_count() const { return error_count_; }
  /// Further errors are not kept, so their suggestions need not be worked out.
  bool full() const { return errors_.size() > max_reported; }

  /// In order of file and place.
  std::vector<Diagnostic> located(std::span<const SourceFile> files) const;

 private:
  struct Finding {
    Severity severity;
    Span span;
    std::string message;
    std::string hint;
  };

  void add(std::vector<Finding>& list, Finding finding);

  std::vector<Finding> errors_;
  std::vector<Finding> warnings_;
  std::set<std::tuple<Severity, std::uint32_t, std::uint32_t>> reported_places_;
  std::size_t error_count_ = 0;
};

/// A spec that is at fault, with the places.
class SpecError : public InputError {
 public:
  explicit SpecError(std::vector<Diagnostic> diagnostics);
  const std::vector<Diagnostic>& diagnostics() const { return diagnostics_; }

 private:
  std::vector<Diagnostic> diagnostics_;
};

}  // namespace fuzzysim
