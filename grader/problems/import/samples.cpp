#include "problems/import/samples.hpp"

#include <deque>

namespace grader {
namespace {

enum class SamplePart { input, output };

/// A bare `Input` heads a sample only among the examples. Above them it heads the input's rules.
std::optional<SamplePart> part_labelled(const Passage& passage, bool among_examples) {
  if (passage.kind == Passage::Kind::code) return std::nullopt;
  std::string label = label_of(passage.text);
  for (const char* word : {"예제", "예시", "예", "samples", "sample", "example", "standard"}) {
    if (!label.starts_with(word) && !label.ends_with(word)) continue;
    among_examples = among_examples || word != std::string_view("standard");
    label = replace_all(label, word, "");
  }
  if (!among_examples && !contains(passage.text, " #")) return std::nullopt;
  if (label == "입력" || label == "input") return SamplePart::input;
  if (label == "출력" || label == "output") return SamplePart::output;
  return std::nullopt;
}

bool ends_samples(const Passage& passage) {
  const std::string label = label_of(passage.text);
  return announces_examples(passage) || label.ends_with("설명") ||
         is_one_of(label, {"힌트", "노트", "출처", "제한", "알고리즘분류", "비슷한문제", "hint",
                           "hints", "note", "notes", "explanation", "source", "constraints"});
}

bool is_sentence(std::string_view line) {
  constexpr std::size_t fewest_words = 5;
  line = trim(line);
  return line.ends_with("다.") ||
         (line.ends_with('.') && split_words(line).size() >= fewest_words &&
          std::ranges::any_of(line, [](char c) { return c >= 'a' && c <= 'z'; }));
}

/// Pasted text does not mark where an output ends and its explanation begins.
std::string pasted_text(std::vector<std::string_view> lines, SamplePart part) {
  while (!lines.empty() &&
         (trim(lines.front()).empty() || is_one_of(trim(lines.front()), {"Copy", "복사"})))
    lines.erase(lines.begin());
  if (part == SamplePart::output && !lines.empty() && !is_sentence(lines.front()))
    lines.erase(std::ranges::find_if(lines, is_sentence), lines.end());
  std::string text;
  for (const std::string_view line : lines) text.append(line).append("\n");
  return std::string(trim_end(text));
}

class SampleCollector {
 public:
  void add(SamplePart part, std::string text) {
    if (part == SamplePart::input) {
      require_output();
      input_ = std::move(text);
      return;
    }
    // A problem without input may show only an output.
    ImportedSample sample{std::exchange(input_, {}).value_or(""), std::move(text)};
    const bool is_lone = sample.input.empty() && !samples_.empty();
    if (!is_lone && std::ranges::count(samples_, sample) == 0)
      samples_.push_back(std::move(sample));
    if (samples_.size() > most) throw InputError(tr("a problem can list at most {} tests", most));
  }

  std::vector<ImportedSample> finish() {
    require_output();
    return std::move(samples_);
  }

 private:
  static constexpr std::size_t most = 1000;

  void require_output() const {
    if (!input_) return;
    throw InputError(
        tr("sample {0} has an input but no output; paste that under a line "
           "'Sample Output {0}'",
           samples_.size() + 1));
  }

  std::vector<ImportedSample> samples_;
  std::optional<std::string> input_;
};

/// A table may give both labels first, and then both blocks of code.
std::vector<ImportedSample> samples_in_code(const StatementPage& page) {
  SampleCollector collector;
  std::deque<SamplePart> awaited;
  bool among_examples = false;
  for (const Passage& passage : page.passages) {
    among_examples = among_examples || announces_examples(passage);
    if (const auto part = part_labelled(passage, among_examples)) {
      awaited.push_back(*part);
    } else if (passage.kind == Passage::Kind::code && !awaited.empty()) {
      collector.add(awaited.front(), std::string(trim_end(passage.text)));
      awaited.pop_front();
    } else if (!label_of(passage.text).empty()) {
      awaited.clear();
    }
  }
  return collector.finish();
}

std::vector<ImportedSample> samples_in_text(const StatementPage& page) {
  SampleCollector collector;
  std::optional<SamplePart> open;
  std::vector<std::string_view> lines;
  bool among_examples = false;
  for (const Passage& passage : page.passages) {
    among_examples = among_examples || announces_examples(passage);
    const auto part = part_labelled(passage, among_examples);
    if (!part && !ends_samples(passage)) {
      lines.emplace_back(passage.text);
      continue;
    }
    if (open) collector.add(*open, pasted_text(lines, *open));
    open = part;
    lines.clear();
  }
  if (open) collector.add(*open, pasted_text(lines, *open));
  return collector.finish();
}

}  // namespace

std::string label_of(std::string_view text) {
  constexpr std::size_t longest = 80;
  std::string label = lower_case(text.substr(0, longest));
  std::erase_if(
      label, [](char c) { return is_space(c) || is_digit(c) || contains("#*:[]().<>", {&c, 1}); });
  for (const std::string_view button : {"복사", "copy"}) {
    if (label.ends_with(button)) label.resize(label.size() - button.size());
  }
  return label;
}

bool announces_examples(const Passage& passage) {
  return passage.kind != Passage::Kind::code &&
         is_one_of(label_of(passage.text),
                   {"입출력예", "입출력예제", "입출력예시", "예제입출력", "예제", "예시", "example",
                    "examples", "sample", "samples", "sampletests"});
}

std::vector<ImportedSample> program_samples(const StatementPage& page) {
  return page.is_plain ? samples_in_text(page) : samples_in_code(page);
}

}  // namespace grader
