#include "problems/input/generation/writer.hpp"

namespace grader::input {
namespace {

/// Walks a block and its parts side by side.
class Assembler {
 public:
  Assembler(const Writer& writer, const Block& block, const Parts& parts)
      : writer_(writer), block_(block), next_(parts.begin()) {}

  void write() {
    for (const Element& element : block_) std::visit(*this, element.form);
  }

  void operator()(const Requirement& /*condition*/) {}
  void operator()(const Line& line) {
    writer_.line(line, [&](const Field& field) { std::visit(*this, field); });
  }
  void operator()(const Number& number) {
    writer_.printer.number(take().values.front(),
                           writer_.description.variables[number.value].decimals);
  }
  void operator()(const Word& word) { writer_.word(word, word.choices[take().values.front()]); }
  void operator()(const Text& text) {
    std::string spelled;
    for (const std::int64_t at : take().values) append_letter(spelled, text.alphabet.letters[at]);
    writer_.printer.word(spelled, true);
  }
  void operator()(const Array& array) { writer_.array(array, take().values); }
  void operator()(const Grid& grid) { writer_.table(grid, take().table()); }
  void operator()(const Graph& graph) {
    const Part& part = take();
    writer_.graph(graph, part.width, part.edges, part.values);
  }
  void operator()(const Repeat& repeat) {
    writer_.repeat(repeat, [&] {
      for (const Parts& round : take().rounds) Assembler(writer_, repeat.body, round).write();
    });
  }
  void operator()(const Choice& choice) {
    const Part& part = take();
    Assembler(writer_, choice.options[part.values.front()], part.rounds.front()).write();
  }

 private:
  const Part& take() { return *next_++; }

  const Writer& writer_;
  const Block& block_;
  Parts::const_iterator next_;
};

}  // namespace

std::string put_together(const Description& description, const Parts& parts) {
  Printer printer(description.arguments);
  const Writer writer{description, printer};
  Assembler(writer, description.elements, parts).write();
  return std::move(printer.text);
}

}  // namespace grader::input
