#pragma once

#include "replay/reel.hpp"
#include "replay/survey.hpp"
#include "replay/toolbox.hpp"

namespace fuzzysim::player {

/// Of a run that is being simulated as it is shown.
struct LiveShowing {
  std::shared_ptr<const Toolbox> toolbox;
  std::shared_ptr<const Funds> funds;
  double front = 0;                ///< How far it has got, in seconds.
  std::optional<Verdict> preview;  ///< On what it was last asked to consider.
  Outcome outcome;                 ///< The last.
};

/// What is ready. Each pointer is null until it is.
struct Showing {
  std::shared_ptr<const Stage> stage;
  Moment moment;
  std::shared_ptr<const Reasons> reasons;
  Markers markers;
  std::shared_ptr<const std::string> trouble;
  bool is_stalled = false;  ///< Its server cannot be reached for now.
  std::optional<LiveShowing> live;
};

/// An open recording, none of which is read on the caller's thread.
class Screening {
 public:
  Screening() = default;
  Screening(const Screening&) = delete;
  Screening& operator=(const Screening&) = delete;
  virtual ~Screening() = default;

  /// Asks for a moment and a card, and gives the nearest that there is. It neither waits nor
  /// allocates.
  virtual const Showing& at(double seconds, std::uint64_t id) = 0;
  /// Until all that was last asked for is ready, or cannot be had. A web page cannot wait.
  virtual void wait(const std::function<void()>& /*poll*/) {}
};

/// A run that has been taken over. None of this waits or allocates, but for finish().
class Play : public Screening {
 public:
  struct Saved {
    std::filesystem::path file;    ///< Empty if there is none.
    std::filesystem::path spared;  ///< What it was to be called, if that was not written over.
    std::string trouble;           ///< With a file, that is cut short.
    bool has_machine_failed = false;
  };

  /// How far it is to simulate beyond the moment that is asked for.
  virtual void keep_ahead(double seconds) = 0;
  /// It is done in the next tick, which is simulated as soon as the view has reached the last deed.
  virtual void act(const Deed& deed) = 0;
  virtual void consider(const std::optional<Deed>& deed) = 0;
  /// The run has failed, or could not be taken over or written.
  virtual bool has_ended() const = 0;
  /// Ends its recording, as the destructor does too.
  virtual Saved finish() = 0;
};

using Takeover =
    std::function<std::unique_ptr<Play>(const std::filesystem::path& recording, double seconds)>;

/// A build has one definition: with threads, or with a browser's workers.
std::unique_ptr<Screening> open_screening(const std::filesystem::path& path,
                                          const Explainer& explainer);

/// Does the work, and returns what to tell the viewer if that has failed.
std::optional<std::string> trouble_from(const std::string& name, FunctionRef<void()> work);

}  // namespace fuzzysim::player
