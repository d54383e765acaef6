#pragma once

// Every value that trades time against quality. Work is counted in edge visits; see Level::work.

#include <cstddef>

#include "cutset/graph.hpp"

namespace cutset::partitioning {

/// How long a search between two parts goes on without gain.
struct Patience {
  double share = 0;  ///< Fruitless moves in a pass, over the nodes of the border.
  int passes = 1;
};

/// How far a band for flows reaches to each side of a border.
struct Band {
  int depth = 0;       ///< In edges.
  double share = 0;    ///< Of the side's nodes.
  double entries = 0;  ///< The most edge ends; 0 for no flows at all.
  int rounds = 1;      ///< Over all borders.
};

/// How hard one cycle works.
struct Intensity {
  double growth = 0;       ///< The largest cluster of a level, in its mean nodes.
  double start_share = 0;  ///< Of a pass over the input: what repeated bisections may cost.
  NodeId sides = 0;        ///< The most that a bisection grows, to keep the best.
  int sweeps = 0;          ///< Of annealing,
  int regular_sweeps = 0;  ///< and where degrees are alike,
  double anneal_from = 0;  ///< on levels with at least this many cut edges a node.
  int rounds = 1;          ///< Of searches over all borders,
  int coarse_rounds = 1;   ///< and on coarse levels.
  Patience patience;
};

struct Tuning {
  // The efforts. For the plain cut, finer levels make up for most of the haste: it costs 0.6%.
  Intensity fast{8.5, 0.025, 6, 4, 3, 0.7, 1, 1, {0.1, 1}};
  Intensity plain_cut{12, 0.05, 3, 6, 5, 0.7, 2, 1, {0.3, 2}};
  Intensity standard{8.5, 0.05, 6, 8, 6, 0.7, 2, 2, {0.3, 2}};
  Intensity best{8.5, 0.1, 6, 32, 24, 0.15, 2, 2, {0.3, 2}};
  Intensity bisection{.sweeps = 4, .patience = {0.3, 2}};  ///< Growth and sides are the cycle's.

  // Kinds of graphs.
  double irregular_from = 0.4;  ///< The degrees' squared variation; meshes are far below it.
  EdgeId dense_from = 100;  ///< A mean degree at which repeating a step costs more than it finds.
  double stringy_below = 3.2;  ///< The mean degree of trees, roads and strips.
  double shared_from = 4e5;    ///< Work. Threads take longer to start than a smaller job saves.

  // Coarsening.
  double nodes_per_part = 6;         ///< On the deepest level, so that parts can be balanced;
  double nodes_per_constraint = 12;  ///< several weights need more nodes to choose from.
  double least_coarsest = 200;       ///< Dividing fewer nodes saves no time worth having.
  double most_shrinkage = 200;       ///< Coarser levels would tell good starts from bad poorly,
  double most_coarsest = 1e4;        ///< but dividing more nodes would keep many threads waiting.
  double near_enough = 1.3;          ///< Times the size wanted: one more level would differ little.
  double largest_cluster = 1.7;      ///< In mean nodes of the coarsest level; they vary that much.
  double useless_from = 0.9;         ///< A level that keeps this share of the nodes only costs.
  double least_tie = 0.5;      ///< Of a node's heaviest edge. Cuts lie on light ones: keep them.
  float damping = 0.5F;        ///< A full cluster's ties count less, which evens the sizes.
  double many_loners = 0.15;   ///< With fewer nodes left alone, a level shrinks well as it is.
  NodeId spared_per_part = 2;  ///< Well separated nodes stay alone; else ncut is 6% higher.

  // Dividing.
  NodeId bisection_coarsest = 24;  ///< So few that growing several sides is cheap.
  NodeId nodes_per_side = 16;      ///< Tiny pieces would give the same sides again.
  double most_bisections = 16;     ///< Of one piece. The best of more is hardly better.
  double twice_below = 1e6;        ///< Work. Trying the first bisection twice gains 1% for k = 2.
  double most_room = 0.3;          ///< Of a side. More would leave later bisections none.
  double largest_side = 0.8;       ///< For ratios. Smaller groups are left to agglomeration,
  double merging_share = 0.7;      ///< which merges so much of the surplus in a round.
  double least_merging_tie = 0.2;  ///< Of the strongest: else any merge helps a high ratio.

  // The choice of refiners, by the cut edge ends for each node.
  double coarse_room = 0.7;           ///< In mean nodes: coarse levels cannot meet tighter limits.
  NodeId few_nodes = 64;              ///< Searching so few is cheap, however much is cut.
  double thin_below = 1.5;            ///< Searches suit thin borders and annealing thick ones;
  double thin_below_of_two = 0.7;     ///< one long border turns thick sooner.
  double prices_from = 0.7;           ///< Here annealing's prices mend breaches on the next level.
  double soft_from = 0.2;             ///< Shorter borders cannot shift several weights later on,
  double several_anneal_from = 0.05;  ///< and only prices pass their overloads on.
  double costly_share = 0.25;  ///< Of the input's work. Dearer coarse levels gain little a sweep.

  // Annealing.
  int cold_sweeps = 2;            ///< The last ones take no loss, to settle what heat has stirred.
  double hottest = 2;             ///< In cut edges, which may be far lighter than the others.
  double least_drift = 2e-4;      ///< In stars and cliques nodes move for ever, to no effect.
  double steepness = 4;           ///< Of prices. Gentle ones let a great gain push others out;
  double several_steepness = 16;  ///< several limits are met only under steep ones,
  double price_rise = 1.4;        ///< which rise by this much
  int most_extra_sweeps = 30;     ///< in each of so many more sweeps.

  // Searches and flows between two parts.
  double least_start_tie = 0.3;        ///< Of a node's tie at home. Weaker ones seldom start gains.
  std::size_t longest_excursion = 50;  ///< A longer run of losses seldom pays.
  std::size_t least_patience = 8;      ///< Moves, for borders too short to be given a share.
  std::size_t rows_per_move = 4;       ///< Moves beside hubs cost far more, so edges count too.
  std::size_t search_patch = 600;      ///< Nodes. Smaller patches give more tasks, but more seams
  std::size_t flow_patch = 200;        ///< and less room in each.
  std::size_t at_once_from = 600;      ///< See Tour. Short borders would lose 0.8% by it.
  Band band{5, 0.3, 0.01};             ///< Its entries are a share of the work: short borders only.
  Band last_band{4, 0.3, 1e7, 2};      ///< The last cycles of the best effort afford long ones.
  double most_band_entries = 1e4;  ///< In a patch. More would fill a thread's memory, to no gain.
  double flows_below = 0.2;        ///< Of the edges cut. A band would then be the whole graph.
  double band_per_cut_entry = 20;  ///< A narrower band finds nothing that searches miss.
  double least_pull = 0.02;  ///< In edges. Each pull needs a path, not worth finding if slight.
  int most_pinnings = 24;    ///< With growing numbers of nodes, these reach across any band.
  double pin_growth = 1.7;

  // Repeated cycles.
  std::size_t population = 4;        ///< For the best effort; twice that under limits tighter than
  double tight_room = 1.01;          ///< this, which leave more to chance. It doubles up to
  std::size_t most_population = 32;  ///< so many while it costs less than
  double tiny_work = 1e5;            ///< this.
  double alone_from = 1e7;           ///< Work. Such a cycle keeps the threads busy by itself.
  double attempts_work = 3e6;        ///< For new attempts while a limit is missed, up to
  double most_attempts = 6;          ///< so many, as packing takes long on any graph,
  double most_connected_attempts = 32;  ///< or so many at connected parts;
  int most_to_improve = 3;              ///< so many once the upper limits are kept.
  double dear_repair = 1.1;   ///< Packing heeds no edge, so a new attempt may beat a dear one.
  double quick_to_try = 1e3;  ///< Partitions. Trying one takes under a microsecond;
  double worth_trying = 1e6;  ///< so many are tried before giving up.

  // Repairs, which must give up in time where no answer exists.
  std::size_t packing_steps = 4'000'000;    ///< Enough to settle small graphs for certain,
  std::size_t packing_steps_per_node = 64;  ///< and to place each node of a large one.
  int packing_halvings = 8;                 ///< They find the reachable lower limit within 0.4%.
  std::size_t branch_budget = 512;  ///< Edges. A larger branch is seldom light enough to move.
  double shifting_passes = 100;     ///< Over the graph, for all searches of branches together.
  int most_shifts = 4;        ///< In refinement. Single nodes pass most breaches on in one round.
  int most_idle_shifts = 30;  ///< Rounds, ever bolder, that do not lower the excess
  double shifting_progress = 0.9;  ///< to this share.
  double avoided_share = 0.25;     ///< Of the borders, in a bold round, to find other ways.
  int polishing_sweeps = 6;        ///< Greedy moves that keep parts connected soon run out,
  double polishing_passes = 4;     ///< so they get few passes,
  double polishing_work = 1e6;     ///< and this much for small graphs.

  // For `bisect`. The bands' entries are shares of the graph's, which bounds their time.
  Band two_way_band{4, 0.5, 0.02, 3};
  Band best_two_way_band{6, 0.5, 0.25, 3};
  double least_two_way_entries = 20'000;
  double near_rival = 1.05;  ///< A split that stays further behind is not worth dear refiners.
};
constexpr Tuning kTuning;

}  // namespace cutset::partitioning
