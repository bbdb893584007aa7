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

/// As in `import name.*` or `name.Class`, and not as a variable in `name.method()`.
bool uses_package(const std::string& name, const std::string& source) {
  for (std::size_t at = 0; (at = source.find(name + ".", at)) != std::string::npos; ++at) {
    const char next = source[at + name.size() + 1];
    if (next == '*' || (next >= 'A' && next <= 'Z')) return true;
  }
  return false;
}

}  // namespace

void drop_own_package(std::initializer_list<std::vector<SourceFile>*> groups) {
  std::vector<SourceFile*> own;
  Strings all;
  for (std::vector<SourceFile>* files : groups) {
    for (SourceFile& file : *files) {
      if (!file.name.ends_with(".java")) continue;
      if (file.provided && !package_statement(file.text).empty()) return;
      if (!file.provided) own.push_back(&file);
      all.push_back(file.text);
    }
  }
  if (own.size() == all.size()) return;
  for (SourceFile* file : own) {
    const std::string_view statement = package_statement(file->text);
    if (statement.empty() || contains(file->name, "/")) continue;
    const std::string name(trim(statement.substr(7, statement.size() - 8)));
    if (std::ranges::any_of(all, std::bind_front(uses_package, name))) continue;
    const auto begin = file->text.begin() + (statement.data() - file->text.data());
    std::replace_if(begin, begin + std::ssize(statement), [](char c) { return c != '\n'; }, ' ');
  }
}

}  // namespace grader::java
