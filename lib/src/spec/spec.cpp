#include "spec/spec.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <utility>

#include "core/os.hpp"
#include "core/text.hpp"
#include "formats/formats.hpp"
#include "spec/bundle.hpp"
#include "spec/data_files.hpp"
#include "spec/inheritance.hpp"
#include "spec/limits.hpp"
#include "spec/normalise.hpp"
#include "spec/yaml_reader.hpp"

namespace fuzzysim::spec {
namespace {

namespace fs = std::filesystem;

bool is_model_name(const fs::path& path) { return ending_of(path) == ".fzm"; }

fs::path identity_of(const fs::path& path) {
  const fs::path resolved = os::resolved(path);
  return resolved.empty() ? path : resolved;
}

/// Reads the main file and all that it includes, each once.
class Assembler {
 public:
  /// Without a reader, all files are among the spec's sources already.
  Assembler(Spec& spec, const FileReader* reader) : spec_(spec), reader_(reader) {}

  void assemble() {
    spec_.root.form = Node::Form::map;
    add_file(0);
    if (unreadable_) {
      spec_.root = {Node::Form::broken};
      return;
    }
    inherit(spec_.root, spec_.diagnostics);
    require_keys(spec_.root, spec_shape(), spec_.diagnostics);
    if (reader_) read_data_files(spec_, *reader_);
  }

  void add_events(std::uint32_t file) {
    Node root = read_tree(file);
    require_keys(root, spec_shape(), spec_.diagnostics);
    // A play without deeds is exported as an empty list.
    const Node& events = root["events"];
    if (root.usable() && events.children.empty() && events.form != Node::Form::list)
      refuse({file, 0, 0}, "this file has no 'events'");
    for (Node& section : root.children) {
      if (section.key == "events") {
        add_section(std::move(section));
      } else if (section.key != "fuzzysim") {
        refuse(section.key_span, "only 'events' can be added to a run");
      }
    }
  }

 private:
  void refuse(Span span, std::string message, std::string hint = {}) {
    spec_.diagnostics.error(span, std::move(message), std::move(hint));
    unreadable_ = true;
  }

  bool check_version(const Node& root, std::uint32_t file) {
    const auto stated = std::find_if(
        root.begin(), root.end(), [](const Node& entry) { return lower(entry.key) == "fuzzysim"; });
    if (stated == root.end()) {
      spec_.diagnostics.error({file, 0, 0}, "the file does not say its format version",
                              fmt::format("start it with 'fuzzysim: {}'", format_version));
    } else if (parse_number(stated->text) != format_version) {
      refuse(stated->span, fmt::format("this fuzzysim reads format version {}, not '{}'",
                                       format_version, stated->text));
      return false;
    }
    return true;
  }

  void import(formats::Format format, std::uint32_t file) {
    const std::size_t errors_before = spec_.diagnostics.error_count();
    std::vector<fuzzy::System> systems =
        formats::read(format, spec_.sources.files[file].text, file, spec_.diagnostics);
    unreadable_ |= spec_.diagnostics.error_count() != errors_before;
    for (fuzzy::System& system : systems)
      spec_.imports.push_back({std::move(system), file, systems.size() == 1});
  }

  Node read_tree(std::uint32_t file) {
    const std::string& text = spec_.sources.files[file].text;
    Node root = read_yaml(text, file, used_, spec_.diagnostics);
    if (root.form == Node::Form::map && !check_version(root, file)) return {Node::Form::broken};
    if (root.usable() && root.form != Node::Form::map) {
      refuse(root.span, root.form == Node::Form::null ? "the file is empty" : "this is not a spec",
             fmt::format("a spec is YAML that starts with 'fuzzysim: {}'; other files must end in "
                         ".fll, .fcl or .fis",
                         format_version));
      return {Node::Form::broken};
    }
    normalise(root, spec_shape(), text, spec_.diagnostics);
    return root;
  }

  void add_file(std::uint32_t file) {
    seen_.insert(file);
    if (const auto format = formats::format_of(spec_.sources.files[file].name))
      return import(*format, file);
    Node root = read_tree(file);
    unreadable_ |= !root.usable() || root["include"].form == Node::Form::broken;

    open_.push_back(file);
    std::size_t entry = 0;
    for (const Node& include : root["include"]) add_include(include, file, entry++);
    if (const Node& scenario = root["sweep"]["scenario"]; scenario.present())
      add_include(scenario, file, entry);
    open_.pop_back();
    for (Node& section : root.children) add_section(std::move(section));
  }

  void add_include(const Node& include, std::uint32_t from, std::size_t entry) {
    unreadable_ |= !include.usable();
    if (!include.usable()) return;
    const bool is_at_hand = reader_ == nullptr || entry < spec_.sources.includes[from].size();
    const auto file = is_at_hand ? bundled(include, from, entry) : read(include, from);
    if (!file) return;
    if (std::find(open_.begin(), open_.end(), *file) != open_.end()) {
      refuse(include.span, fmt::format("'{}' ends up including itself", include.text));
    } else if (open_.size() >= max_depth) {
      refuse(include.span, fmt::format("includes nest deeper than the limit of {}", max_depth));
    } else if (!seen_.contains(*file)) {
      add_file(*file);
    }
  }

  std::optional<std::uint32_t> bundled(const Node& include, std::uint32_t from, std::size_t entry) {
    const std::vector<std::uint32_t>& targets = spec_.sources.includes[from];
    if (entry < targets.size()) return targets[entry];
    refuse(include.span, "the compiled model does not hold this file");
    return std::nullopt;
  }

  std::optional<std::uint32_t> read(const Node& include, std::uint32_t from) {
    const fs::path path = spec_.paths[from].parent_path() / path_of(include.text);
    if (numbers_.empty()) numbers_.emplace(identity_of(spec_.paths[0]), 0);
    const auto [known, is_new] = numbers_.emplace(identity_of(path), spec_.paths.size());
    const std::uint32_t file = known->second;
    try {
      if (is_new)
        keep(path, (*reader_)(path, is_model_name(path) ? max_bundle_bytes + max_data_bytes
                                                        : max_file_bytes));
    } catch (const InputError& error) {
      numbers_.erase(known);
      refuse(include.span, reading_problem(error));
      return std::nullopt;
    }
    spec_.sources.includes[from].push_back(file);
    return file;
  }

  void keep(const fs::path& path, std::string_view bytes) {
    Sources more = is_bundle(bytes)
                       ? unbundle(bytes, path.string())
                       : Sources{{{path.filename().string(), as_source_text(bytes)}}, {{}}};
    Sources& all = spec_.sources;
    for (const SourceFile& file : more.files) included_bytes_ += file.text.size();
    if (included_bytes_ + all.files[0].text.size() > max_total_bytes) {
      throw InputError(fmt::format("the files pass the limit of {} MiB", max_total_bytes >> 20));
    }
    const auto first = static_cast<std::uint32_t>(all.files.size());
    for (std::size_t i = 0; i < more.files.size(); ++i) {
      spec_.paths.push_back(path);
      all.files.push_back(
          {(path.parent_path() / more.files[i].name).lexically_normal().generic_string(),
           std::move(more.files[i].text)});
      for (std::uint32_t& target : all.includes.emplace_back(more.includes[i])) target += first;
    }
    for (DataFile& file : more.data) all.data.emplace_back(std::move(file)).named_in += first;
  }

  /// The lists at the top, such as `spawn`, add up over files.
  void add_section(Node section) {
    if (section.key == "include") return;
    std::vector<Node>& sections = spec_.root.children;
    const auto known = std::find_if(sections.begin(), sections.end(),
                                    [&](const Node& other) { return other.key == section.key; });
    if (known == sections.end()) {
      sections.push_back(std::move(section));
    } else if (known->form == Node::Form::list && section.form == Node::Form::list) {
      std::move(section.children.begin(), section.children.end(),
                std::back_inserter(known->children));
    } else {
      merge(*known, std::move(section));
    }
  }

  Spec& spec_;
  const FileReader* reader_;
  Size used_;
  std::size_t included_bytes_ = 0;
  std::vector<std::uint32_t> open_;
  std::set<std::uint32_t> seen_;
  std::map<fs::path, std::uint32_t> numbers_;  ///< Of the files that were read from disk.
  bool unreadable_ = false;
};

}  // namespace

std::string as_source_text(std::string_view bytes) {
  // It comes with text copied from a web page, where it looks like any other space.
  constexpr std::string_view no_break_space = "\302\240";
  const std::string decoded = to_utf8(bytes);
  std::string text;
  text.reserve(decoded.size());
  for (std::size_t i = 0; i < decoded.size(); ++i) {
    if (decoded.compare(i, no_break_space.size(), no_break_space) == 0) {
      text += ' ';
      ++i;
    } else if (decoded[i] != '\r') {
      text += decoded[i];
    } else if (decoded[i + 1] != '\n') {
      text += '\n';
    }
  }
  return text;
}

Spec load(const fs::path& path, const FileReader& reader) {
  const std::string ending = ending_of(path);
  if (ending == ".fzr") {
    throw InputError(
        fmt::format("{}: error: this is a recording, and a spec is needed; trace, run, diff and "
                    "explain take one",
                    path.string()));
  }
  return parse(path.generic_string(),
               reader(path, max_bundle_bytes + (is_model_name(path) ? max_data_bytes : 0)), reader);
}

Spec parse(std::string name, std::string_view bytes, const FileReader& reader) {
  Spec spec;
  spec.paths.emplace_back(name);
  const bool bundled = is_bundle(bytes);
  if (bundled) {
    spec.sources = unbundle(bytes, name);
  } else if (bytes.size() > max_file_bytes) {
    throw InputError(fmt::format("'{}' is over the limit of {} MiB for a spec file", name,
                                 max_file_bytes >> 20));
  } else {
    spec.sources = {{{std::move(name), as_source_text(bytes)}}, {{}}};
  }
  Assembler(spec, bundled ? nullptr : &reader).assemble();
  return spec;
}

Spec parse_bundle(std::string name, std::string_view bytes) {
  if (!is_bundle(bytes)) throw InputError(fmt::format("{}: error: it holds no model", name));
  return parse(std::move(name), bytes);
}

void add_events(Spec& spec, SourceFile file) {
  spec.sources.files.push_back(std::move(file));
  spec.sources.includes.emplace_back();
  if (spec.root.usable())
    Assembler(spec, nullptr).add_events(static_cast<std::uint32_t>(spec.sources.files.size() - 1));
}

}  // namespace fuzzysim::spec
