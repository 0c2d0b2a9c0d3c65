// Runs a model's programs over entities.
#pragma once

#include <limits>
#include <optional>
#include <span>

#include "sim/run.hpp"

namespace fuzzysim::sim {

/// Entities of one kind, at most expr::block_size of them.
struct Lanes {
  Lanes(Chunk chunk) : kind(chunk.kind), count(chunk.count), first(chunk.first) {}
  Lanes(KindId of_kind, std::span<const Row> chosen)
      : kind(of_kind), count(chosen.size()), rows(chosen.data()) {}

  Row row(std::size_t lane) const { return rows ? rows[lane] : first + static_cast<Row>(lane); }
  Address address(std::size_t lane) const { return {kind, row(lane)}; }
  std::uint32_t cell(std::size_t lane) const {
    return cells ? cells[lane] : first + static_cast<std::uint32_t>(lane);
  }

  KindId kind;
  std::size_t count;
  Row first = 0;
  const Row* rows = nullptr;
  bool are_candidates = false;      ///< Someone else is looking at them.
  const EntityKey* keys = nullptr;  ///< Stand in for their own in random draws.
  /// Set if the world stands in a cell in each lane. The cell's index is then the lane's key.
  const GridShape* grid = nullptr;
  const std::uint32_t* cells = nullptr;  ///< Without these, they follow on from `first`.
};

/// Answers what a program asks about its lanes and the world.
class Host final : public expr::Host {
 public:
  Host(Run& run, Worker& worker, const Lanes& lanes) : run_(run), worker_(worker), lanes_(lanes) {}

  void call(std::uint32_t number, expr::Arguments in, expr::Results out,
            std::size_t count) override;
  std::optional<double> precise(std::uint32_t number, expr::Arguments in) override;

  /// Ends the run, naming the expression and the entity.
  [[noreturn]] void blame(const expr::NotFinite& error) const;

 private:
  static constexpr float undefined = std::numeric_limits<float>::quiet_NaN();

  void own(FieldId field, float* out) const;
  void field_of(FieldId field, const float* handles, float* out) const;
  double reading(model::Reading which) const;
  EntityKey own_key(const model::Request& request, std::size_t lane) const;
  EntityKey key(const model::Request& request, expr::Arguments in, std::size_t lane) const;
  void draw(std::uint32_t number, expr::Arguments in, float* out) const;
  void look(expr::Arguments in, float* out) const;
  void read_region(std::uint32_t region, expr::Arguments in, float* out) const;
  void read_layer(std::uint32_t layer, const float* xs, const float* ys, float* out) const;
  void read_layer_here(std::uint32_t layer, float* out) const;
  void read_links(const Links& links, expr::Arguments in, float* out) const;
  void read_line(model::InLine what, float* out) const;
  void find_in_region(std::uint32_t number, expr::Arguments in, expr::Results out) const;
  void read_given(std::uint32_t given, float* out) const;
  void infer(std::uint32_t system, expr::Arguments in, expr::Results out, expr::Arguments previous);
  void infer_and_remember(const model::Memory& memory, expr::Arguments in, expr::Results out);
  void find_points(std::uint32_t number, expr::Arguments in, expr::Results out) const;

  Run& run_;
  Worker& worker_;
  Lanes lanes_;
};

/// A program's outputs for some lanes.
class Outputs {
 public:
  Outputs(Run& run, Worker& worker, const expr::Program& program, const Lanes& lanes,
          expr::Arguments inputs = {});
  const float* operator[](std::size_t output) const { return evaluation_->output(output); }

 private:
  std::optional<expr::Evaluation> evaluation_;
};

/// Writes a pass's first outputs to its fields.
void store(const model::Pass& pass, const Outputs& outputs, Population& population,
           const Lanes& lanes);
void run_pass(Run& run, Worker& worker, const model::Pass& pass, Chunk chunk);

}  // namespace fuzzysim::sim
