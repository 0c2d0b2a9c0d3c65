#include <fmt/format.h>

#include "cli/console.hpp"
#include "cli/flags.hpp"
#include "cli/systems.hpp"
#include "core/text.hpp"
#include "inspect/picture.hpp"
#include "model/inference.hpp"

namespace fuzzysim::cli {
namespace {

Status show_picture(const Arguments& arguments) {
  const std::optional<std::filesystem::path> output = arguments.get("--output");
  if (output && lower(output->extension().string()) != ".svg") {
    throw InputError("the picture is SVG; give it a name that ends in .svg");
  }
  if (!output && os::is_terminal(os::Stream::output))
    throw InputError("the picture is SVG; add -o FILE.svg, or pipe it");
  const spec::Spec spec = spec::load(*arguments.get("FILE"));
  const model::Model model = model::bind(spec, {arguments.all("--set")});
  show(model.warnings);

  model::Inference inference(model);
  std::vector<inspect::View> views;
  for (const std::size_t number : arguments.has("VALUES")
                                      ? std::vector{chosen_system(model, arguments)}
                                      : chosen_systems(model, arguments)) {
    views.push_back({inference.subject(number),
                     given_values(arguments.all("VALUES"),
                                  input_names(model.systems[number].engine.system()))});
  }
  const std::string picture = inspect::picture(views);
  if (!output) {
    os::StandardOutput().write(picture);
    return Status::done;
  }
  refuse_to_overwrite_input(*output, spec);
  os::AtomicFile file(*output);
  file.write(picture);
  file.commit();
  say(fmt::format("wrote {}\n", output->string()));
  return Status::done;
}

}  // namespace

Command show_command() {
  return {"show",
          "Draw the terms and control surfaces of fuzzy systems",
          {system_file_flag(),
           {"VALUES", Flag::Takes::any, "NAME=VALUE",
            "Inputs to hold; the surface is over the first two others"},
           {"--output,-o", Flag::Takes::one, "X.svg", "Where to write; stdout by default"},
           name_flag(),
           set_flag()},
          {"show danger.yaml -o danger.svg", "show tipper.fll food=8 -o tipper.svg"},
          show_picture};
}

}  // namespace fuzzysim::cli
