// What can be between entities.
#pragma once

#include <cstdint>
#include <vector>

#include "model/ids.hpp"

namespace fuzzysim::model {

struct LinkType {
  LabelId name{};
  KindSet from;
  KindSet to;
  bool mutual = false;

  /// What a kind can have at the far end.
  KindSet partners_of(KindId kind) const {
    return (from[index(kind)] ? to : KindSet()) | (mutual && to[index(kind)] ? from : KindSet());
  }
};

struct Signal {
  LabelId name{};
  /// The sender, then its inputs. Whoever hears it holds them in these while its steps run.
  std::vector<FieldId> fields;
  std::vector<std::uint32_t> references;  ///< Which of them are entities.
};

/// The columns of joint actions, which every agent has in a spec that uses them.
struct Teamwork {
  enum class Stage : std::uint8_t { alone, joined, outlasting };

  FieldId partner{};
  FieldId inviter{};
  FieldId invitee{};        ///< While it waits for an answer.
  FieldId stage{};          ///< It is outlasting once its partner has finished.
  FieldId finished_with{};  ///< The partner that it has left in good order in this tick.
  FieldId meetings{};       ///< How often it has waited for this partner.
};

/// The same, of queues. The last is of what has slots.
struct Queueing {
  FieldId awaited{};
  FieldId ticket{};  ///< Tells its present place in a queue from one that it gave up.
  FieldId rank{};
  FieldId queued{};
};

}  // namespace fuzzysim::model
