#include <nlohmann/json.hpp>

#include "cutset/summary.hpp"

namespace cutset {
namespace {

using Json = nlohmann::ordered_json;

struct ToJson {
  template <class Scalar>
  Json operator()(const Scalar& scalar) const {
    return scalar;
  }
  Json operator()(const List& list) const {
    Json array = Json::array();
    for (const Fact& item : list) array.push_back(std::visit(*this, item.value));
    return array;
  }
  Json operator()(const Record& record) const {
    Json object = Json::object();
    for (const auto& [key, fact] : record) object[key] = std::visit(*this, fact.value);
    return object;
  }
};

}  // namespace

std::string to_json(const Record& facts) {
  return ToJson{}(facts).dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace cutset
