// The keys of a config. The reader accepts only these, and the JSON Schema is made from them.
#pragma once

#include <string>
#include <vector>

namespace qb {

struct Form;

struct Key {
  enum class Shape {
    kValue,
    kValues,    // one or a list
    kFree,      // its reader takes lists and maps of several forms
    kMap,       // of `form`
    kMaps,      // one or a list; an item may be a value, as a short form
    kNamedMaps  // a map from names to maps of `form`
  };

  std::string name;
  std::string help;
  Shape shape = Shape::kValue;
  const Form* form = nullptr;
  std::string value_name = {};    // as in a flag's help, for the words that an editor can offer
  const Form* variant = nullptr;  // another form that an item may have
};

// What a map may hold.
struct Form {
  std::string what;  // names it in errors, such as "a benchmark"
  std::vector<Key> keys;
};

struct Forms {
  Forms();
  Forms(const Forms&) = delete;  // they point at each other
  Forms& operator=(const Forms&) = delete;

  Form config, defaults, benchmark, solver, plugin, command, source, allowance, reports, language,
      excuse;
};

const Forms& forms();

// Adds the keys that say how to call one program, and how to read it.
std::vector<Key> with_source_keys(const std::vector<Key>& first);

}  // namespace qb
