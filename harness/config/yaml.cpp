// yaml-cpp's own tree keeps repeated keys, drops later documents and expands aliases without bound,
// so this builds one from the parser's events, and stops at the first limit passed.
#include "config/yaml.hpp"

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <map>
#include <sstream>

#include "config/yaml_mistakes.hpp"
#include "text/encoding.hpp"
#include "text/readable.hpp"
#include "text/source.hpp"

namespace qb {
namespace {

constexpr std::size_t kDeepest = 32;
constexpr std::size_t kMostNodes = 100'000;
constexpr std::size_t kMostText = 16 * kLargestConfig;

class TreeBuilder : public YAML::EventHandler {
 public:
  explicit TreeBuilder(const Source& source) : source_(source) {
    open_.push_back({{.kind = Node::Kind::kList}, 0});
  }

  Node take() {
    std::vector<Node>& documents = open_.front().first.children;
    return documents.empty() ? Node{.place = source_.place(0)} : std::move(documents.front());
  }

  void OnDocumentStart(const YAML::Mark& mark) override {
    if (open_.front().first.children.empty()) return;
    throw UserError(
        "{}: a second document starts here; remove the '---' or what follows the "
        "config, or indent this line like the first",
        place_of(source_, mark));
  }
  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    // The mark of an empty value is at the next token, so its key's place serves better.
    const Node& parent = open_.back().first;
    const bool has_key = parent.kind == Node::Kind::kMap && parent.children.size() % 2 == 1;
    add({.place = has_key ? parent.children.back().place : place_of(source_, mark)}, anchor);
  }
  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const std::string place = place_of(source_, mark);
    const auto found = anchors_.find(anchor);
    if (found == anchors_.end()) {
      throw UserError("{}: this alias is inside its own anchor; remove it", place);
    }
    charge(found->second, open_.size(), place);
    attach(found->second, 0);
  }
  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& value) override {
    Node scalar{Node::Kind::kScalar, place_of(source_, mark), value};
    scalar.follows_a_comma =
        mark.pos > 0 && source_.text()[static_cast<std::size_t>(mark.pos) - 1] == ',';
    refuse_typography(scalar, tag == "!");
    add(std::move(scalar), anchor);
  }
  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    open({Node::Kind::kList, place_of(source_, mark)}, anchor);
  }
  void OnSequenceEnd() override { close(); }
  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    open({Node::Kind::kMap, place_of(source_, mark)}, anchor);
  }
  void OnMapEnd() override { close(); }

 private:
  void charge(const Node& node, std::size_t depth, const std::string& place) {
    if (depth > kDeepest && (node.kind == Node::Kind::kList || node.kind == Node::Kind::kMap)) {
      throw UserError("{}: this is nested past the limit of {} deep; flatten it", place, kDeepest);
    }
    text_ += node.text.size();
    if (++nodes_ > kMostNodes || text_ > kMostText) {
      throw UserError(
          "{}: with its aliases expanded, the config passes the limit of {} nodes or {} "
          "of text; shorten it",
          place, grouped(kMostNodes), readable_bytes(kMostText));
    }
    for (const Node& child : node.children) charge(child, depth + 1, place);
  }
  void attach(Node node, YAML::anchor_t anchor) {
    if (anchor != 0) anchors_[anchor] = node;
    open_.back().first.children.push_back(std::move(node));
  }
  void add(Node node, YAML::anchor_t anchor) {
    charge(node, open_.size(), node.place);
    attach(std::move(node), anchor);
  }
  void open(Node node, YAML::anchor_t anchor) {
    charge(node, open_.size(), node.place);
    open_.emplace_back(std::move(node), anchor);
  }
  void close() {
    auto [node, anchor] = std::move(open_.back());
    open_.pop_back();
    attach(std::move(node), anchor);
  }

  const Source& source_;
  std::vector<std::pair<Node, YAML::anchor_t>> open_;
  std::map<YAML::anchor_t, Node> anchors_;
  std::size_t nodes_ = 0;
  std::size_t text_ = 0;
};

}  // namespace

Node parse_yaml(std::string_view bytes, const std::string& file) {
  // With whitespace after it, an open quote would swallow the rest of the file in silence.
  std::string text = decode_text(bytes);
  text.erase(text.find_last_not_of(" \t\n") + 1);
  const Source source(file, text);
  if (const std::size_t zero = text.find('\0'); zero != std::string::npos) {
    throw UserError("{}: this is not text; name a YAML file saved as UTF-8", source.place(zero));
  }
  refuse_bad_line_starts(source);
  // The mark stops the parser from guessing another encoding, and is not counted in positions.
  std::istringstream stream("\xEF\xBB\xBF" + text);
  TreeBuilder builder(source);
  try {
    YAML::Parser parser(stream);
    while (parser.HandleNextDocument(builder)) {
    }
  } catch (const YAML::Exception& error) {
    explain(source, error);
  }
  return builder.take();
}

}  // namespace qb
