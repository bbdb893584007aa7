#include "languages/java/release.hpp"

#include <cstdlib>

#include "languages/java/java.hpp"
#include "languages/java/outline.hpp"

namespace grader::java {
namespace {

/// 0 if the JDK does not say.
long release_of(const Toolchain& jdk) {
  const fs::path file = jdk.home() / "release";
  if (!is_file(file)) return 0;
  const std::string text = "\n" + open_file(file).text();
  const std::string key =
      contains(text, "\nJAVA_VERSION=\"1.") ? "\nJAVA_VERSION=\"1." : "\nJAVA_VERSION=\"";
  const std::size_t at = text.find(key);
  return at == std::string::npos ? 0 : std::strtol(text.c_str() + at + key.size(), nullptr, 10);
}

/// The feature of Java 25 that the sources use, and what to write instead.
std::optional<std::pair<Message, std::string>> newest_feature(const Recipe& recipe) {
  constexpr const char* classic =
      "public class Main { public static void main(String[] args) { … } }";
  bool has_classic_main = recipe.signature.has_value();  // the driver's
  bool calls_io = false;
  bool has_own_io = false;
  for (const std::string& name : recipe.layout.sources) {
    const std::string& source = recipe.layout.files.at(name);
    const JavaOutline outline = outline_java(source, "main");
    if (outline.is_compact) return {{tr("A main outside any class"), classic}};
    has_classic_main |= !outline.classic_owners.empty();
    const std::vector<Token> tokens = tokenize(source, family().syntax);
    for (std::size_t i = 1; i + 1 < tokens.size(); ++i) {
      const Token& next = tokens[i + 1];
      if (tokens[i - 1].text == "import" && tokens[i].text == "module" &&
          next.kind == Token::Kind::word) {
        return {{verbatim("`import module`"), "import java.util.*;"}};
      }
      if (tokens[i].text != "IO") continue;
      (next.text == "." && !is_one_of(tokens[i - 1].text, {".", "import"}) ? calls_io
                                                                           : has_own_io) = true;
    }
  }
  if (!has_classic_main) {
    return {{tr("A main that lacks public, static or String[] args"),
             "public static void main(String[] args)"}};
  }
  if (calls_io && !has_own_io) return {{tr("The class IO"), "System.out, Scanner"}};
  return std::nullopt;
}

}  // namespace

std::optional<Message> too_new_for_jdk(const Recipe& recipe) {
  const long release = release_of(recipe.toolchain);
  if (release == 0 || release >= 25 || is_one_of("--enable-preview", recipe.language->compile))
    return std::nullopt;
  const auto feature = newest_feature(recipe);
  if (!feature) return std::nullopt;
  return tr("{} needs Java 25 or later, and the Java here is {}. Use this instead: {}",
            feature->first, release, feature->second);
}

}  // namespace grader::java
