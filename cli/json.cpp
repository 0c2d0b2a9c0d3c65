#include "cli/json.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

#include "fuzzysim/version.hpp"
#include "sim/tables.hpp"

namespace fuzzysim::cli {
namespace {

using Json = nlohmann::ordered_json;

constexpr int document_version = 1;

std::string text_of(const Json& json) {
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

Json number(double value) {
  const bool whole = value == std::floor(value) && std::fabs(value) < 0x1p53;
  return whole ? Json(static_cast<std::int64_t>(value)) : Json(value);
}

Json json_of(const model::Constant& constant) {
  if (constant.type == model::Type::place)
    return Json::array({number(constant.value), number(constant.y)});
  const bool crisp =
      constant.type == model::Type::truth && (constant.value == 0 || constant.value == 1);
  return crisp ? Json(constant.value == 1) : number(constant.value);
}

}  // namespace

std::string diagnostics_json(std::span<const Diagnostic> diagnostics) {
  Json list = Json::array();
  for (const Diagnostic& each : diagnostics) {
    list.push_back({{"severity", each.severity == Severity::error ? "error" : "warning"},
                    {"file", each.file},
                    {"line", each.line > 0 ? Json(each.line) : Json()},
                    {"column", each.line > 0 ? Json(each.column) : Json()},
                    {"message", each.message},
                    {"hint", each.hint.empty() ? Json() : Json(each.hint)}});
  }
  return text_of({{"format", document_version}, {"diagnostics", list}});
}

std::string run_json(const model::Model& model, std::uint64_t final_hash,
                     std::span<const std::string> tables, std::span<const std::string> grids) {
  Json params = Json::object();
  for (const auto& [name, value] : model.params) params[name] = json_of(value);
  for (const auto& [name, path] : model.file_params)
    params[name] = path == "none" ? Json() : Json(path);
  const model::RunSettings& run = model.run;
  return text_of({{"format", document_version},
                  {"version", version},
                  {"spec", model.files[0].name},
                  {"seed", static_cast<std::uint64_t>(run.seed)},
                  {"params", params},
                  {"step", number(run.step.seconds(1))},
                  {"duration", number(run.step.seconds(run.duration))},
                  {"every", number(run.step.seconds(run.every))},
                  {"ticks", run.duration},
                  {"model_hash", sim::hash_text_of(model.hash)},
                  {"final_hash", sim::hash_text_of(final_hash)},
                  {"tables", std::vector(tables.begin(), tables.end())},
                  {"grids", std::vector(grids.begin(), grids.end())}});
}

}  // namespace fuzzysim::cli
