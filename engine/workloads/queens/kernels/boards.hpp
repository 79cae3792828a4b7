#pragma once

#include <functional>
#include <span>
#include <stop_token>

namespace boardbench::queens {

/// Shows `visit` each solution, as the column of each row's queen counted from 0, in the order in
/// which `classic` finds them. It ends early on a stop, or when `visit` returns false.
void for_each_board(int size, const std::stop_token& stop,
                    const std::function<bool(std::span<const int> columns)>& visit);

}  // namespace boardbench::queens
