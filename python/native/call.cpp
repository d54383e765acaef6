#include "call.hpp"

#include <nanobind/stl/vector.h>
#include <unistd.h>

#include <chrono>

namespace cutset::python {
namespace {

// Taking the GIL from a busy thread costs 5 ms, so signals are looked at less often than polled.
constexpr std::chrono::milliseconds kSignalInterval{100};

struct ColumnToPython {
  template <class T>
  nb::object operator()(const std::vector<T>& column) const {
    if constexpr (std::is_same_v<T, std::string>) {
      nb::list texts;
      for (const std::string& text : column) texts.append(to_python(text));
      return texts;
    } else if constexpr (std::is_same_v<T, bool>) {
      return nb::cast(column);
    } else {
      return to_numpy(column);
    }
  }
};

struct FactToPython {
  nb::object operator()(const std::string& text) const { return to_python(text); }
  nb::object operator()(const Record& record) const { return to_python(record); }
  nb::object operator()(const List& facts) const {
    nb::list list;
    for (const Fact& fact : facts) list.append(std::visit(*this, fact.value));
    return list;
  }
  // A tuple of keys and columns, which _results.py turns into records if anyone asks for them.
  nb::object operator()(const RecordList& records) const {
    nb::list columns;
    for (const auto& [key, values] : records.columns)
      columns.append(nb::make_tuple(key, std::visit(ColumnToPython{}, values)));
    return nb::tuple(columns);
  }
  nb::object operator()(auto number) const { return nb::cast(number); }
};

}  // namespace

nb::object to_python(std::string_view text) {
  PyObject* decoded = PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "surrogateescape");
  if (decoded == nullptr) throw nb::python_error();
  return nb::steal(decoded);
}

nb::dict to_python(const Record& facts) {
  nb::dict dict;
  for (const auto& [key, fact] : facts) dict[key.c_str()] = std::visit(FactToPython{}, fact.value);
  return dict;
}

std::string as_keywords(const Advice& advice) {
  const auto literal = []<class T>(const T& value) -> std::string {
    if constexpr (std::is_same_v<T, std::monostate>)
      return "";
    else if constexpr (std::is_same_v<T, bool>)
      return value ? "=True" : "=False";
    else if constexpr (!std::is_same_v<T, std::string>)
      return fmt::format("={}", value);
    else {
      std::string text = "='";
      for (const char c : value) text.append(c == '\'' || c == '\\' ? "\\" : "") += c;
      return text + '\'';
    }
  };
  std::string text;
  for (const Option& option : advice)
    text += (text.empty() ? "" : ", ") + option.name + std::visit(literal, option.value);
  return '`' + text + '`';
}

nb::list to_python(const Notes& notes) {
  nb::list texts;
  for (const Message& note : notes) texts.append(to_python(note.spelled(as_keywords)));
  return texts;
}

std::string_view text_of(nb::handle text) {
  Py_ssize_t size = 0;
  const char* const bytes = PyUnicode_AsUTF8AndSize(text.ptr(), &size);
  if (bytes == nullptr) throw nb::python_error();
  return {bytes, static_cast<std::size_t>(size)};
}

std::vector<std::string> texts_of(nb::handle texts) {
  std::vector<std::string> copies;
  copies.reserve(nb::len(texts));
  for (const nb::handle text : texts) copies.emplace_back(text_of(text));
  return copies;
}

template <class Work>
void Call::call_back(const Work& work) {
  const nb::gil_scoped_acquire acquired;
  try {
    if (acquired && !error_) work();
  } catch (const nb::python_error&) {
    error_ = std::current_exception();
  }
}

Call::Call(nb::dict keywords) : keywords_(std::move(keywords)) {
  take("threads", execution_.threads);
  take("vectors", execution_.vectors);

  using Clock = std::chrono::steady_clock;
  const bool hears_signals = gettid() == getpid();  // Only the main thread does.
  execution_.cancelled = [this, hears_signals, due = Clock::now() + kSignalInterval]() mutable {
    if (hears_signals && Clock::now() >= due) {
      call_back([] {
        if (PyErr_CheckSignals() != 0) throw nb::python_error();
      });
      due = Clock::now() + kSignalInterval;
    }
    return error_ != nullptr;
  };

  // A bare handle, since the library copies this function without the GIL; `keywords_` owns it.
  if (const nb::handle progress = keywords_.get("progress", nb::none()); !progress.is_none())
    execution_.progress = [this, progress](std::string_view stage, double fraction) {
      call_back([&] { progress(to_python(stage), fraction); });
    };
}

Call::WithoutGil::~WithoutGil() {
  try {
    PyEval_RestoreThread(state_);
  } catch (...) {
    // Before 3.14, a Python that is exiting ends a daemon thread here by unwinding its stack, which
    // would abort the process. Wait for the exit instead.
    while (true) pause();
  }
}

}  // namespace cutset::python
