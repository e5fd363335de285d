#include <fmt/format.h>

#include <array>

#include "document/document.hpp"
#include "util/strings.hpp"
#include "util/text.hpp"

namespace qb {
namespace {

constexpr const char* kHead = R"(<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,">
<style>
:root { color-scheme: light dark; --page: #fff; --ink: #1f2328; --muted: #656d76; --rule: #d8dee4;
  --best: #ddf0fb; --bad: #b3360b; }
@media (prefers-color-scheme: dark) {
  :root { --page: #0d1117; --ink: #e6edf3; --muted: #9198a1; --rule: #30363d; --best: #12324a;
    --bad: #ff8f66; }
}
body { font: 15px/1.45 system-ui, sans-serif; color: var(--ink); background: var(--page);
  max-width: 78rem; margin: 1rem auto; padding: 0 1rem; }
h1 { font-size: 1.1rem; color: var(--muted); margin: 0 0 .5rem; }
.lead { font-size: 1.25rem; font-weight: 600; margin: .3rem 0; }
summary { cursor: pointer; font-weight: 600; margin: .8rem 0; }
.bar { width: 9rem; min-width: 4rem; vertical-align: middle; }
.bar div { height: .7rem; min-width: 2px; background: #2b8ac6; }
td.wide { min-width: 16rem; }
.chart input { position: absolute; left: 0; opacity: 0; }
.chart h3 { margin: .5rem 0; font-size: 1rem; overflow-wrap: anywhere; }
.chart label, .chart button { display: inline-block; cursor: pointer; margin: 0 .6rem .2rem 0; padding: .25rem; font-size: 13px; overflow-wrap: anywhere; }
.chart label .plot { display: inline; vertical-align: middle; }
.chart form:has(:checked) input:not(:checked) + label { opacity: .45; }
.chart input:checked + label { font-weight: 600; }
.chart input:focus-visible + label { outline: 2px solid; }
.chart .narrow, .mark .readout { display: none; }
.mark:focus-visible .readout, .mark:hover .readout { display: block; }
svg:has(.mark:hover) .mark:not(:hover) .readout { display: none; }
.mark { outline: none; cursor: pointer; }
.readout { pointer-events: none; }
.skip:not(:focus) { position: absolute; left: 0; opacity: 0; pointer-events: none; }
h2 { border-bottom: 1px solid var(--rule); margin: 1.2rem 0 .5rem; font-size: 1.15rem; }
ul, p { margin: .5rem 0; }
p, li { max-width: 70rem; }
p, li, h1, h2, h3, summary, figcaption { overflow-wrap: anywhere; }
.scroll { overflow-x: auto; margin: 1rem 0; }
pre { white-space: pre-wrap; overflow-wrap: anywhere; }
table { border-collapse: collapse; font-size: 13px; font-variant-numeric: tabular-nums; }
th, td { padding: .2rem .4rem; border-bottom: 1px solid var(--rule); text-align: left; }
th { vertical-align: bottom; }
td { vertical-align: middle; }
.right { text-align: right; }
td span { white-space: nowrap; }
th div, td div { width: max-content; max-width: min(14rem, 40vw); overflow-wrap: anywhere; }
th div { max-width: 10rem; }
.right div { margin-left: auto; }
.reflows td { overflow-wrap: break-word; }
.reflows td:first-child { min-width: 9rem; overflow-wrap: anywhere; }
.best { background: var(--best); font-weight: 600; }
.bad { color: var(--bad); font-weight: 600; }
.muted, figcaption { color: var(--muted); }
figure { margin: 1rem 0; position: relative; }
figure.small { display: inline-block; width: 15rem; margin-right: 1.5rem; vertical-align: top; font-size: 13px; }
svg { display: block; max-width: 100%; height: auto; }
@media screen { details:not([open]) + section { display: none; } }
@media screen and (max-width: 44rem) { .chart .broad { display: none; } .chart .narrow { display: block; } }
@media screen and (max-width: 60rem) {
  .reflows, .reflows tbody { display: block; }
  .reflows thead, .reflows td:empty { display: none; }
  .reflows tr { display: flex; flex-wrap: wrap; align-items: center; padding: .3rem 0; border-bottom: 1px solid var(--rule); }
  .reflows td { border: 0; padding: .1rem .4rem; min-width: 0; text-align: left; overflow-wrap: anywhere; }
  .reflows td:first-child { flex-basis: 100%; font-weight: 600; }
  .reflows td.bar { width: 4rem; }
  .reflows td span { display: inline-block; white-space: normal; }
  .reflows td[data-title]::before { content: attr(data-title) ": "; color: var(--muted); font-weight: 400; }
}
@media print {
  body { font-size: 12px; print-color-adjust: exact; }
  table { font-size: 8px; }
  th, td { padding: .1rem .2rem; }
  th div, td div { width: auto; }
  td.wide { min-width: 0; }
  figure, tr { break-inside: avoid; }
  .chart button, .chart figcaption .how { display: none; }
}
</style>
)";

std::string render(const Heading& heading) {
  // What is inside a closed <details> cannot be printed, so the section follows it.
  if (heading.is_folded)
    return "<details><summary>" + markup_safe(heading.text) + "</summary></details><section>";
  const std::string title =
      heading.level == 1 ? "<title>" + markup_safe(heading.text) + "</title>\n" : "";
  return fmt::format("{0}<h{1}>{2}</h{1}>", title, heading.level, markup_safe(heading.text));
}

std::string render(const Paragraph& paragraph) {
  return "<p>" + markup_safe(paragraph.text) + "</p>";
}

std::string render(const Lead& lead) {
  return fmt::format(R"(<p class="lead{}">{}</p>)", lead.is_bad ? " bad" : "",
                     markup_safe(lead.text));
}

std::string render(const Verbatim& verbatim) {
  return "<pre>" + markup_safe(verbatim.text) + "</pre>";
}

std::string render(const Bullets& bullets) {
  std::string text = "<ul>";
  for (const std::string& item : bullets.items) text += "<li>" + markup_safe(item) + "</li>";
  return text + "</ul>";
}

std::string render(const Figure& figure) {
  if (!figure.file.empty()) return R"(<figure class="chart">)" + figure.html + "</figure>";
  return fmt::format(R"(<figure class="small">{}<figcaption>{}</figcaption></figure>)", figure.svg,
                     markup_safe(figure.caption));
}

// A narrow page may put an interval below its figure, but breaks neither.
std::string figure_markup(const std::string& text) {
  const std::string parts =
      replace_all(replace_all(markup_safe(text), " (", "</span> <span>("), " ±", "</span> <span>±");
  return "<span>" + parts + "</span>";
}

const char* side_of(const Column& column) {
  return column.align == Align::kRight ? "right" : "left";
}

std::string cell_markup(const Cell& cell, const Column& column, bool is_titled, bool is_narrow) {
  constexpr std::array kStyles{"", " best", " bad", " muted"};
  constexpr std::size_t kLongText = 40;
  if (cell.bar > 0)
    return fmt::format(R"(<td class="bar"><div style="width:{:.1f}%"></div></td>)", cell.bar * 100);
  std::string text = column.align == Align::kRight && !cell.text.empty() ? figure_markup(cell.text)
                                                                         : markup_safe(cell.text);
  // A page links to the page that is written beside a Markdown file.
  if (std::string url = url_of(cell); !url.empty()) {
    if (url.ends_with(".md")) url.replace(url.size() - 2, 2, "html");
    text = fmt::format(R"(<a href="{}">{}</a>)", url, text);
  }
  if (is_narrow) text = "<div>" + text + "</div>";
  return fmt::format(
      R"(<td class="{}{}{}"{}>{}</td>)", side_of(column),
      cell.text.size() > kLongText ? " wide" : "", kStyles.at(static_cast<std::size_t>(cell.style)),
      is_titled && !column.title.empty() ? R"( data-title=")" + markup_safe(column.title) + '"'
                                         : "",
      text);
}

std::string render(const Table& whole) {
  constexpr std::size_t kColumnsOnPaper = 11;
  std::string text;
  for (const Table& table :
       split_table(whole, std::vector<std::size_t>(whole.columns.size(), 1), kColumnsOnPaper)) {
    text += fmt::format(R"(<div class="scroll"><table{}><thead><tr>)",
                        table.reflows ? R"( class="reflows")" : "");
    for (const Column& column : table.columns)
      text += fmt::format(R"(<th class="{}"><div>{}</div></th>)", side_of(column),
                          markup_safe(column.title));
    text += "</tr></thead><tbody>";
    for (const std::vector<Cell>& row : table.rows) {
      text += "\n<tr>";
      for (std::size_t column = 0; column < row.size(); ++column)
        text += cell_markup(row[column], table.columns[column], table.reflows && column > 0,
                            !table.reflows && column < table.key_columns);
      text += "</tr>";
    }
    text += "</tbody></table></div>";
  }
  return text;
}

}  // namespace

// One file that needs no network and runs no script.
std::string to_html(const Document& document) {
  const auto text_of = [](const Block& block) {
    return std::visit([](const auto& each) { return render(each); }, block);
  };
  return kHead + joined_blocks(document, text_of, "</section>") + "</html>\n";
}

}  // namespace qb
