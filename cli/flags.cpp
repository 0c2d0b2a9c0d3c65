#include "cli/flags.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "core/text.hpp"

namespace fuzzysim::cli {

Flag spec_flag() { return {"FILE", Takes::exactly_one, "", "A spec in YAML, or a compiled model"}; }

Flag set_flag() {
  return {"--set", Takes::any, "NAME=VALUE", "Give a parameter another value; may be repeated"};
}

Flag table_format_flag() {
  return {"--format", Takes::one, "FORMAT", "csv (the default), jsonl or json"};
}

std::string one_of(const std::string& flag, const std::string& word,
                   const std::vector<std::string>& choices) {
  std::string choice = lower(trim(word));
  if (std::count(choices.begin(), choices.end(), choice) > 0) return choice;
  throw InputError(
      fmt::format("{} cannot be '{}'; {}", flag, word, suggestion_or_list(choice, choices)));
}

std::uint64_t whole_number(const std::string& flag, const std::string& text, std::uint64_t least,
                           std::uint64_t most) {
  std::uint64_t number = 0;
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, number);
  if (error == std::errc() && stop == end && number >= least && number <= most) return number;
  throw InputError(
      fmt::format("{} must be a whole number from {} to {}, not '{}'", flag, least, most, text));
}

TableFormat table_format(const Arguments& arguments) {
  const std::string name =
      one_of("--format", arguments.get("--format").value_or("csv"), {"csv", "jsonl", "json"});
  if (name == "csv") return {name, trace::Format::csv};
  return {name, name == "json" ? trace::Format::json : trace::Format::jsonl};
}

bool is_yaml_name(const std::filesystem::path& path) {
  const std::string ending = lower(path.extension().string());
  return ending == ".yaml" || ending == ".yml";
}

void refuse_to_overwrite_input(const std::filesystem::path& output,
                               std::span<const std::filesystem::path> inputs) {
  for (const std::filesystem::path& input : inputs) {
    if (os::same_file(output, input)) {
      throw InputError(fmt::format("'{}' is an input, so it is not written over", output.string()));
    }
  }
}

void make_folder(const std::filesystem::path& folder) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (!error) return;
  const std::string message =
      fmt::format("cannot make the folder '{}': {}", folder.string(), error.message());
  if (error == std::errc::no_space_on_device) throw MachineError(message);
  throw InputError(message);
}

}  // namespace fuzzysim::cli
