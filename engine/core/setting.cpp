#include "core/setting.hpp"

namespace boardbench {
namespace {

Cell cell_of(const std::string& name) { return name.empty() ? Cell() : Cell(name); }
Cell cell_of(std::integral auto count) { return only_if(count > 0, count); }

void assign(std::string& name, const Cell& cell) { name = cell.text(); }

template <std::integral Count>
void assign(Count& count, const Cell& cell) {
  count = cell.empty() ? 0 : static_cast<Count>(std::get<std::uint64_t>(cell.value));
}

}  // namespace

Setting Setting::serial() const {
  Setting alone = *this;
  alone.ranks = alone.threads = 1;
  return alone;
}

Cell Axis::of(const Setting& setting) const {
  return std::visit([&](auto part) { return cell_of(setting.*part); }, member);
}

void Axis::set(Setting& setting, const Cell& value) const {
  std::visit([&](auto part) { assign(setting.*part, value); }, member);
}

Columns axis_columns() {
  Columns columns;
  for (const Axis& axis : axes()) columns.push_back(axis.column);
  return columns;
}

Row setting_row(const Setting& setting) {
  Row row;
  for (const Axis& axis : axes()) row.cells[axis.name()] = axis.of(setting);
  return row;
}

}  // namespace boardbench
