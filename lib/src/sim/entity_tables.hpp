// The tables that have a row for each entity.
#pragma once

#include "sim/tables.hpp"

namespace fuzzysim::sim {

std::unique_ptr<Table> open_agents_table(const model::Model& model, trace::Format format,
                                         os::Sink& sink);
std::unique_ptr<Table> open_objects_table(const model::Model& model, trace::Format format,
                                          os::Sink& sink);
std::unique_ptr<Table> open_states_table(const model::Model& model, trace::Format format,
                                         os::Sink& sink);

std::unique_ptr<Table> open_links_table(const model::Model& model, trace::Format format,
                                        os::Sink& sink);

}  // namespace fuzzysim::sim
