#include "course/handin/sender.hpp"

#include <set>

#include "languages/family.hpp"

namespace grader {
namespace {

/// The step of a path that names its student.
struct Label {
  std::string text;
  std::size_t step = 0;
  bool of_file = false;
  std::string problems;   ///< that the step names too
  std::string attempt;    ///< likewise
  std::string section{};  ///< the folder of a part of the class that it lies in
};

class Labeller {
 public:
  Labeller(std::string root, const ProblemNames& problems,
           const std::function<bool(const std::string&)>& is_student)
      : root_(std::move(root)), problems_(problems), is_student_(is_student) {}

  std::optional<Label> label_of(const Item& item) const {
    const Strings steps = split_at(item.path, '/');
    std::string section;
    for (std::size_t i = 0; i < steps.size() && !is_hub_folder(steps[i]); ++i) {
      const bool of_file = i + 1 == steps.size() && !item.is_folder && !item.path.ends_with('/');
      Label label = read(stem_of(steps[i], of_file), of_file);
      if (sections_.contains(label.text)) section = label.text;
      if (names_nobody(label.text) || is_one_of(label.text, wrappers_)) continue;
      // Classroom clones `SLUG-LOGIN` into `SLUG-submissions`.
      const std::string above = i == 0 ? root_ : stem_of(steps[i - 1], false);
      const std::string slug = above.substr(0, above.rfind("-submissions") + 1);
      if (steps[i].starts_with(slug) && label.text.starts_with(slug) && label.text != slug)
        label.text.erase(0, slug.size());
      label.step = i;
      label.section = section;
      return label;
    }
    return std::nullopt;
  }

  /// A folder around all the code is a student's own, unless several more lie in it.
  void find_wrappers(const std::vector<const Item*>& code) {
    constexpr std::size_t most_wrappers = 6;
    while (wrappers_.size() <= most_wrappers) {
      std::set<std::string> labels;
      std::size_t nameless = 0;
      for (const Item* item : code) {
        const std::optional<Label> label = label_of(*item);
        if (label) labels.insert(label->text);
        if (!label) ++nameless;
      }
      if (labels.size() > 1 && (wrappers_.empty() || 4 * nameless < labels.size())) return;
      if (labels.size() != 1) break;
      if (is_student_(*labels.begin())) return;
      wrappers_.push_back(*labels.begin());
    }
    wrappers_.clear();
  }

  /// A folder that is no student's holds a part of the class if its name says so, or if several
  /// students are in it.
  void find_sections(const std::vector<const Item*>& code,
                     const std::function<bool(const std::string&)>& fits_student) {
    std::map<std::string, std::vector<const Item*>> folders;
    for (const Item* item : code) {
      const std::optional<Label> label = label_of(*item);
      if (label && !label->of_file) folders[label->text].push_back(item);
    }
    for (const auto& [name, items] : folders) {
      if (fits_student(name)) continue;
      wrappers_.push_back(name);
      std::set<std::string> students;
      for (const Item* item : items) {
        const std::optional<Label> label = label_of(*item);
        if (label && fits_student(label->text)) students.insert(label->text);
      }
      std::string word = folded(name);
      std::erase_if(word, is_digit);
      if (students.size() >= 2 || is_one_of(word, {"section", "분반", "반"})) {
        sections_.insert(name);
      } else {
        wrappers_.pop_back();
      }
    }
  }

 private:
  Label read(std::string name, bool of_file) const {
    Label label{name, 0, of_file, "", ""};
    if (is_student_(name)) return label;
    if (const auto mark = attempt_mark(name)) {
      label.attempt = name.substr(mark->second);
      name.resize(name.substr(0, mark->second).find_last_not_of(" _-") + 1);
    }
    const ProblemNames::Parted parted = problems_.part(name, of_file);
    label.text = parted.rest;
    label.problems = parted.problems;
    return label;
  }

  std::string root_;
  Strings wrappers_;                ///< folders that hold the class, or a part of it
  std::set<std::string> sections_;  ///< the latter
  const ProblemNames& problems_;
  const std::function<bool(const std::string&)>& is_student_;
};

/// BaekjoonHub can put a folder for each language above its own.
bool is_hub_repository(const Download& download) {
  return std::any_of(download.items().begin(), download.items().end(), [](const Item& item) {
    const Strings steps = split_at(item.path, '/');
    const std::string language =
        lower_case(steps[0].substr(0, steps[0].find_first_of("0123456789 ")));
    return is_hub_folder(steps[0]) ||
           (steps.size() > 1 && is_hub_folder(steps[1]) && steps[0] != lower_case(steps[0]) &&
            (language == "pypy" || std::ranges::any_of(families(), [&](const Family* family) {
               return lower_case(family->title) == language;
             })));
  });
}

}  // namespace

bool names_nobody(const std::string& label) {
  return label.empty() ||
         is_one_of(folded(label),
                   {"main", "solution", "solutions", "index", "src", "source", "code", "submission",
                    "submissions", "students", "answer", "include", "homework", "hw", "assignment",
                    "download", "downloads", "제출물", "과제"});
}

std::string stem_of(const std::string& step, bool is_file) {
  const std::size_t ending = archive_ending(step);
  if (ending > 0 || !is_file) return step.substr(0, step.size() - ending);
  return step.substr(0, step.rfind('.'));
}

HandedFile piece_at(const Item& item, const std::string& path) {
  const Strings steps = split_at(path, '/');
  HandedFile piece{&item, join(steps, "/"), {}};
  for (const std::string& step : steps)
    piece.hints.push_back(stem_of(step, &step == &steps.back() && !item.is_folder));
  return piece;
}

Senders one_sender(const Download& download, const std::string& id) {
  Sender sender{id, id};
  for (const Item& item : download.items()) {
    HandedFile& piece = sender.pieces.emplace_back(piece_at(item, item.path));
    piece.own_folders = piece.hints.size();
  }
  return {Lms::none, {sender}, {}, {}};
}

Senders senders_by_name(const Download& download, const ProblemNames& problems,
                        const Recognisers& known) {
  if (is_hub_repository(download)) return one_sender(download, download.name());
  Labeller labeller(download.name(), problems, known.is_student);
  std::vector<const Item*> code;
  for (const Item& item : download.items()) {
    if (known.is_code(item)) code.push_back(&item);
  }
  labeller.find_wrappers(code);
  labeller.find_sections(code, known.fits_student);

  Senders result;
  std::map<std::string, std::map<std::string, std::size_t>> positions;  // by label and section
  for (const Item& item : download.items()) {
    const std::optional<Label> label = labeller.label_of(item);
    if (!label) {
      result.strays.push_back(&item);
      continue;
    }
    HandedFile piece = piece_at(item, item.path);
    piece.hints[label->step] = label->problems + label->attempt;
    piece.own_folders = piece.hints.size() - 1 - label->step;
    const auto [position, is_new] =
        positions[label->of_file ? lower_case(label->text) : label->text].emplace(
            label->section, result.senders.size());
    if (is_new) result.senders.push_back({label->text, label->text, {}, false});
    Sender& sender = result.senders[position->second];
    sender.is_firm |= !label->of_file || known.is_code(item);
    sender.pieces.push_back(std::move(piece));
  }
  for (const auto& [label, sections] : positions) {
    for (const auto& [section, position] : sections) {
      Sender& sender = result.senders[position];
      sender.has_namesake = sections.size() > 1;
      if (sender.has_namesake && !section.empty()) sender.id = section + "/" + sender.id;
    }
  }
  return result;
}

}  // namespace grader
