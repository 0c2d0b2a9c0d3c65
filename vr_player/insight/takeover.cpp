// The viewer's thread leaves wishes and takes what is ready. The other does all the work.
#include "insight/takeover.hpp"

#include <atomic>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "insight/live_reel.hpp"
#include "insight/play_file.hpp"

namespace fuzzysim::player {
namespace {

using namespace std::chrono_literals;

class ThreadedPlay final : public Play {
 public:
  ThreadedPlay(std::filesystem::path past, double seconds, PlayFiles files)
      : past_(std::move(past)), files_(std::move(files)), wishes_{seconds} {
    deeds_.reserve(most_deeds);
    thread_ = std::thread([this, seconds] { work_and_report(seconds); });
  }
  ~ThreadedPlay() override { stop(); }

  const Showing& at(double seconds, std::uint64_t id) override {
    const Lock lock(mutex_);
    wishes_.seconds = seconds;
    wishes_.id = id;
    changed_.notify_all();
    shown_ = ready_;
    for (const Moment& moment : moments_) {
      if (!shown_.moment.crowd || shown_.moment.crowd->end < seconds) shown_.moment = moment;
    }
    if (!moments_.empty()) shown_.moment.card = moments_.back().card;
    return shown_;
  }

  void wait(const std::function<void()>& poll) override {
    Lock lock(mutex_);
    const auto is_ready = [&] { return has_ended_ || (is_idle_ && !has_work()); };
    while (!changed_.wait_for(lock, 50ms, is_ready)) poll();
  }

  void keep_ahead(double seconds) override {
    const Lock lock(mutex_);
    wishes_.lead = seconds;
  }

  void act(const Deed& deed) override {
    const Lock lock(mutex_);
    if (deeds_.size() < most_deeds) deeds_.push_back(deed);
    changed_.notify_all();
  }

  void consider(const std::optional<Deed>& deed) override {
    const Lock lock(mutex_);
    wishes_.considered = deed;
    changed_.notify_all();
  }

  bool has_ended() const override { return has_ended_; }

  Saved finish() override {
    stop();
    return saved_;
  }

 private:
  using Lock = std::unique_lock<std::mutex>;
  using Timer = std::chrono::steady_clock;
  static constexpr std::size_t most_deeds = 256;

  struct Wishes {
    double seconds = 0;
    double lead = 0;
    std::uint64_t id = 0;
    std::optional<Deed> considered;
  };
  struct Abandoned {};

  void stop() {
    if (!thread_.joinable()) return;
    {
      const Lock lock(mutex_);
      is_over_ = true;
    }
    changed_.notify_all();
    thread_.join();
  }

  // Deeds take a tick, so if each were done at once they would leave the view ever further behind.
  bool are_deeds_due() const {
    return !deeds_.empty() && (is_over_ || last_deed_at_ <= wishes_.seconds + wishes_.lead);
  }

  bool has_work() const {
    return !ready_.live || are_deeds_due() || ready_.live->front < wishes_.seconds + wishes_.lead ||
           wishes_.id != served_.id || wishes_.considered != served_.considered;
  }

  void work_and_report(double seconds) {
    std::optional<PlayFile> file;
    const auto work_and_blame = [&] {
      try {
        work(seconds, file);
      } catch (const MachineError&) {
        saved_.has_machine_failed = true;
        throw;
      }
    };
    try {
      saved_.trouble = trouble_from(past_.string(), work_and_blame).value_or("");
    } catch (const Abandoned&) {
      saved_.trouble.clear();
    }
    if (file) saved_.file = file->path();
    if (saved_.file != files_.first) saved_.spared = files_.first;
    files_.report(saved_);
    const Lock lock(mutex_);
    has_ended_ = true;
    changed_.notify_all();
  }

  void work(double seconds, std::optional<PlayFile>& file) {
    record::Recording past(past_);
    const auto open_sink = [&]() -> os::Sink& { return file.emplace(files_, past_); };
    const auto poll = [&] {
      if (is_over_) throw Abandoned();
    };
    LiveReel reel(past, seconds, open_sink, {1, poll});
    file->publish();
    try {
      serve(reel);
      reel.run().finish();
    } catch (const SpecError& error) {
      reel.run().fail(error.what());
    }
    file->commit();
  }

  void serve(LiveReel& reel) {
    std::vector<Deed> deeds;
    // A deed is written within seconds, and all else when the run stands still.
    Timer::time_point flush_by = Timer::time_point::max();
    Lock lock(mutex_);
    while (!is_over_ || !deeds_.empty()) {
      is_idle_ = true;
      changed_.notify_all();
      const bool is_busy = changed_.wait_for(lock, 1s, [&] { return is_over_ || has_work(); });
      is_idle_ = false;
      const Wishes wishes = wishes_;
      deeds.clear();
      if (are_deeds_due()) {
        deeds.assign(deeds_.begin(), deeds_.end());
        deeds_.clear();
      }
      lock.unlock();
      if (!deeds.empty()) flush_by = std::min(flush_by, Timer::now() + 5s);
      if (is_busy) advance(reel, wishes, deeds);
      if (!is_busy || Timer::now() > flush_by) {
        reel.run().flush();
        flush_by = Timer::time_point::max();
      }
      lock.lock();
    }
  }

  // At a high speed, one moment spans all the ticks that there is time for.
  void advance(LiveReel& reel, const Wishes& wishes, std::span<const Deed> deeds) {
    const Timer::time_point start = Timer::now();
    const auto may_step = [&] { return reel.run().tick() < max_ticks; };
    if (!deeds.empty() && may_step()) reel.step(deeds);
    const double after_deeds = reel.front();
    while (ready_.live && !is_over_ && reel.front() < wishes.seconds + wishes.lead && may_step() &&
           Timer::now() < start + 20ms)
      reel.step({});
    const bool has_moved = !ready_.live || ready_.live->front != reel.front();
    std::optional<Moment> moment;
    if (has_moved || wishes.id != served_.id) moment = reel.moment(wishes.id);
    LiveShowing standing = reel.standing(wishes.considered);
    {
      const Lock lock(mutex_);
      ready_.stage = reel.stage();
      ready_.live = std::move(standing);
      if (moment && !has_moved) moments_.pop_back();
      if (moment) moments_.push_back(std::move(*moment));
      while (moments_.size() > 1 && moments_.front().crowd->end < wishes.seconds)
        moments_.pop_front();
      served_ = wishes;
      if (!deeds.empty()) last_deed_at_ = after_deeds;
    }
    explain(reel, wishes.id, !deeds.empty() || wishes.lead == 0);
  }

  // It takes a copy of the run, so it is given at most a tenth of the time.
  void explain(LiveReel& reel, std::uint64_t id, bool is_pressing) {
    const Timer::time_point start = Timer::now();
    const bool is_known = ready_.reasons && ready_.reasons->id == id;
    if (id == 0 || (is_known && ready_.reasons->tick == reel.run().tick()) ||
        (is_known && !is_pressing && start < explain_at_))
      return;
    std::shared_ptr<const Reasons> reasons = reel.reasons(id);
    explain_at_ = start + std::max<Timer::duration>(500ms, 10 * (Timer::now() - start));
    const Lock lock(mutex_);
    ready_.reasons = std::move(reasons);
  }

  std::filesystem::path past_;
  PlayFiles files_;
  Showing shown_;  ///< Only for the viewer's thread.
  Saved saved_;    ///< Only for the other, until that has ended.
  Timer::time_point explain_at_;

  std::mutex mutex_;
  std::condition_variable changed_;
  std::atomic<bool> is_over_ = false;
  std::atomic<bool> has_ended_ = false;
  bool is_idle_ = false;
  Wishes wishes_;
  std::vector<Deed> deeds_;
  // Only the working thread changes these, so it reads them without the lock.
  Wishes served_;
  double last_deed_at_ = 0;
  Showing ready_;
  std::deque<Moment> moments_;

  std::thread thread_;
};

}  // namespace

Takeover simulating_takeover(PlayFiles files) {
  // A play has ended before the next one starts, so they need no lock.
  const auto next = std::make_shared<PlayFiles>(std::move(files));
  return [next](const std::filesystem::path& recording, double seconds) -> std::unique_ptr<Play> {
    PlayFiles these = *next;
    these.report = [next](const Play::Saved& saved) {
      if (!saved.file.empty() && !next->first.empty())
        next->folder = std::exchange(next->first, {}).parent_path() / ".";
      next->report(saved);
    };
    return std::make_unique<ThreadedPlay>(recording, seconds, std::move(these));
  };
}

}  // namespace fuzzysim::player
