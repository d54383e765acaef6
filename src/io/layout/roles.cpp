// Which columns hold the ends of the edges, and which their weight.

#include "io/layout/steps.hpp"
#include "io/tables/profile.hpp"

namespace cutset::io {
namespace {

using Pair = std::array<const Profile*, 2>;

// Whether `u v w` is what it seems. In a sorted list u may cover only a corner of the names, and w
// draw on the same numbers by chance. Unlike a time, u is then near them, and has each v once.
bool is_plain_list(const Profile& u, const Profile& v, const Profile& w) {
  constexpr double kManyIds = 1e4;
  if (is_yes_or_no(u, v)) return false;
  const Pairing ends(u, v);
  const double span = v.most - v.least + 1;
  const bool near = u.whole && v.whole && u.least >= v.least - span && u.most <= v.most + span;
  // A serial column numbers the rows, unless it is a tree's nodes, each after its parent.
  const bool dense = v.rises && !v.constant() && 4 * v.values.size() < v.rows.size() && w.whole &&
                     Pairing(v, w).distinct;
  if (u.serial && !v.serial && (dense || (share_names(v, w) && (v.rises || !ends.descend))))
    return false;
  if (v.serial && !u.serial && share_names(u, w) && !(u.rises && ends.ascend)) return false;
  if (u.numeric != v.numeric && w.whole)
    return 2 * w.most < std::max(u.most, v.most) && !u.constant() && !v.constant();
  if (u.whole && share_names(u, v)) return ends.loops < u.rows.size();
  if (share_names(v, w))
    return ends.distinct && near && span < kManyIds && (u.rises || Pairing(v, w).loops > 0);
  if (share_names(u, w)) return ends.distinct && u.whole && (near || v.constant());
  return near || (w.numeric && !w.serial && !w.times && u.measures() == v.measures());
}

// How much speaks against a pair being the ends. Shared words say more than shared numbers.
int objections(const Pair& pair) {
  int sum = share_names(*pair[0], *pair[1]) ? 2 * static_cast<int>(pair[0]->numeric) : 4;
  for (const Profile* end : pair)
    sum += end->measures() ? 4 : end->constant() || end->serial ? 1 : 0;
  return sum;
}

class RoleFinder {
 public:
  RoleFinder(Layout& layout, const ReadOptions& options) : layout_(layout), options_(options) {
    for (std::size_t i = 0; i < std::min(layout.width, kMostColumns); ++i)
      if (Profile column(header_, layout.body, i); !column.values.empty() || !header_[i].empty())
        columns_.push_back(std::move(column));
    if (columns_.size() > 2 && layout.has_header() && columns_[0].key.empty() &&
        (convention_.value_or(Convention{}).sure || (columns_[0].whole && !options.two_mode)) &&
        !is_yes_or_no(columns_[1], columns_[2]))
      columns_.erase(columns_.begin());  // The names of the rows.
    if (columns_.size() < 2)
      refuse(layout.line(),
             "an edge takes two columns, with commas, semicolons, tabs or spaces between; for "
             "another format use {}",
             Option{"format"});
    const std::string stem = stem_of(header_[columns_[0].index]);  // V1, V2, V3 are no names.
    for (const Profile& column : columns_)
      named_ |= stem_of(header_[column.index]) != stem || stem.ends_with('@');
  }

  void find_ends() {
    std::size_t& source = layout_.source = chosen("source", options_.source);
    std::size_t& target = layout_.target = chosen("target", options_.target);
    const bool open = source == kNoColumn && target == kNoColumn;
    if (source != kNoColumn && target != kNoColumn) return;
    const Convention usual = convention_.value_or(Convention{});
    if ((convention_holds() || !layout_.konect.empty()) && source != usual.target &&
        target != usual.source) {
      if (source == kNoColumn) source = usual.source;
      if (target == kNoColumn) target = usual.target;
      return;
    }
    std::vector<Pair> pairs;
    for (const Profile& a : columns_)
      for (const Profile& b : columns_)
        if (&a != &b && !is_weight(a) && !is_weight(b) &&
            (open ? &a < &b : a.index == source || b.index == target))
          pairs.push_back({&a, &b});
    if (pairs.empty()) refuse(layout_.line(), "no two columns are left for the ends of the edges");
    const bool clear = put_likeliest_first(pairs) && !(convention_ && named_ && pairs.size() > 1);
    std::tie(source, target) = std::pair(pairs[0][0]->index, pairs[0][1]->index);
    if (clear && !may_be_two_kinds(pairs[0])) return;
    throw Doubt(layout_.line(),
                clear ? "the numbers in two columns may stand for one kind of thing, or for two"
                      : "it is not clear which columns hold the ends of the edges",
                answers_for(pairs, open && layout_.width > 2));
  }

  void find_weight() {
    if (!options_.source.empty() && layout_.source == layout_.target)
      refuse(layout_.line(), "one column cannot hold both ends of the edges");
    if (weight_ == layout_.source || weight_ == layout_.target)
      refuse(layout_.line(), "one column cannot hold both nodes and weights");
    if (ignores_weights(options_)) return;
    layout_.weight = weight_;
    if (weight_ != kNoColumn) return;
    std::erase_if(columns_, [&](auto& column) {
      return column.index == layout_.source || column.index == layout_.target;
    });
    const bool by_name = std::any_of(columns_.begin(), columns_.end(),
                                     [&](auto& column) { return is_weight(column); });
    const std::size_t next = std::max(layout_.source, layout_.target) + 1;
    const bool konect = !layout_.konect.empty();
    std::vector<Advice> answers{{flag("unweighted")}};
    bool sure = false;
    for (const Profile& column : columns_) {
      // The w of `u v w` is a weight, or a question. Any other column is a question, if a strength.
      const bool third = !named_ && column.index == next && (next == 2 || !column.constant());
      const bool other = column.is_strength() && !(column.rises && column.index < next) &&
                         !konect && (!convention_ || convention_->weight != "-");
      if (by_name ? !is_weight(column) : !column.numeric || !(third || other)) continue;
      answers.insert(answers.end() - 1, {column_option(layout_.sample, header_, "weight",
                                                       layout_.weight = column.index)});
      sure = by_name || konect || (third && !column.counts_time() && column.most != 0);
    }
    if (answers.size() > 2)
      throw Doubt(layout_.line(), "several columns could be the weight", answers);
    if (answers.size() > 1 && !sure)
      throw Doubt(layout_.line(),
                  say("{} may or may not be the weight", column_name(header_, layout_.weight)),
                  answers);
  }

 private:
  [[nodiscard]] std::size_t chosen(const char* option, const std::string& choice) const {
    return chosen_column(&header_, layout_.width, option, choice, layout_.sample.first_column);
  }
  [[nodiscard]] bool is_weight(const Profile& column) const {
    return column.index == weight_ || is_one_of(column.key, "weight weights edgeweight") ||
           (convention_ && !column.key.empty() && column.key == convention_->weight);
  }

  // A pair such as x1 and x2 is not the ends of a table that also has x3, or nodes before it.
  [[nodiscard]] bool convention_holds() const {
    if (!convention_) return false;
    const Profile u(header_, layout_.body, convention_->source);
    const Profile v(header_, layout_.body, convention_->target);
    bool rivalled = !named_ || looks_numeric(u.key) || (u.measures() && !share_names(u, v)) ||
                    (u.index > 0 && is_yes_or_no(u, v));
    int names = 0;  // Columns before it that could be the two sides of another graph.
    for (const Profile& column : columns_) {
      if (column.index == u.index || column.index == v.index || is_weight(column)) continue;
      if (column.key == u.key || column.key == v.key) return false;
      rivalled |= u.key.size() > 1 && stem_of(header_[column.index]) == stem_of(header_[u.index]);
      if (column.measures() || column.constant() || column.serial) continue;
      const bool before = column.index < std::min(u.index, v.index);
      for (const Profile& other : columns_) {
        // Unlike class1 and class2, which say more about the ends.
        const bool apart = !column.numeric && other.index > std::max(column.index, v.index) &&
                           (column.values.size() > u.values.size() + 1 ||
                            stem_of(header_[column.index]) != stem_of(header_[other.index]));
        rivalled |= (before || apart) && &other != &column && share_names(column, other);
      }
      names += before ? 1 : 0;
    }
    // Even `from` and `to` may be years, and a `source` after the `target` a reference.
    if (convention_->sure)
      return !(names > 1 && u.measures()) &&
             !(names > 0 && v.index < u.index && !share_names(u, v));
    return !rivalled && (names < 2 || !u.numeric);
  }

  // Returns whether the cells leave no doubt of it.
  bool put_likeliest_first(std::vector<Pair>& pairs) const {
    const bool leading = pairs[0] == Pair{columns_.data(), &columns_[1]};
    if (pairs.size() == 1 ||
        (leading && (!named_ || options_.two_mode) &&
         std::all_of(columns_.begin() + 3, columns_.end(), std::mem_fn(&Profile::times)) &&
         is_plain_list(columns_[0], columns_[1], columns_[2])))
      return true;
    std::stable_sort(pairs.begin(), pairs.end(),
                     [](auto& a, auto& b) { return objections(a) < objections(b); });
    const int best = objections(pairs[0]);
    // Of two columns before the pair, each could be an end.
    const auto before =
        std::count_if(columns_.data(), pairs[0][1], [](auto& column) { return !column.times; });
    if (objections(pairs[1]) >= best + (best < 2 ? 3 : 4) && before < 3 &&
        best <= (pairs[0][1] == &columns_[1] ? 4 : 3))
      return true;
    // Ratings may have the range of ids by chance.
    if (best > 1)
      std::stable_partition(pairs.begin(), pairs.end(), [&](auto& pair) {
        return pair[1] == &columns_[1] && objections(pair) < 6;
      });
    return false;
  }

  // Whole numbers under two names may count two kinds of thing, as userId and movieId do.
  [[nodiscard]] bool may_be_two_kinds(const Pair& pair) const {
    const auto& [a, b] = pair;
    return named_ && !options_.two_mode && a->whole && b->whole && a->key != b->key &&
           (!layout_.sample.whole || in_both(*a, *b) > 0);
  }

  [[nodiscard]] std::vector<Advice> answers_for(const std::vector<Pair>& pairs,
                                                bool any_shape) const {
    std::vector<Advice> answers;
    for (const Pair& pair : pairs) {
      answers.push_back(ends_options(layout_.sample, header_, pair[0]->index, pair[1]->index));
      if (answers.size() < 6 && may_be_two_kinds(pair))
        answers.emplace_back(answers.back()).push_back(flag("two_mode"));
    }
    if (!any_shape) return answers;
    const Option matrix{"format", "matrix"};
    const auto place =
        answers.insert(answers.begin() + (layout_.width > 5 ? 0 : 1),
                       {{matrix}, {matrix, flag("header")}, {matrix, flag("two_mode")}});
    const auto holds_nodes = [&](auto& column) {
      return !column.measures() && share_names(columns_[0], column);
    };
    if (columns_.size() > 2 && std::all_of(columns_.begin(), columns_.end(), holds_nodes))
      answers.insert(place + 1, {Option{"format", "adjlist"}});
    return answers;
  }

  Layout& layout_;
  const ReadOptions& options_;
  const SampleRow& header_ = layout_.header;
  std::optional<Convention> convention_ = convention_of(header_);
  std::size_t weight_ = layout_.sample.has_dictionaries() ? 2 : chosen("weight", options_.weight);
  std::vector<Profile> columns_;  // Those whose meaning is still open.
  bool named_ = false;
};

}  // namespace

void find_roles(Layout& layout, const ReadOptions& options) {
  RoleFinder finder(layout, options);
  finder.find_ends();
  finder.find_weight();
}

}  // namespace cutset::io
