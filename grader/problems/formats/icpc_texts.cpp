// The title, the credit, the statement and the editorial.

#include "problems/formats/icpc_parts.hpp"

namespace grader {
namespace {

/// Files called `stem[.LANG].EXT`. Any language stands in for English.
std::map<Locale, fs::path> texts_in(IcpcReading& reading, const Strings& folders,
                                    const std::string& stem) {
  const Strings extensions{"html", "pdf", "txt", "tex", "md"};  // the best last
  std::map<Locale, fs::path> found;
  std::map<Locale, std::ptrdiff_t> ranks;
  for (const std::string& name : folders) {
    const fs::path folder = reading.package.root() / name;
    for (const std::string& file : is_folder(folder) ? list_names(folder) : Strings{}) {
      const Strings parts = split_at(file, '.');
      const auto extension = std::find(extensions.begin(), extensions.end(), parts.back());
      if (parts[0] != stem || parts.size() > 3 || extension == extensions.end()) continue;
      const std::string language = parts.size() == 3 ? parts[1] : "en";
      const Locale locale = language == "ko" ? Locale::ko : Locale::en;
      const std::ptrdiff_t rank =
          1 + (extension - extensions.begin()) + (language == "en" ? std::ssize(extensions) : 0);
      if (rank <= ranks[locale]) continue;
      const auto path = reading.package.reading(folder / file, reading.problem.skipped);
      if (!path) continue;
      ranks[locale] = rank;
      found[locale] = *path;
    }
  }
  return found;
}

std::string title_in_latex(const fs::path& file) {
  const std::string text = open_file(file).read(0, 1 << 16);
  for (const auto& [mark, end] :
       {std::pair{std::string_view("plainproblemname:"), '\n'}, {"\\problemname{", '}'}}) {
    const std::size_t at = text.find(mark);
    if (at == std::string::npos) continue;
    const std::string_view rest = std::string_view(text).substr(at + mark.size());
    return std::string(trim(rest.substr(0, rest.find(end))));
  }
  return "";
}

Message title_in(const Node& name) {
  if (name.kind() != Node::Kind::map) return verbatim(name.text());
  if (name.entries().empty()) return {};
  const Node& english = name.find("en") != nullptr ? name.at("en") : name.entries().front().value;
  return {english.text(), (name.find("ko") != nullptr ? name.at("ko") : english).text()};
}

std::string credit_in(const Node& source) {
  Strings names;
  for (const Node& item : one_or_list(source)) {
    const Node* name = item.kind() == Node::Kind::map ? item.find("name") : &item;
    if (name != nullptr && name->kind() == Node::Kind::scalar) names.push_back(name->text());
  }
  return join(names, ", ");
}

}  // namespace

void read_icpc_texts(IcpcReading& reading) {
  Problem& problem = reading.problem;
  problem.statements = texts_in(reading, {"statement", "problem_statement", ""}, "problem");
  problem.editorials = texts_in(reading, {"solution", "problem_statement"}, "solution");
  std::erase_if(problem.editorials,
                [](const auto& entry) { return entry.second.extension() == ".pdf"; });
  if (const Node* name = reading.settings.find("name")) problem.title = title_in(*name);
  if (problem.title.empty() && !problem.statements.empty())
    problem.title = verbatim(title_in_latex(problem.statements.begin()->second));
  if (const Node* source = reading.settings.find("source")) problem.source = credit_in(*source);
}

}  // namespace grader
