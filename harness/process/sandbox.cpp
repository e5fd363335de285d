#include "process/sandbox.hpp"

#include "util/strings.hpp"

namespace qb {
namespace {

std::vector<std::string> confinement_names() { return {"none", "user", "writes", "full"}; }

}  // namespace

std::string name_of(Confinement confinement) {
  return confinement_names()[static_cast<std::size_t>(confinement)];
}

Confinement parse_confinement(std::string_view text) {
  return static_cast<Confinement>(choose(text, confinement_names(), "confinement"));
}

}  // namespace qb
