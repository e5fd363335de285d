#include "cli/schema.hpp"

#include "model/json.hpp"

namespace qb {
namespace {

Json schema_of(const Form& form, const Suggestions& words);

Json schema_of(const Key& key, const Suggestions& words) {
  Json value{{"type", {"string", "number", "boolean"}}};
  if (words.contains(key.value_name)) value["examples"] = words.at(key.value_name);
  const auto one_or_a_list = [](Json kinds) {
    kinds.push_back({{"type", "array"}, {"items", {{"anyOf", kinds}}}});
    return Json{{"anyOf", kinds}};
  };
  switch (key.shape) {
    case Key::Shape::kValue:
      return value;
    case Key::Shape::kValues:
      return one_or_a_list(Json::array({value}));
    case Key::Shape::kFree:
      return Json::object();
    case Key::Shape::kMap:
      return schema_of(*key.form, words);
    case Key::Shape::kNamedMaps:
      return {{"type", "object"}, {"additionalProperties", schema_of(*key.form, words)}};
    case Key::Shape::kMaps:
      break;
  }
  Json kinds = Json::array({schema_of(*key.form, words), value});
  if (key.variant != nullptr) kinds.push_back(schema_of(*key.variant, words));
  return one_or_a_list(kinds);
}

Json schema_of(const Form& form, const Suggestions& words) {
  Json properties{{"<<", {{"description", "Merges in the keys of an anchor"}}}};
  for (const Key& key : form.keys) {
    properties[key.name] = schema_of(key, words);
    properties[key.name]["description"] = key.help;
  }
  return {
      {"type", {"object", "null"}}, {"properties", properties}, {"additionalProperties", false}};
}

}  // namespace

std::string config_schema(const Form& config, const Suggestions& words) {
  Json schema{{"$schema", "http://json-schema.org/draft-07/schema#"}, {"title", "A qbench config"}};
  schema.update(schema_of(config, words));
  return json_text(schema, 1) + "\n";
}

}  // namespace qb
