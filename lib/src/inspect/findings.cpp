#include "inspect/findings.hpp"

#include <fmt/format.h>

namespace fuzzysim::inspect {

void Findings::add(Span site, std::string message, std::string hint) {
  constexpr std::size_t longest = 380;  // A diagnostic is cut off soon after.
  const auto [place, is_new] = by_place_.try_emplace({site.file, site.offset}, findings_.size());
  if (is_new) {
    findings_.push_back({site, std::move(message), std::move(hint)});
    return;
  }
  Finding& finding = findings_[place->second];
  if (finding.message.size() + message.size() > longest) {
    ++finding.left_out;
    return;
  }
  finding.message += "; " + message;
  if (finding.hint.empty()) finding.hint = std::move(hint);
}

void Findings::report(Diagnostics& diagnostics) const {
  for (const Finding& finding : findings_) {
    const std::string more =
        finding.left_out > 0 ? fmt::format("; and {} more", finding.left_out) : "";
    diagnostics.warning(finding.site, finding.message + more, finding.hint);
  }
}

}  // namespace fuzzysim::inspect
