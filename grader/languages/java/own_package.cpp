#include "languages/java/own_package.hpp"

#include "languages/java/java.hpp"

namespace grader::java {
namespace {

/// From `package` to its semicolon, or nothing.
std::string_view package_statement(const std::string& source) {
  const std::vector<Token> tokens = tokenize(source, family().syntax);
  const auto end = std::ranges::find(tokens, ";", &Token::text);
  if (end == tokens.end() || tokens.front().text != "package") return {};
  return {tokens.front().text.begin(), end->text.end()};
}

}  // namespace

void drop_own_package(std::initializer_list<std::vector<SourceFile>*> groups) {
  std::vector<SourceFile*> own;
  std::string provided;
  for (std::vector<SourceFile>* files : groups) {
    for (SourceFile& file : *files) {
      if (!file.name.ends_with(".java")) continue;
      if (file.provided && !package_statement(file.text).empty()) return;
      file.provided ? void(provided += file.text) : own.push_back(&file);
    }
  }
  for (SourceFile* file : provided.empty() ? std::vector<SourceFile*>{} : own) {
    const std::string_view statement = package_statement(file->text);
    if (statement.empty() || contains(file->name, "/")) continue;
    const std::string name(trim(statement.substr(7, statement.size() - 8)));
    if (contains_any(provided,
                     {"import " + name + ".", "static " + name + ".", "new " + name + "."}))
      continue;
    const auto begin = file->text.begin() + (statement.data() - file->text.data());
    std::replace_if(begin, begin + std::ssize(statement), [](char c) { return c != '\n'; }, ' ');
  }
}

}  // namespace grader::java
