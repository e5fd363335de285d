// Json's parser and writer are slow to compile, so they are compiled only here.
#include "model/json.hpp"

namespace qb {

std::string json_text(const Json& json, int indent) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

Json parse_json(std::string_view text) { return Json::parse(text, nullptr, false); }

}  // namespace qb
