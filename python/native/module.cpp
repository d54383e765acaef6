#include "call.hpp"
#include "cutset/graph.hpp"
#include "cutset/threads.hpp"

namespace cutset::python {
namespace {

void raise_error(const char* name, const Error& error) {
  const nb::object type = nb::module_::import_("cutset._errors").attr(name);
  PyErr_SetObject(type.ptr(), to_python(error.what()).ptr());
}

void translate(const std::exception_ptr& thrown, void* /*payload*/) {
  try {
    std::rethrow_exception(thrown);
  } catch (const ParseError& error) {
    raise_error("ParseError", error);
  } catch (const NotConverged& error) {
    raise_error("NotConverged", error);
  } catch (const FileError& error) {
    PyErr_SetObject(PyExc_OSError, to_python(error.what()).ptr());
  } catch (const InvalidArgument& error) {
    PyErr_SetObject(PyExc_ValueError, to_python(error.what()).ptr());
  }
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
  cutset::python::bind_objects(module);
  cutset::python::bind_storage(module);
}
