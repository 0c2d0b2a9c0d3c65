#include "sim/tables.hpp"

#include <fmt/format.h>

#include <array>

#include "sim/entity_tables.hpp"

namespace fuzzysim::sim {
namespace {

using trace::Format;
using trace::TableWriter;

class MetricsTable final : public Table {
 public:
  MetricsTable(const model::Model& model, Format format, os::Sink& sink)
      : Table(format, model.metric_names, sink, true) {}

  void write(Simulation& simulation) override {
    const std::span<const double> values = simulation.metrics();
    TableWriter& out = row();
    for (const double value : values) out.add(value);
    out.end_row();
  }
};

class EventsTable final : public Table {
 public:
  EventsTable(const model::Model&, Format format, os::Sink& sink)
      : Table(format, {"event", "id", "other", "name", "value", "x", "y"}, sink, false) {}

  void prepare(Options& options) const override { options.keep_events = true; }
  void write(Simulation& simulation) override {
    for (const Event& event : simulation.events()) {
      TableWriter& out = row();
      out.add(event.what);
      add_id(out, event.id);
      add_id(out, event.other);
      event.name.empty() ? out.add_blank() : out.add(event.name);
      out.add(event.value);
      out.add(event.at.x);
      out.add(event.at.y);
      out.end_row();
    }
  }

 private:
  static void add_id(TableWriter& out, EntityId id) { id == 0 ? out.add_blank() : out.add(id); }
};

class FireTable final : public Table {
 public:
  FireTable(const model::Model&, Format format, os::Sink& sink)
      : Table(format, {"burning", "burnt"}, sink, true) {}

  void write(Simulation& simulation) override {
    TableWriter& out = row();
    out.add(simulation.state().fire.burning());
    out.add(simulation.state().fire.burnt());
    out.end_row();
  }
};

class CellsTable final : public Table {
 public:
  CellsTable(const model::Model&, Format format, os::Sink& sink)
      : Table(format, {"col", "row", "state"}, sink, false),
        states_{{{format, "unburnt"}, {format, "burning"}, {format, "burnt"}}} {}

  void prepare(Options& options) const override { options.keep_cell_changes = true; }
  void write(Simulation& simulation) override {
    for (const fire::Change& change : simulation.cell_changes()) {
      TableWriter& out = row();
      out.add(static_cast<std::uint64_t>(change.cell.col));
      out.add(static_cast<std::uint64_t>(change.cell.row));
      out.add(states_[model::index(change.to)]);
      out.end_row();
    }
  }

 private:
  std::array<trace::Label, 3> states_;
};

class HashesTable final : public Table {
 public:
  HashesTable(const model::Model&, Format format, os::Sink& sink)
      : Table(format, {"hash"}, sink, true) {}

  void write(Simulation& simulation) override {
    TableWriter& out = row();
    out.add(std::string_view(hash_text_of(simulation.hash())));
    out.end_row();
  }
};

template <class Concrete>
std::unique_ptr<Table> make(const model::Model& model, Format format, os::Sink& sink) {
  return std::make_unique<Concrete>(model, format, sink);
}

struct Maker {
  std::string_view name;
  std::unique_ptr<Table> (*open)(const model::Model&, Format, os::Sink&);
};
constexpr std::array<Maker, 9> makers = {{{"metrics", make<MetricsTable>},
                                          {"agents", open_agents_table},
                                          {"objects", open_objects_table},
                                          {"states", open_states_table},
                                          {"links", open_links_table},
                                          {"events", make<EventsTable>},
                                          {"fire", make<FireTable>},
                                          {"cells", make<CellsTable>},
                                          {"hashes", make<HashesTable>}}};

std::vector<std::string> with_clock(std::vector<std::string> columns) {
  columns.insert(columns.begin(), {"tick", "time"});
  return columns;
}

}  // namespace

std::vector<std::string> table_names() {
  std::vector<std::string> names;
  names.reserve(makers.size());
  for (const Maker& maker : makers) names.emplace_back(maker.name);
  return names;
}

std::unique_ptr<Table> Table::open(std::string_view name, const model::Model& model, Format format,
                                   os::Sink& sink) {
  for (const Maker& maker : makers) {
    if (maker.name == name) return maker.open(model, format, sink);
  }
  throw InputError(fmt::format("no table '{}'", name));
}

Table::Table(Format format, std::vector<std::string> columns, os::Sink& sink, bool is_snapshot)
    : writer_(format, with_clock(std::move(columns)), sink), is_snapshot_(is_snapshot) {}

void Table::observe(Simulation& simulation, bool sampled) {
  if (is_snapshot_ && !sampled) return;
  tick_ = simulation.state().tick;
  time_ = simulation.model().run.step.seconds(tick_);
  write(simulation);
}

TableWriter& Table::row() {
  writer_.add(std::uint64_t{tick_});
  writer_.add(time_);
  return writer_;
}

// The prefix keeps a hash that happens to be all digits, or to look like 12e34, from being read as
// a number.
std::string hash_text_of(std::uint64_t hash) { return fmt::format("h{:016x}", hash); }

}  // namespace fuzzysim::sim
