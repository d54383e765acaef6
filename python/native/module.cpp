#include <nanobind/stl/variant.h>

#include "call.hpp"
#include "cutset/graph.hpp"
#include "cutset/threads.hpp"

namespace cutset::python {
namespace {

nb::object own_error(const char* name) { return nb::module_::import_("cutset._errors").attr(name); }

nb::object make_error(nb::handle type, const Message& message) {
  nb::list ways;
  for (const Advice& advice : message.advice()) {
    nb::dict keywords;
    for (const Option& option : advice)
      if (option.value.index() > 0) keywords[option.name.c_str()] = nb::cast(option.value);
    if (!keywords.empty()) ways.append(keywords);
  }
  nb::object error = type(to_python(message.spelled(as_keywords)));
  error.attr("advice") = ways;
  return error;
}

nb::object in_python(const std::exception_ptr& thrown) {
  try {
    std::rethrow_exception(thrown);
  } catch (const ParseError& error) {
    nb::object made = make_error(own_error("ParseError"), error.message());
    made.attr("file") = to_python(error.file());
    made.attr("line") = error.line() > 0 ? nb::cast(error.line()) : nb::none();
    return made;
  } catch (const InvalidEdge& error) {
    nb::object made = make_error(own_error("InvalidEdge"), error.cause());
    made.attr("edge") = error.edge();
    return made;
  } catch (const NotConverged& error) {
    return make_error(own_error("NotConverged"), error.message());
  } catch (const FileError& error) {
    return make_error(PyExc_OSError, error.message());
  } catch (const InvalidArgument& error) {
    return make_error(PyExc_ValueError, error.message());
  }
}

void translate(const std::exception_ptr& thrown, void* /*payload*/) {
  const nb::object error = in_python(thrown);
  PyErr_SetObject(error.type().ptr(), error.ptr());
}

}  // namespace
}  // namespace cutset::python

NB_MODULE(_core, module) {  // NOLINT(performance-unnecessary-value-param): nanobind's signature
  cutset::allocate_thread_variables();
  nanobind::set_leak_warnings(false);  // Daemon threads and notebooks keep results until the exit.
  nanobind::register_exception_translator(cutset::python::translate);
  module.attr("version") = CUTSET_VERSION;
  module.attr("max_nodes") = cutset::kMaxNodes;
  module.def("stop_threads", cutset::stop_threads);
  cutset::python::bind_graphs(module);
  cutset::python::bind_files(module);
  cutset::python::bind_jobs(module);
  cutset::python::bind_nodes(module);
  cutset::python::bind_objects(module);
  cutset::python::bind_storage(module);
}
