// The tables of a run. They only read it.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/simulation.hpp"
#include "trace/table_writer.hpp"

namespace fuzzysim::sim {

std::vector<std::string> table_names();

class Table {
 public:
  /// `name` is one of table_names().
  static std::unique_ptr<Table> open(std::string_view name, const model::Model& model,
                                     trace::Format format, os::Sink& sink);

  Table(const Table&) = delete;
  Table& operator=(const Table&) = delete;
  virtual ~Table() = default;

  /// Asks the simulation to keep what this table needs.
  virtual void prepare(Options& /*options*/) const {}
  /// Call it at every tick. A table of snapshots writes only those that are `sampled`.
  void observe(Simulation& simulation, bool sampled);
  void flush() { writer_.flush(); }
  void finish() { writer_.finish(); }

 protected:
  /// The columns are those after `tick` and `time`.
  Table(trace::Format format, std::vector<std::string> columns, os::Sink& sink, bool is_snapshot);

  virtual void write(Simulation& simulation) = 0;
  /// Starts a row with its tick and time.
  trace::TableWriter& row();

 private:
  trace::TableWriter writer_;
  bool is_snapshot_;
  Tick tick_ = 0;
  double time_ = 0;
};

/// An `h` and sixteen hexadecimal digits.
std::string hash_text_of(std::uint64_t hash);

}  // namespace fuzzysim::sim
