// Combines lambdas into one visitor for std::visit.
#pragma once

namespace raygrove::inline base {

template <class... Lambdas>
struct Overloaded : Lambdas... { // NOLINT(misc-multiple-inheritance): the bases are lambdas
    using Lambdas::operator()...;
};

} // namespace raygrove::inline base
