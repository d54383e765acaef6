#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "cutset/communities.hpp"
#include "graph/grouping.hpp"
#include "picture/svg/canvas.hpp"

namespace cutset::picture {

/// Okabe and Ito's colours, which stay apart under every common kind of colour blindness.
/// Their black is a dark grey here, since cut edges are black.
constexpr std::array<std::string_view, 8> kPalette{"#0072b2", "#e69f00", "#009e73", "#cc79a7",
                                                   "#56b4e9", "#d55e00", "#f0e442", "#404040"};

/// Black or white, whichever reads better on a colour of the palette.
[[nodiscard]] std::string_view ink_on(std::string_view colour);

/// What the pictures and tables of one partition share.
class Parts {
 public:
  using Namer = std::function<std::string(NodeId part)>;

  /// Without a `namer`, parts go by their number.
  Parts(const Graph& graph, const Partition& result, Namer namer, const Context& context);
  /// Parts count from 0 without gaps, and the communities' own numbers are their names.
  Parts(const Graph& graph, const Communities& result, const Context& context);

  [[nodiscard]] NodeId count() const { return members.groups(); }
  [[nodiscard]] NodeId size(NodeId part) const { return members[part].size(); }
  [[nodiscard]] std::string name(NodeId part) const;
  /// The `most` largest parts, largest first.
  [[nodiscard]] std::span<const NodeId> largest(std::size_t most) const;

  Array<NodeId> labels;
  Grouping members;
  Adjacency ties;  ///< The graph of the parts.
  /// Parts with strong ties differ in colour, and the largest of one colour differ in shape.
  std::vector<Marker> markers;

 private:
  Parts(const Graph& graph, Array<NodeId> places, NodeId count, Namer namer,
        const Context& context);
  void choose_markers();

  Namer namer_;
  std::vector<NodeId> by_size_;
};

}  // namespace cutset::picture
