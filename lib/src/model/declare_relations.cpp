#include <fmt/format.h>

#include "model/inputs.hpp"
#include "model/stages.hpp"

namespace fuzzysim::model {
namespace {

void declare_link(Binding& binding, const Node& node) {
  if (binding.find_kind(node.key))
    binding.diagnostics.error(node.key_span, fmt::format("'{}' is already a kind", node.key));
  LinkType link{
      binding.label(node.key), {}, binding.kinds_named(node["to"]), binding.flag(node["mutual"])};
  link.from = node["from"].present() ? binding.kinds_named(node["from"]) : link.to;
  binding.links[node.key] = static_cast<std::uint32_t>(binding.model.links.size());
  binding.model.links.push_back(link);
}

void declare_signal(Binding& binding, const Node& node) {
  Signal& signal = binding.model.signals.emplace_back(Signal{binding.label(node.key)});
  InputScope& scope = binding.signal_scopes.emplace_back(InputScope{.is_power = false});
  const Node& plain = binding.kept_nodes.emplace_back(Node{.key_span = node.key_span});
  scope.members.emplace_back(
      "sender", declare_input(binding, signal.fields,
                              {Type::entity, nullptr, nullptr, KindSet().set()}, plain));
  declare_inputs(binding, signal.fields, node, scope);
  for (std::uint32_t i = 0; i < signal.fields.size(); ++i) {
    if (binding.kind(KindId::world).variable(signal.fields[i])->type == Type::entity)
      signal.references.push_back(i);
  }
}

/// A name that only some specs have, so that it takes none from the others.
void add_built_in(Binding& binding, KindId kind, const std::string& name, FieldId field,
                  const Domain& domain, std::string_view verb) {
  Member& member = binding.scope(kind).members[name];
  if (member.node != nullptr) {
    binding.diagnostics.error(member.node->key_span,
                              fmt::format("'{}' is built in where a spec uses '{}'", name, verb),
                              "choose another name");
  }
  member = {Member::Origin::built_in, domain, field};
}

void declare_teamwork(Binding& binding) {
  const auto field = [&](const char* name) { return binding.field(name, {}); };
  const Teamwork team = binding.model.teamwork.emplace(
      Teamwork{field("#partner"), field("#inviter"), field("#invitee"), field("#stage"),
               field("#finished_with"), field("#meetings")});
  KindSet agents;
  for (std::size_t i = 0; i < binding.scopes.size(); ++i)
    agents[i] = binding.model.kinds[i].is_agent();
  for (std::size_t i = 0; i < binding.scopes.size(); ++i) {
    if (!agents[i]) continue;
    Kind& kind = binding.model.kinds[i];
    kind.fields.insert(kind.fields.end(), {team.partner, team.inviter, team.invitee, team.stage,
                                           team.finished_with, team.meetings});
    for (const FieldId other : {team.partner, team.inviter, team.invitee})
      kind.references.push_back({other, agents});
    std::vector<FieldId>& written = binding.scopes[i].written;
    written.insert(written.end(), {team.partner, team.inviter, team.meetings});
    const Domain anyone{Type::entity, nullptr, nullptr, agents};
    add_built_in(binding, static_cast<KindId>(i), "partner", team.partner, anyone, "invite");
    add_built_in(binding, static_cast<KindId>(i), "inviter", team.inviter, anyone, "invite");
  }
}

void declare_queueing(Binding& binding) {
  const auto field = [&](const char* name) { return binding.field(name, {}); };
  const Queueing queueing = binding.model.queueing.emplace(
      Queueing{field("#awaited"), field("#ticket"), field("#rank"), field("#queued")});
  for (std::size_t i = 1; i < binding.scopes.size(); ++i) {
    Kind& kind = binding.model.kinds[i];
    if (kind.is_agent()) {
      kind.fields.insert(kind.fields.end(), {queueing.awaited, queueing.ticket, queueing.rank});
      kind.references.push_back({queueing.awaited, KindSet().set()});
    }
    if (kind.slots.empty()) continue;
    kind.fields.push_back(queueing.queued);
    kind.has_queue = true;
    add_built_in(binding, static_cast<KindId>(i), "queued", queueing.queued, {}, "queue");
  }
}

std::optional<PlaceFields> line_end(Binding& binding, KindId kind, const Node& name) {
  const KindScope& scope = binding.scope(kind);
  if (!name.usable() || scope.incomplete) return std::nullopt;
  if (!(*scope.node)["slots"].present())
    binding.diagnostics.error(name.key_span, fmt::format("'{}' needs 'slots'", name.key));
  const auto found = scope.members.find(name.text);
  if (found == scope.members.end() || found->second.origin != Member::Origin::variable ||
      found->second.domain.type != Type::place) {
    binding.diagnostics.error(
        name.span, fmt::format("{} has no variable '{}' that holds a place", scope.noun, name.text),
        fmt::format("add 'vars: {{{}: {{type: place}}}}'", name.text));
    return std::nullopt;
  }
  binding.read_by_others[index(found->second.field)] = true;
  binding.read_by_others[index(found->second.y_field)] = true;
  return PlaceFields{found->second.field, found->second.y_field};
}

}  // namespace

void declare_relations(Binding& binding) {
  for (const Node& node : binding.root["links"]) declare_link(binding, node);
  for (const Node& node : binding.root["signals"]) declare_signal(binding, node);
  if (binding.uses("invite")) declare_teamwork(binding);
  if (binding.uses("queue")) declare_queueing(binding);
  for (std::size_t i = 1; i < binding.scopes.size(); ++i) {
    const Node& node = *binding.scopes[i].node;
    binding.model.kinds[i].slots_to = line_end(binding, static_cast<KindId>(i), node["slots_to"]);
    binding.model.kinds[i].queue_to = line_end(binding, static_cast<KindId>(i), node["queue_to"]);
  }
}

}  // namespace fuzzysim::model
