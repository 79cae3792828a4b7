#include "workloads/sudoku/shapes.hpp"

#include <fmt/ranges.h>

#include <charconv>

#include "core/error.hpp"
#include "core/text.hpp"
#include "workloads/sudoku/text/format.hpp"

namespace boardbench::sudoku {
namespace {

/// 0 unless it is a side that a box may have.
int side_in(std::string_view text) {
  text = trimmed(text);
  int side = 0;
  const bool is_number = std::from_chars(text.begin(), text.end(), side).ptr == text.end();
  return is_number && side >= 2 && side <= max_size ? side : 0;
}

Shape parse_box(std::string_view typed) {
  std::string text = lowered(typed);
  for (const std::string_view times : {"×", "*"}) {
    if (const auto at = text.find(times); at != std::string::npos)
      text.replace(at, times.size(), 1, 'x');
  }
  const auto sides = boardbench::split(text, 'x');
  const Shape box{side_in(sides.front()), side_in(sides.back())};
  if (sides.size() == 2 && box.size() > 0 && box.size() <= max_size) return box;
  throw InputError(
      "box: {} is not ROWSxCOLUMNS, such as 3x2, with sides of 2 or more and at most {} cells",
      excerpt(typed), max_size);
}

}  // namespace

Option box_option() {
  return {"box", Kind::text,
          "Rows and columns of a box, as in 3x2 (default: the squarest, no taller than wide)"};
}

Column box_column() {
  return {"box", Type::text,
          "A box's rows and columns, as `3x2`; empty for the usual box of the size", 2};
}

std::optional<Shape> read_box(Values& values) {
  const auto typed = values.given<std::string>("box");
  if (!typed) return std::nullopt;
  const Shape box = parse_box(*typed);
  values["box"] = name_of(box);
  return box;
}

Numbers default_sizes(std::optional<Shape> box) {
  return {static_cast<Number>(box.value_or(Shape{3, 3}).size())};
}

std::vector<Shape> shapes_for(const Numbers& sizes, std::optional<Shape> box) {
  std::vector<Shape> shapes;
  for (const Number number : sizes) {
    const int size = static_cast<int>(number);
    const std::optional<Shape> shape = box && box->size() == size ? box : shape_of(size);
    if (!shape) {
      throw InputError("size: {} is prime, so it has no box shape; give a size such as {} or {}",
                       size, size - 1, size + 1);
    }
    shapes.push_back(*shape);
  }
  if (!box || std::ranges::count(shapes, *box) > 0) return shapes;
  throw InputError("box: {} is for size {}, not {}", name_of(*box), box->size(),
                   fmt::join(sizes, ","));
}

Cell unusual_box(Shape shape) { return only_if(shape != shape_of(shape.size()), name_of(shape)); }

}  // namespace boardbench::sudoku
