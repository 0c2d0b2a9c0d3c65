// Steps as they run. Each has a program, whose outputs are listed beside it.
#pragma once

#include <cstdint>
#include <utility>
#include <variant>
#include <vector>

#include "core/random.hpp"
#include "expr/program.hpp"
#include "model/ids.hpp"

namespace fuzzysim::model {
namespace step {

/// A value for each field.
struct Set {
  std::vector<FieldId> fields;
};
/// Seconds.
struct Wait {};
/// Seconds. It comes before a WaitUntil that is timed.
struct Timeout {};
/// The condition.
struct WaitUntil {
  bool timed = false;
};
/// x, y, and the entity if the target is one.
struct WalkTo {};
/// The entity.
struct Claim {};
struct Release {};

struct Amount {
  FieldId stock{};
  LabelId name{};
  bool all = false;       ///< As much as can be moved.
  bool is_price = false;  ///< It is consumed, though the others are produced.
};
/// The partner, then each amount.
struct Transfer {
  enum class Way : std::uint8_t { take, give, produce, consume };
  Way way = Way::take;
  std::vector<Amount> amounts;
};

/// x, y, the entity if the target is one, and the radius or else -1.
struct Burn {
  bool ignites = true;  ///< Or else douses.
};

/// The count.
struct Spawn {
  KindId kind{};
  bool anywhere = false;
  bool even = false;
  Purpose purpose{};
  std::vector<FieldId> given;
  /// Its lanes are the newborn and its input their index, but it reads the parent's fields. The
  /// outputs are x, y, a radius, and a value for each of `given`.
  expr::Program newborn;
};

struct Die {
  LabelId reason{};
};
/// The value, if there is one.
struct Log {
  LabelId name{};
};
/// x, y, a radius, and the entity if it is for one.
struct Each {
  std::vector<std::pair<KindId, Pc>> scripts;
  bool for_entity = false;
};
/// A value for each of Power::arguments.
struct Cast {
  std::uint32_t power = 0;
};
/// The entity, x, y and a height.
struct Grab {};
/// The entity, and its speed east, north and up.
struct Throw {};
/// The condition. Every jump leads forward.
struct Branch {
  Pc otherwise = 0;
};
struct Jump {
  Pc target = 0;
};
struct End {
  enum class Of : std::uint8_t { reaction, action, state };
  Of of = Of::reaction;
};

}  // namespace step

struct Step {
  std::variant<step::Set, step::Wait, step::Timeout, step::WaitUntil, step::WalkTo, step::Claim,
               step::Release, step::Transfer, step::Burn, step::Spawn, step::Die, step::Log,
               step::Each, step::Cast, step::Grab, step::Throw, step::Branch, step::Jump, step::End>
      what;
  expr::Program program;
  Span site;
  /// It belongs to an action, which fails with it, and not to a trigger or an event.
  bool in_action = false;
};

}  // namespace fuzzysim::model
