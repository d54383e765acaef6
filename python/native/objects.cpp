// Walking millions of Python objects takes longer than most jobs, so it is done here.

#include <array>

#include "numbering.hpp"

namespace cutset::python {
namespace {

constexpr std::size_t kBatch = 32;

nb::tuple number_objects(const nb::list& items) {
  Numbering numbering;
  Array<NodeId> numbers(items.size());
  std::array<std::uint32_t, kBatch> hashes{};
  for (std::size_t first = 0; first < numbers.size(); first += kBatch) {
    const std::size_t count = std::min(kBatch, numbers.size() - first);
    for (std::size_t i = 0; i < count; ++i)
      numbering.prefetch_slot(hashes[i] = Numbering::hash_of(items[first + i]));
    for (std::size_t i = 0; i < count; ++i) numbering.prefetch_item(hashes[i]);
    for (std::size_t i = 0; i < count; ++i)
      numbers[first + i] = numbering.number(items[first + i], hashes[i]);
  }
  return nb::make_tuple(numbering.distinct(), to_numpy(std::move(numbers)));
}

// Calls visit(key, value). A view of a networkx graph has mappings of its own where a plain graph
// has dictionaries.
template <class Visit>
void for_each_item(nb::handle mapping, const Visit& visit) {
  const bool plain = PyDict_CheckExact(mapping.ptr());
  nb::dict dict = plain ? nb::borrow<nb::dict>(mapping) : nb::dict();
  if (!plain) dict.update(mapping);
  PyObject* key = nullptr;
  PyObject* value = nullptr;
  for (Py_ssize_t place = 0; PyDict_Next(dict.ptr(), &place, &key, &value) != 0;)
    visit(nb::handle(key), nb::handle(value));
}

double to_weight(nb::handle value) {
  double weight = 1;
  if (!nb::try_cast(value, weight))
    throw InvalidArgument(
        fmt::format("weights must be real numbers, not {}", nb::repr(value).c_str()));
  return weight;
}

// Reads the edges' dictionaries of attributes in batches, as their entries lie all over memory.
class AttributeReader {
 public:
  explicit AttributeReader(nb::handle weight) : weight_(weight) {}

  void add(nb::handle attributes) {
    waiting_.push_back(nb::borrow(attributes));
    if (waiting_.size() == kBatch) flush();
  }

  void flush() {
    for (const nb::object& attributes : waiting_)
      if (PyDict_CheckExact(attributes.ptr()))
        __builtin_prefetch(reinterpret_cast<PyDictObject*>(attributes.ptr())->ma_keys);
    for (const nb::object& attributes : waiting_) {
      weights.push_back(1);
      for_each_item(attributes, [&](nb::handle name, nb::handle value) {
        if (!name.is(last_name_)) meet(name);
        if (last_is_weight_) weights.back() = to_weight(value);
      });
    }
    waiting_.clear();
  }

  Array<double> weights;
  nb::set names;

 private:
  void meet(nb::handle name) {
    names.add(last_name_ = nb::borrow(name));
    last_is_weight_ = !weight_.is_none() && name.equal(weight_);
  }

  nb::handle weight_;
  std::vector<nb::object> waiting_;
  nb::object last_name_;
  bool last_is_weight_ = false;
};

// The sources, targets and weights of a networkx graph's edges, and the names of their attributes.
nb::tuple list_edges(const nb::dict& rows, nb::handle weight, bool directed, bool multigraph) {
  Numbering places;
  const auto place_of = [&](nb::handle node) {
    return places.number(node, Numbering::hash_of(node));
  };
  for (const auto [node, row] : rows) place_of(node);

  Array<NodeId> sources;
  Array<NodeId> targets;
  AttributeReader reader(weight);
  NodeId source = 0;
  for (const auto [node, row] : rows) {
    for_each_item(row, [](nb::handle neighbor, nb::handle) { __builtin_prefetch(neighbor.ptr()); });
    for_each_item(row, [&](nb::handle neighbor, nb::handle edge) {
      const NodeId target = place_of(neighbor);
      require(target < rows.size(), "the graph has an edge to a node that it lacks");
      if (target < source && !directed) return;
      const auto add = [&](nb::handle /*key*/, nb::handle attributes) {
        sources.push_back(source);
        targets.push_back(target);
        reader.add(attributes);
      };
      multigraph ? for_each_item(edge, add) : add({}, edge);
    });
    ++source;
  }
  reader.flush();
  return nb::make_tuple(to_numpy(std::move(sources)), to_numpy(std::move(targets)),
                        to_numpy(std::move(reader.weights)), reader.names);
}

}  // namespace

void bind_objects(nb::module_& module) {
  module.def("number_objects", number_objects, kMayRunOut);
  module.def("list_edges", list_edges, nb::arg(), nb::arg().none(), nb::arg(), nb::arg(),
             kMayRunOut);
}

}  // namespace cutset::python
