#include <nanobind/stl/shared_ptr.h>
#include <nanobind/stl/vector.h>

#include "call.hpp"
#include "cutset/info.hpp"
#include "cutset/picture.hpp"

namespace cutset::python {
namespace {

using SharedGraph = std::shared_ptr<const Graph>;

/// A result's arrays, and what the library can make of it later, if the user asks.
struct Answer {
  nb::dict arrays;
  std::function<Summary(const Execution&)> summary;
  std::function<std::string(const Execution&)> plot;
  std::function<std::string(const ReportOptions&, const Execution&)> report;
};

nb::dict arrays_of(const Partition& result) {
  nb::dict arrays;
  arrays["labels"] = to_numpy(result.labels);
  return arrays;
}

nb::dict arrays_of(const Spectrum& result) {
  nb::dict arrays;
  arrays["eigenvalues"] = to_numpy(result.eigenvalues);
  arrays["residuals"] = to_numpy(result.residuals);
  arrays["vectors"] = to_numpy(result.vectors);
  return arrays;
}

nb::dict arrays_of(const Bisection& result) {
  nb::dict arrays = arrays_of(static_cast<const Partition&>(result));
  arrays["fiedler"] = to_numpy(result.fiedler);
  return arrays;
}

nb::dict arrays_of(const MinimumCut& result) {
  std::vector<NodeId> ends;
  std::vector<double> weights;
  for (const CutEdge& edge : result.cut_edges) {
    ends.insert(ends.end(), {edge.source, edge.target});
    weights.push_back(edge.weight);
  }
  nb::dict arrays = arrays_of(static_cast<const Partition&>(result));
  arrays["cut_ends"] = to_numpy(ends);
  arrays["cut_weights"] = to_numpy(weights);
  return arrays;
}

nb::dict arrays_of(const GraphInfo& /*result*/) { return {}; }

template <class Solve>
Answer answer(const SharedGraph& graph, Call& call, const Solve& solve) {
  using Result = std::invoke_result_t<Solve, Execution>;
  const auto result = std::make_shared<const Result>(call.run(solve));
  Answer made{arrays_of(*result),
              [=](const Execution& how) { return summarize(*graph, *result, how); }};
  if constexpr (!std::is_same_v<Result, GraphInfo>) {
    made.plot = [=](const Execution& how) { return plot(*graph, *result, how); };
    made.report = [=](const auto&... how) { return report(*graph, *result, how...); };
  }
  return made;
}

Answer run_info(const SharedGraph& graph, const nb::dict& keywords) {
  Call call(keywords);
  return answer(graph, call, [&](const Execution& how) { return info(*graph, how); });
}

Answer run_score(const SharedGraph& graph, const nb::dict& keywords) {
  Call call(keywords);
  ScoreOptions options;
  Vector<PartId> labels;
  Vector<PartId> truth;
  const std::vector<std::string> names = texts_of(keywords["names"]);
  call.take("resolution", options.resolution);
  call.take("labels", labels);
  call.take("truth", truth);
  options.truth = span_of(truth);
  return answer(graph, call, [&](const Execution& how) {
    ScoredPartition result = score(*graph, span_of(labels), options, how);
    if (!names.empty())
      for (PartFigures& part : result.part_figures) part.name = names.at(std::stoi(part.name));
    return result;
  });
}

Answer run_spectrum(const SharedGraph& graph, const nb::dict& keywords) {
  Call call(keywords);
  SpectrumOptions options;
  call.take("k", options.k);
  call.take("laplacian", options.laplacian);
  call.take("tol", options.tol);
  call.take("seed", options.seed);
  return answer(graph, call, [&](const Execution& how) { return spectrum(*graph, options, how); });
}

Answer run_bisect(const SharedGraph& graph, const nb::dict& keywords) {
  Call call(keywords);
  BisectOptions options;
  call.take("objective", options.objective);
  call.take("split", options.split);
  call.take("min_share", options.min_share);
  call.take("refine", options.refine);
  call.take("effort", options.effort);
  call.take("seed", options.seed);
  return answer(graph, call, [&](const Execution& how) { return bisect(*graph, options, how); });
}

Answer run_mincut(const SharedGraph& graph, const nb::dict& keywords) {
  Call call(keywords);
  MincutOptions options;
  call.take("method", options.method);
  call.take("trials", options.trials);
  call.take("failure", options.failure);
  call.take("seed", options.seed);
  return answer(graph, call, [&](const Execution& how) { return mincut(*graph, options, how); });
}

Answer run_communities(const SharedGraph& graph, const nb::dict& keywords) {
  Call call(keywords);
  CommunityOptions options;
  Vector<PartId> initial;
  call.take("resolution", options.resolution);
  call.take("k", options.k);
  call.take("scan", options.scan);
  call.take("max_size", options.max_size);
  call.take("significance", options.significance);
  call.take("initial", initial);
  call.take("highest_initial", options.highest_initial);
  call.take("effort", options.effort);
  call.take("seed", options.seed);
  options.initial = span_of(initial);
  return answer(graph, call,
                [&](const Execution& how) { return communities(*graph, options, how); });
}

Answer run_partition(const SharedGraph& graph, const nb::dict& keywords) {
  Call call(keywords);
  PartitionOptions options;
  call.take("k", options.k);
  call.take("objective", options.objective);
  call.take("imbalance", options.imbalance);
  call.take("shortfall", options.shortfall);
  call.take("method", options.method);
  call.take("connected", options.connected);
  call.take("effort", options.effort);
  call.take("seed", options.seed);
  return answer(graph, call, [&](const Execution& how) { return partition(*graph, options, how); });
}

nb::tuple explain(const std::function<Summary(const Execution&)>& make, const nb::dict& keywords) {
  const Summary summary = spelled(Call(keywords).run(make), as_keywords);
  return nb::make_tuple(to_python(summary.facts), to_python(to_text(summary)),
                        to_python(summary.notes));
}

nb::object draw_plot(const Answer& answer, const nb::dict& keywords) {
  return to_python(Call(keywords).run(answer.plot));
}

nb::object draw_report(const Answer& answer, const nb::dict& keywords) {
  Call call(keywords);
  ReportOptions options{.spelling = as_keywords};
  call.take("title", options.title);
  call.take("command", options.command);
  return to_python(call.run([&](const Execution& how) { return answer.report(options, how); }));
}

}  // namespace

void bind_jobs(nb::module_& module) {
  nb::class_<Answer>(module, "Answer")
      .def_ro("arrays", &Answer::arrays)
      .def("plot", draw_plot)
      .def("report", draw_report)
      .def("summary", [](const Answer& answer, const nb::dict& keywords) {
        return explain(answer.summary, keywords);
      });
  module.def("summarize_input", [](const Graph& graph, const nb::dict& keywords) {
    return explain([&](const Execution& how) { return summarize_input(graph, info(graph, how)); },
                   keywords);
  });
  module.def("info", run_info);
  module.def("score", run_score);
  module.def("spectrum", run_spectrum);
  module.def("bisect", run_bisect);
  module.def("mincut", run_mincut);
  module.def("communities", run_communities);
  module.def("partition", run_partition);
}

}  // namespace cutset::python
