// The inputs of powers and signals.
#pragma once

#include <string>
#include <vector>

#include "model/compiler.hpp"

namespace fuzzysim::model {

/// Makes a hidden variable of the world, and adds its one or two columns to `fields`.
Member declare_input(Binding& binding, std::vector<FieldId>& fields, const Domain& domain,
                     const Node& node);
/// The same for each of `inputs`, after the one that the scope has.
void declare_inputs(Binding& binding, std::vector<FieldId>& fields, const Node& inputs,
                    InputScope& scope);

/// Gives a compiler their names, if there is a scope.
void define_inputs(Compiler& compiler, const InputScope* scope);
/// The values that a step's `with` gives them. `name` is that of the power or signal.
std::vector<Id> given_inputs(Binding& binding, Compiler& compiler, const InputScope& scope,
                             const Node& declared, const Node& name, const Node& with);

}  // namespace fuzzysim::model
