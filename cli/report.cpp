#include "report/report.hpp"

#include <fmt/format.h>

#include "cli/console.hpp"
#include "cli/flags.hpp"
#include "report/sweep_folder.hpp"

namespace fuzzysim::cli {
namespace {

/// Opened before the work, so that a bad name is refused at once.
class PageOutput {
 public:
  PageOutput(const Arguments& arguments, std::span<const std::filesystem::path> inputs)
      : path_(arguments.get("--output")) {
    if (!path_ && os::is_terminal(os::Stream::output))
      throw InputError("the report is HTML; add -o FILE.html, or pipe it");
    if (!path_) return;
    check_output_name(*path_, ".html", inputs);
    file_.emplace(*path_);
  }

  void write(std::string_view html) {
    if (!file_ || !path_) return os::StandardOutput().write(html);
    file_->write(html);
    file_->commit();
    say(fmt::format("wrote {}\n", *path_));
  }

 private:
  std::optional<std::string> path_;
  std::optional<os::AtomicFile> file_;
};

Status report_on_sweep(const std::filesystem::path& path, const Arguments& arguments) {
  const report::SweepFolder folder(path);
  PageOutput output(arguments, folder.inputs());
  const report::SweepPage page = report::page_of_sweep(folder, [] { stop_if_interrupted(); });
  for (const std::string& warning : page.warnings)
    say(fmt::format("{}: warning: {}\n", path.string(), warning));
  output.write(page.html);
  return Status::done;
}

Status report_on_run(const std::filesystem::path& path, const Arguments& arguments) {
  record::Recording recording(path);
  PageOutput output(arguments, {&path, 1});
  output.write(report::page_of_run(recording, [] { stop_if_interrupted(); }));
  if (recording.ending().way == record::Ending::Way::failed) {
    say(fmt::format("note: the run failed at {}; the page has its error\n",
                    recording.header().moment(recording.ending().tick)));
  }
  if (!recording.is_damaged()) return Status::done;
  complain(recording.damage_report());
  return Status::bad_input;
}

Status write_report(const Arguments& arguments) {
  const std::filesystem::path path = *arguments.get("INPUT");
  std::error_code ignored;
  if (std::filesystem::is_directory(path, ignored)) return report_on_sweep(path, arguments);
  const std::filesystem::path folder = path.has_parent_path() ? path.parent_path() : ".";
  if (std::filesystem::is_regular_file(path, ignored) && !record::is_recording(path) &&
      std::filesystem::exists(folder / "sweep.json", ignored)) {
    throw InputError(fmt::format("'{}' is not a recording; for the sweep, give its folder, '{}'",
                                 path.string(), folder.string()));
  }
  return report_on_run(path, arguments);
}

}  // namespace

Command report_command() {
  return {"report",
          "Plot a recording or a sweep on one offline page",
          {{"INPUT", Takes::exactly_one, "", "A recording (.fzr), or the folder of a sweep"},
           {"--output,-o", Takes::one, "FILE", "X.html; stdout by default"}},
          {"report village.fzr -o village.html", "report results -o results.html"},
          write_report};
}

}  // namespace fuzzysim::cli
