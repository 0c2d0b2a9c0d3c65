#include <fmt/format.h>

#include "cli/console.hpp"
#include "cli/flags.hpp"
#include "cli/systems.hpp"
#include "core/text.hpp"
#include "inspect/picture.hpp"
#include "model/graphs.hpp"
#include "model/inference.hpp"

namespace fuzzysim::cli {
namespace {

std::optional<std::string> format_named_by(const std::filesystem::path& output) {
  const std::string ending = ending_of(output);
  if (ending == ".svg") return "svg";
  if (ending == ".dot" || ending == ".gv") return "dot";
  if (ending == ".mmd" || ending == ".mermaid") return "mermaid";
  return std::nullopt;
}

/// The format that the flag or the output's name asks for, if either does.
std::optional<std::string> stated_format(const Arguments& arguments) {
  const std::optional<std::string> output = arguments.get("--output");
  std::optional<std::string> named = output ? format_named_by(*output) : std::nullopt;
  if (const auto flag = arguments.get("--format")) {
    std::string format = one_of("--format", *flag, {"svg", "dot", "mermaid"});
    if (output && named && named != format) {
      say(fmt::format("warning: '{}' is named as {}, but --format makes it {}\n", *output, *named,
                      format));
    }
    return format;
  }
  if (named || !output) return named;
  throw InputError(
      "give the picture a name that ends in .svg, or for machines and goals in .dot or .mmd");
}

std::string picture_of_systems(const model::Model& model, const Arguments& arguments) {
  if (!arguments.has("--output") && os::is_terminal(os::Stream::output))
    throw InputError("the picture is SVG; add -o FILE.svg, or pipe it");
  model::Inference inference(model);
  std::vector<inspect::View> views;
  for (const std::size_t number : arguments.has("VALUES")
                                      ? std::vector{chosen_system(model, arguments)}
                                      : chosen_systems(model, arguments)) {
    views.push_back({inference.subject(number),
                     given_values(arguments.all("VALUES"),
                                  input_names(model.systems[number].engine.system()))});
  }
  return inspect::picture(views);
}

std::string drawing(const spec::Spec& spec, const model::Model& model, const Arguments& arguments,
                    std::optional<std::string> format) {
  const std::optional<std::string> name = arguments.get("--name");
  std::vector<inspect::Graph> graphs;
  Names graph_names;
  for (model::NamedGraph& each : model::graphs_of(spec, arguments.all("--set"))) {
    graph_names.push_back(each.name);
    if (!name || lower(*name) == lower(each.name)) graphs.push_back(std::move(each.graph));
  }
  const Names systems = system_names(model);
  const bool has_system = (name ? place_of(*name, systems) : 0) < systems.size();
  if (!format) format = has_system || graph_names.empty() ? "svg" : "dot";
  if (format == "svg") {
    if (has_system || graphs.empty()) return picture_of_systems(model, arguments);
    throw InputError(
        "machines and goals are drawn as DOT or Mermaid; for SVG, pipe this to 'dot -Tsvg'");
  }
  if (arguments.has("VALUES")) throw InputError("values are for the SVG of a fuzzy system");
  if (graph_names.empty())
    throw InputError(fmt::format("'{}' has no machine and no goals", model.files[0].name));
  if (graphs.empty()) {
    throw InputError(fmt::format("no machine, or agent with goals, is named '{}'; {}", *name,
                                 suggestion_or_list(*name, graph_names)));
  }
  return format == "dot" ? inspect::dot_text(graphs) : inspect::mermaid_text(graphs);
}

Status show_picture(const Arguments& arguments) {
  const std::optional<std::string> format = stated_format(arguments);
  const spec::Spec spec = spec::load(*arguments.get("FILE"));
  const model::Model model = model::bind(spec, {arguments.all("--set")});
  show(model.warnings);
  const std::string picture = drawing(spec, model, arguments, format);
  const std::optional<std::filesystem::path> output = arguments.get("--output");
  if (!output) {
    os::StandardOutput().write(picture);
    return Status::done;
  }
  check_output_name(*output,
                    format == "dot"   ? ".dot"
                    : format == "svg" ? ".svg"
                                      : ".mmd",
                    spec.paths);
  os::AtomicFile file(*output);
  file.write(picture);
  file.commit();
  say(fmt::format("wrote {}\n", output->string()));
  return Status::done;
}

}  // namespace

Command show_command() {
  return {"show",
          "Draw fuzzy systems as SVG, or machines and goals as DOT or Mermaid",
          {system_file_flag(),
           {"VALUES", Takes::any, "NAME=VALUE",
            "Inputs to hold; the surface is over the first two others"},
           {"--output,-o", Takes::one, "FILE", "X.svg, X.dot or X.mmd; stdout by default"},
           {"--format", Takes::one, "FORMAT", "svg, dot or mermaid", {"svg", "dot", "mermaid"}},
           {"--name", Takes::one, "NAME", "Only this system, machine or agent"},
           set_flag()},
          {"show tipper.fll food=8 -o tipper.svg", "show village.yaml -o goals.mmd",
           "show trolls.yaml --format dot | dot -Tsvg > trolls.svg"},
          show_picture};
}

}  // namespace fuzzysim::cli
