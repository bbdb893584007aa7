#include "problems/import/samples.hpp"

#include <deque>
#include <span>

#include "support/base/display.hpp"

namespace grader {
namespace {

using PastedLines = std::span<const std::string_view>;

enum class SamplePart { input, output };

/// A bare `Input` heads a sample only among the examples. Above them it heads the input's rules.
std::optional<SamplePart> part_labelled(const PagePart& passage, bool among_examples) {
  if (passage.kind == PagePart::Kind::code) return std::nullopt;
  std::string label = label_of(passage.text);
  for (const char* word :
       {"예제", "예시", "예", "例", "samples", "sample", "example", "standard"}) {
    if (!label.starts_with(word) && !label.ends_with(word)) continue;
    among_examples = among_examples || word != std::string_view("standard");
    label = replace_all(label, word, "");
  }
  if (!among_examples && !contains(trim(passage.text), " #")) return std::nullopt;
  if (is_one_of(label, {"입력", "input", "入力"})) return SamplePart::input;
  if (is_one_of(label, {"출력", "output", "出力"})) return SamplePart::output;
  return std::nullopt;
}

bool has_letters(std::string_view line) {
  return std::ranges::any_of(line, [](char c) { return (c & 0x80) != 0 || std::isalpha(c) != 0; });
}

bool ends_output(const PagePart& passage) {
  const std::string& line = passage.text;
  const std::string label = label_of(line);
  const bool is_heading =
      (line.starts_with("## ") || line.starts_with("### ")) && has_letters(line);
  return is_heading || announces_examples(passage) || label.ends_with("설명") ||
         contains_any(line, {"(c) Copyright", "©", "> 출처"}) ||
         is_one_of(label, {"힌트", "노트", "출처", "제한", "알고리즘분류", "비슷한문제", "hint",
                           "hints", "note", "notes", "explanation", "source", "constraints"});
}

bool is_explanation(std::string_view line) {
  const Strings words = split_words(lower_case(line));
  return is_sentence(line) ||
         (words.size() > 1 &&
          is_one_of(words[0], {"we", "the", "for", "in", "if", "here", "this", "there"}));
}

/// Where the explanation of a pasted output begins. An output that itself has phrases, such as
/// `Case 1:`, may go on with sentences.
std::size_t output_size(PastedLines lines) {
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (i > 0 && is_explanation(lines[i])) return i;
    if (has_letters(lines[i]) && contains(trim(lines[i]), " ")) break;
  }
  return lines.size();
}

std::string joined(PastedLines lines) {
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
    std::vector<ImportedSample>& samples = found_.samples;
    ImportedSample sample{std::exchange(input_, {}).value_or(""), std::move(text)};
    const bool is_lone = sample.input.empty() && !samples.empty();
    if (!is_lone && std::ranges::count(samples, sample) == 0) samples.push_back(std::move(sample));
    if (samples.size() > most) throw InputError(tr("a problem can list at most {} tests", most));
  }

  /// Pasted text does not mark where an output ends, unless it has fences.
  void add_pasted(SamplePart part, PastedLines lines) {
    const auto is_fence = [](std::string_view line) { return line.starts_with("```"); };
    if (const auto fence = std::ranges::find_if(lines, is_fence); fence != lines.end())
      return add(part, joined({fence + 1, std::find_if(fence + 1, lines.end(), is_fence)}));
    while (!lines.empty() && is_one_of(trim(lines.front()), {"", "Copy", "복사"}))
      lines = lines.subspan(1);
    const std::string text =
        joined(part == SamplePart::output ? lines.first(output_size(lines)) : lines);
    if (part == SamplePart::output && contains(joined(lines), "\n")) {
      found_.doubts.push_back(tr(
          "the pasted output of sample {} was taken to end with the line '{}'; if it does not, put "
          "a line ``` above and below it",
          found_.samples.size() + 1, shorten(text.substr(text.rfind('\n') + 1), 60)));
    }
    add(part, text);
  }

  ProgramSamples finish() {
    require_output();
    return std::move(found_);
  }

 private:
  static constexpr std::size_t most = 1000;

  void require_output() const {
    if (!input_) return;
    throw InputError(
        tr("sample {0} has an input but no output; paste that under a line "
           "'Sample Output {0}'",
           found_.samples.size() + 1));
  }

  ProgramSamples found_;
  std::optional<std::string> input_;
};

/// A table may give both labels first, and then both blocks of code.
ProgramSamples samples_in_code(const StatementPage& page) {
  SampleCollector collector;
  std::deque<SamplePart> awaited;
  bool among_examples = false;
  for (const PagePart& passage : page.passages) {
    among_examples = among_examples || announces_examples(passage);
    if (const auto part = part_labelled(passage, among_examples)) {
      awaited.push_back(*part);
    } else if (passage.kind == PagePart::Kind::code && !awaited.empty()) {
      collector.add(awaited.front(), std::string(trim_end(passage.text)));
      awaited.pop_front();
    } else if (!label_of(passage.text).empty()) {
      awaited.clear();
    }
  }
  return collector.finish();
}

ProgramSamples samples_in_text(std::span<const PagePart> passages, bool among_examples) {
  SampleCollector collector;
  std::optional<SamplePart> open;
  std::vector<std::string_view> lines;
  bool is_fenced = false;
  for (const PagePart& passage : passages) {
    among_examples = among_examples || announces_examples(passage);
    if (passage.text.starts_with("```")) is_fenced = !is_fenced;
    const auto part = is_fenced ? std::nullopt : part_labelled(passage, among_examples);
    if (!part && (is_fenced || open != SamplePart::output || !ends_output(passage))) {
      lines.emplace_back(passage.text);
      continue;
    }
    if (open) collector.add_pasted(*open, lines);
    open = part;
    lines.clear();
  }
  if (open) collector.add_pasted(*open, lines);
  return collector.finish();
}

/// SWEA heads its sample with a bare `입력`, and what follows that begins with a number.
ProgramSamples unannounced_samples(std::span<const PagePart> passages) {
  for (std::size_t i = passages.size(); i-- > 1;) {
    if (part_labelled(passages[i - 1], true) != SamplePart::input) continue;
    const std::string& first = passages[i].text;
    if (first.empty() || !is_digit(first[0]) || has_letters(first)) break;
    return samples_in_text(passages.subspan(i - 1), true);
  }
  return {};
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

bool announces_examples(const PagePart& passage) {
  return passage.kind != PagePart::Kind::code &&
         is_one_of(label_of(passage.text),
                   {"입출력예", "입출력예제", "입출력예시", "예제입출력", "예제", "예시", "example",
                    "examples", "sample", "samples", "sampletests"});
}

bool is_sentence(std::string_view line) {
  constexpr std::size_t fewest_words = 5;
  line = trim(line);
  return line.ends_with("다.") || line.ends_with("。") ||
         (line.ends_with('.') && split_words(line).size() >= fewest_words && has_letters(line));
}

bool has_sample_labels(const StatementPage& page) {
  return std::ranges::any_of(page.passages, [](const PagePart& passage) {
    const bool is_qualified = !is_one_of(label_of(passage.text), {"입력", "input"});
    return (is_qualified && part_labelled(passage, false) == SamplePart::input) ||
           lower_case(passage.text) == "inputcopy";
  });
}

ProgramSamples program_samples(const StatementPage& page) {
  if (!page.is_plain) return samples_in_code(page);
  ProgramSamples found = samples_in_text(page.passages, false);
  return found.samples.empty() ? unannounced_samples(page.passages) : found;
}

}  // namespace grader
