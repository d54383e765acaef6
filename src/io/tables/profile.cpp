#include "io/tables/profile.hpp"

namespace cutset::io {

namespace {

std::string key_of(std::string_view name) {
  if (name == "Unnamed: 0") return "";  // The empty corner, as pandas reads it.
  return column_key(name.substr(0, name.find_first_of("([:", 1)));
}

}  // namespace

Profile::Profile(const SampleRow& header, SampleRows body, std::size_t column)
    : rows(body), index(column), key(key_of(header[column])), numeric(is_numeric(body, column)) {
  for (const SampleRow& row : rows) {
    const std::string_view cell = row[column];
    if (cell.empty() || (numeric && is_missing(cell))) continue;
    values.insert(cell);
    // A number that C cannot read has a decimal comma.
    const double value = to_number(cell).value_or(looks_numeric(cell) ? 0.5 : NAN);
    whole &= !(value > std::floor(value));
    rises &= value >= most;
    serial &= value > most && whole;
    least = std::min(least, value);
    most = std::max(most, value);
    times &= is_digit(cell[0]) && std::count_if(cell.begin(), cell.end(), [](char c) {
                                    return c == '-' || c == '/' || c == ':';
                                  }) > 1;
  }
  // In a few rows, small numbers rise by chance.
  serial &= values.size() > 6 || (values.size() > 2 && least >= 100 && counts_up(rows, column));
  // Years, dates as 20240131, and seconds or finer since 1973.
  const auto within = [&](double low, double high) { return least >= low && most <= high; };
  if (numeric)
    times = (whole && ((within(1900, 2100) && !constant()) || within(19000101, 21001231))) ||
            within(1e8, 1e19);
}

Pairing::Pairing(const Profile& a, const Profile& b) {
  std::set<std::pair<std::string_view, std::string_view>> edges;
  for (const SampleRow& row : a.rows) {
    loops += row[a.index] == row[b.index] ? 1 : 0;
    distinct &= edges.emplace(row[a.index], row[b.index]).second;
    ascend &= to_number(row[a.index]) < to_number(row[b.index]);
    descend &= to_number(row[a.index]) > to_number(row[b.index]);
  }
}

std::size_t in_both(const Profile& a, const Profile& b) {
  return std::count_if(a.values.begin(), a.values.end(),
                       [&](auto name) { return b.values.contains(name); });
}

bool is_yes_or_no(const Profile& a, const Profile& b) {
  std::set<std::string_view> values = a.values;
  if (values.size() < 3) values.insert(b.values.begin(), b.values.end());
  return values.size() < 3 && a.rows.size() > 3;
}

bool share_names(const Profile& a, const Profile& b) {
  if (a.constant() || b.constant() || is_yes_or_no(a, b) || a.numeric != b.numeric) return false;
  if (!a.numeric)
    return !a.times &&
           (in_both(a, b) > 0 || stem_of(*a.values.begin()) == stem_of(*b.values.begin()));
  if (a.measures() || b.measures()) return a.whole == b.whole && in_both(a, b) > 0;
  // Among ids that lie far apart, none is shared by chance.
  if (std::min(a.most - a.least, b.most - b.least) >
          1e3 * double(a.values.size() * b.values.size()) &&
      in_both(a, b) > 0)
    return true;
  return 2 * (std::min(a.most, b.most) - std::max(a.least, b.least) + 1) >
         std::max(a.most, b.most) - std::min(a.least, b.least);
}

}  // namespace cutset::io
