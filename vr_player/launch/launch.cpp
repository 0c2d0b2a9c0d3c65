#include "launch/launch.hpp"

#include <fmt/format.h>

#include <cstdio>

#include "core/error.hpp"

namespace fuzzysim::player {
namespace {

class PassingFolder {
 public:
  explicit PassingFolder(const Request& request)
      : file_(request.is_passing ? request.file : std::filesystem::path()) {}
  PassingFolder(const PassingFolder&) = delete;
  PassingFolder& operator=(const PassingFolder&) = delete;
  ~PassingFolder() {
    std::error_code ignored;
    std::filesystem::remove(file_, ignored);
    std::filesystem::remove(file_.parent_path(), ignored);
  }

 private:
  std::filesystem::path file_;
};

}  // namespace

void say(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stderr); }

void complain(std::string_view message) {
  const bool has_place = message.find("error: ") != std::string_view::npos;
  say(fmt::format("{}{}\n", has_place ? "" : "error: ", message));
}

Status launch(std::span<char* const> words,
              Status (*program)(const Request&, const os::InterruptWatch&)) {
  os::prepare_streams();
  // Static, so that it also goes if a library calls exit().
  static std::optional<PassingFolder> passing;
  const os::InterruptWatch watch;
  try {
    const Request request(words);
    passing.emplace(request);
    return program(request, watch);
  } catch (const ClosedPipe&) {
    return done;
  } catch (const os::Interrupted&) {
    passing.reset();
    watch.resend();
  } catch (const InputError& error) {
    complain(error.what());
    return bad_input;
  } catch (const std::bad_alloc&) {
    complain("out of memory");
  } catch (const std::exception& error) {
    complain(error.what());
  }
  return machine_failed;
}

}  // namespace fuzzysim::player
