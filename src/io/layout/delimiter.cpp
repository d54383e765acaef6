// What stands between the columns of a table.

#include "io/layout/layout.hpp"

namespace cutset::io {
namespace {

bool is_integer_pair(const SampleRow& row) {
  return is_plain_integer(row[0]) && is_plain_integer(row[1]);
}

// As in "a b 1,5", where a comma may be anywhere but in the names.
bool is_pair_and_number(const SampleRow& row) {
  const auto is_name = [](std::string_view cell) { return cell.find_first_of(",;|") == cell.npos; };
  return row.width == 3 && is_name(row[0]) && is_name(row[1]) && looks_numeric(row[2]) &&
         is_digit(row[2][0]);
}

}  // namespace

Sample& choose_delimiter(std::vector<Sample>& splits,
                         FunctionRef<bool(const SampleRow&)> is_header) {
  Sample& spaces = splits.back();
  const auto most = [&](std::size_t count) { return 2 * count > spaces.rows.size(); };
  std::vector<std::size_t> fits;
  for (Sample& sample : splits) {
    const std::size_t width = usual_width(sample.rows);
    for (const SampleRow& row :
         SampleRows(sample.rows).first(std::min(sample.rows.size(), kMostTitleRows)))
      if (width > 1 && row.width > 1 && is_header(row) &&
          (&sample != &spaces || (row.width == width && !row[0].ends_with(','))))
        return sample;
    fits.push_back(
        width < 2 || &sample == &spaces
            ? 0
            : count_rows(sample.rows, [](const SampleRow& row) { return row.width > 1; }));
  }
  // A title may have a comma of its own, and so may the numbers between semicolons.
  const std::size_t best = *std::max_element(fits.begin(), fits.end());
  for (std::size_t i = 0; i < fits.size() && !spaces.has_dictionaries(); ++i) {
    if (3 * fits[i] < 2 * best || !most(fits[i]) || fits[i] == 0) continue;
    // As in "1 2\t5" or "1 2 0,5", but not in a matrix with empty cells, whose corner is one.
    const std::size_t pairs = count_rows(spaces.rows, is_integer_pair);
    const bool mixed = most(pairs) && pairs > count_rows(splits[i].rows, is_integer_pair) &&
                       !splits[i].rows[0][0].empty();
    return mixed ||
                   (splits[i].delimiter == ',' && most(count_rows(spaces.rows, is_pair_and_number)))
               ? spaces
               : splits[i];
  }
  return spaces;
}

}  // namespace cutset::io
