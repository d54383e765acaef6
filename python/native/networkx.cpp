// Walking networkx's dictionaries takes longer than most jobs, so it is done here.

#include <vector>

#include "call.hpp"
#include "cutset/names.hpp"

namespace cutset::python {
namespace {

// A view of a graph has mappings of its own where a plain graph has dictionaries.
nb::dict as_dict(nb::handle mapping) {
  if (PyDict_CheckExact(mapping.ptr())) return nb::borrow<nb::dict>(mapping);
  nb::dict copy;
  copy.update(mapping);
  return copy;
}

// Null if the key is absent.
nb::object find(const nb::dict& dict, nb::handle key) {
  PyObject* const value = PyDict_GetItemWithError(dict.ptr(), key.ptr());
  if (value == nullptr && PyErr_Occurred() != nullptr) throw nb::python_error();
  return nb::borrow(value);
}

double weight_in(nb::handle attributes, nb::handle name) {
  if (name.is_none()) return 1;
  const nb::object value = find(as_dict(attributes), name);
  double weight = 1;
  if (value.is_valid() && !nb::try_cast(value, weight))
    throw InvalidArgument(
        fmt::format("weights must be real numbers, not {}", nb::repr(value).c_str()));
  return weight;
}

nb::tuple list_edges(const nb::dict& rows, nb::handle weight, bool directed, bool multigraph) {
  nb::dict places;
  for (const auto [node, row] : rows) places[node] = places.size();

  std::vector<NodeId> sources;
  std::vector<NodeId> targets;
  std::vector<double> weights;
  NodeId source = 0;
  for (const auto [node, row] : rows) {
    for (const auto [neighbor, edge] : as_dict(row)) {
      const nb::object place = find(places, neighbor);
      require(place.is_valid(), "the graph has an edge to a node that it lacks");
      const auto target = nb::cast<NodeId>(place);
      if (target < source && !directed) continue;
      const auto add = [&](nb::handle attributes) {
        sources.push_back(source);
        targets.push_back(target);
        weights.push_back(weight_in(attributes, weight));
      };
      if (!multigraph) {
        add(edge);
        continue;
      }
      for (const auto [key, attributes] : as_dict(edge)) add(attributes);
    }
    ++source;
  }
  return nb::make_tuple(to_numpy(sources), to_numpy(targets), to_numpy(weights));
}

}  // namespace

void bind_networkx(nb::module_& module) {
  module.def("list_edges", list_edges, nb::arg(), nb::arg().none(), nb::arg(), nb::arg());
}

}  // namespace cutset::python
