#include <fmt/format.h>

#include <algorithm>

#include "cli/console.hpp"
#include "cli/evaluator.hpp"

namespace fuzzysim::cli {
namespace {

/// Names come from users' files, and must not command the terminal.
std::string printable(std::string text) {
  std::replace_if(
      text.begin(), text.end(), [](unsigned char c) { return (c < ' ' && c != '\n') || c == 0x7F; },
      ' ');
  return text;
}

}  // namespace

Explainer::Explainer(std::optional<trace::Format> format) {
  if (format) table_.emplace(*format, Names{"row", "part", "name", "term", "value"}, stdout_);
}

void Explainer::add_row(std::span<const float> inputs, std::span<const std::string_view>) {
  stop_if_interrupted();
  ++row_;
  const std::string text = explain(inputs);
  if (!table_) stdout_.write((row_ > 1 ? fmt::format("\nrow {}\n", row_) : "") + printable(text));
}

void Explainer::flush() {
  if (table_) table_->flush();
}

void Explainer::finish() {
  if (table_) table_->finish();
}

void Explainer::add(std::string_view part, std::string_view name, std::string_view term,
                    double value) {
  if (!table_) return;
  table_->add(row_);
  table_->add(part);
  for (const std::string_view text : {name, term})
    text.empty() ? table_->add_blank() : table_->add(text);
  table_->add(static_cast<float>(value));
  table_->end_row();
}

}  // namespace fuzzysim::cli
