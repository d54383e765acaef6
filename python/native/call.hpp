#pragma once

// What every binding needs: options from keywords, arrays, and running without the GIL.

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/string.h>

#include <limits>
#include <optional>
#include <span>

#include "base/process.hpp"
#include "base/require.hpp"
#include "cutset/execution.hpp"
#include "cutset/io.hpp"
#include "cutset/summary.hpp"

namespace cutset::python {

namespace nb = nanobind;

template <class T>
using Vector = nb::ndarray<const T, nb::ndim<1>, nb::c_contig, nb::device::cpu>;

template <class T>
std::span<const T> span_of(const Vector<T>& vector) {
  return {vector.data(), vector.size()};
}

/// A numpy array with its own copy of the values. The copy is made here because numpy's would
/// release the GIL, where an exiting Python may end a daemon thread in the middle of a binding.
template <class Values>
nb::object to_numpy(Values values) {
  auto* const copy = new Values(std::move(values));
  const nb::capsule owner(copy, [](void* owned) noexcept { delete static_cast<Values*>(owned); });
  return nb::ndarray<nb::numpy, typename Values::value_type>(copy->data(), {copy->size()}, owner)
      .cast();
}

/// Bytes that are not UTF-8, as a path may hold, are kept the way `os.fsdecode` keeps them.
nb::object to_python(std::string_view text);
nb::dict to_python(const Record& facts);

/// How a call from Python gives these options: `source='first name', unweighted=True`.
std::string as_keywords(const Advice& advice);
nb::list to_python(const Notes& notes);

/// For the user's data. nanobind's own conversions end the process if they run out of memory.
std::string_view text_of(nb::handle text);
std::vector<std::string> texts_of(nb::handle texts);

/// Lets the calling thread throw even with no memory left. Bindings that have no Call need
/// `kMayRunOut` for that, if their memory grows with the graph.
struct ThreadVariables {
  ThreadVariables() { allocate_thread_variables(); }
};
constexpr nb::call_guard<ThreadVariables> kMayRunOut;

/// The keywords of one call from Python. One that is absent or None leaves the library's default.
class Call {
 public:
  explicit Call(nb::dict keywords);

  template <class T>
  void take(const char* name, T& field) const {
    const nb::object value = keywords_.get(name, nb::none());
    if (!value.is_none()) convert(name, value, field);
  }

  /// A column's name, or its number.
  void take_column(const char* name, std::string& field) const {
    const nb::object value = keywords_.get(name, nb::none());
    if (!value.is_none()) field = text_of(nb::str(nb::handle(value)));
  }

  /// Runs work(execution) without the GIL. An exception from a signal handler or from the progress
  /// function cancels the work and is raised in its place.
  template <class Work>
  auto run(const Work& work) {
    try {
      const WithoutGil released;
      auto result = work(execution_);
      if (error_) throw Cancelled();
      return result;
    } catch (const Cancelled&) {
      std::rethrow_exception(error_);
    }
  }

 private:
  class WithoutGil {
   public:
    WithoutGil() : state_(PyEval_SaveThread()) {}
    ~WithoutGil();

   private:
    PyThreadState* state_;
  };

  template <class T>
  static void convert(const char* name, nb::handle value, std::optional<T>& field) {
    convert(name, value, field.emplace());
  }

  template <class T>
  static void convert(const char* name, nb::handle value, T& field) {
    if constexpr (Choice<T>) {
      field = parse_choice<T>(name, nb::str(value).c_str());
    } else if (!nb::try_cast(value, field)) {
      const std::string message =
          fmt::format("{} must be {}, not {}", name, expected<T>(), nb::repr(value).c_str());
      require(!std::is_integral_v<T> || !PyIndex_Check(value.ptr()), "{}", message);
      throw nb::type_error(message.c_str());
    }
  }

  template <class T>
  static std::string expected() {
    using Limits = std::numeric_limits<T>;
    if constexpr (std::is_same_v<T, bool>) return "True or False";
    if constexpr (std::is_integral_v<T>)
      return fmt::format("a whole number from 0 to {}", Limits::max());
    return std::is_floating_point_v<T> ? "a number" : "text";
  }

  template <class Work>
  void call_back(const Work& work);

  ThreadVariables thread_variables_;
  nb::dict keywords_;
  Execution execution_;
  std::exception_ptr error_;
};

/// The fields that BuildOptions and ReadOptions share.
template <class Options>
Options take_build_options(const Call& call) {
  Options options;
  call.take("directed", options.directed);
  call.take("repeats", options.repeats);
  call.take("unweighted", options.unweighted);
  call.take("abs_weights", options.abs_weights);
  call.take("positive", options.positive);
  return options;
}

ReadOptions take_read_options(const Call& call);

void bind_files(nb::module_& module);
void bind_graphs(nb::module_& module);
void bind_jobs(nb::module_& module);
void bind_nodes(nb::module_& module);
void bind_objects(nb::module_& module);
void bind_storage(nb::module_& module);

}  // namespace cutset::python
