#pragma once

#include <utility>

namespace cutset {

template <class Signature>
class FunctionRef;

/// Calls a function object that outlives it, without copying or allocating.
template <class Result, class... Arguments>
class FunctionRef<Result(Arguments...)> {
 public:
  template <class Function>
  FunctionRef(const Function& function)
      : function_(&function), call_([](const void* stored, Arguments... arguments) -> Result {
          return (*static_cast<const Function*>(stored))(std::forward<Arguments>(arguments)...);
        }) {}

  Result operator()(Arguments... arguments) const {
    return call_(function_, std::forward<Arguments>(arguments)...);
  }

 private:
  const void* function_;
  Result (*call_)(const void*, Arguments...);
};

}  // namespace cutset
