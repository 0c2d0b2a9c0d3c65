// Every change to a stock goes through here, and comes with an event.
#pragma once

#include <string_view>

#include "sim/commands.hpp"

namespace fuzzysim::sim {

/// Moves all of the amounts or none of them.
Failure transfer(Run& run, Address by, Handle partner, const model::step::Transfer& step,
                 const float* amounts);
/// For fire and death. Removes as much of `amount` as there is.
void destroy_stock(Run& run, Address holder, const model::Stock& stock, float amount,
                   std::string_view event);
/// Accounts for what a newborn starts with.
void open_stocks(Run& run, Address holder);
/// Refills what has been empty for long enough.
void regrow(Run& run);

}  // namespace fuzzysim::sim
