// The names that learning systems give to the files of a download.

#include <set>

#include "course/handin/sender.hpp"
#include "support/base/display.hpp"
#include "support/base/error.hpp"

namespace grader {
namespace {

/// What one step of a path says.
struct LmsName {
  std::string id;
  std::string name;
  std::string original;  ///< the student's own name for the file, if the step is one
  std::string stamp{};
  std::int64_t upload = 0;
  bool late = false;
};

bool is_serial(std::string_view text) {
  return is_digits(text) && text[0] != '0' && text.size() <= 18;
}

/// `NAME[_LATE]_USERID_FILEID_original`, or `[LATE_]anon_ID_FILEID_original`.
std::optional<LmsName> canvas_name(const std::string& step) {
  const bool anonymous = step.starts_with("anon_") || step.starts_with("LATE_anon_");
  for (std::size_t at = step.find('_'); at != std::string::npos; at = step.find('_', at + 1)) {
    const std::size_t second = step.find('_', at + 1);
    if (second == std::string::npos) break;
    LmsName found{step.substr(at + 1, second - at - 1), step.substr(0, at),
                  step.substr(second + 1)};
    if (anonymous ? !found.name.ends_with("anon") : !is_serial(found.id)) continue;
    if (!is_one_of(found.original, {"text.html", "link.html"})) {
      const std::size_t third = found.original.find('_');
      if (third == std::string::npos || !is_serial(found.original.substr(0, third))) continue;
      found.upload = std::stoll(found.original);
      found.original.erase(0, third + 1);
    }
    found.late = anonymous ? step.starts_with("LATE_") : lower_case(found.name).ends_with("_late");
    if (found.late && !anonymous) found.name.resize(found.name.size() - 5);
    if (anonymous) found.name = found.id;
    return found;
  }
  return std::nullopt;
}

/// `Full Name_PARTICIPANT_assignsubmission_file[_[original]]`, or likewise with a team's name and
/// its group's number. Those who are in no team have no number.
std::optional<LmsName> moodle_name(const std::string& step) {
  constexpr std::string_view mark = "_assignsubmission_";
  const std::size_t at = step.find(mark);
  if (at == 0 || at == std::string::npos) return std::nullopt;
  const std::size_t number = step.rfind('_', at - 1);
  const std::size_t rest = step.find('_', at + mark.size());
  const std::string original = rest == std::string::npos ? "" : step.substr(rest + 1);
  if (number == std::string::npos) return LmsName{step.substr(0, at), step.substr(0, at), original};
  const LmsName found{step.substr(number + 1, at - number - 1), step.substr(0, number), original};
  return is_digits(found.id) ? std::optional(found) : std::nullopt;
}

/// `TITLE_USERNAME_attempt_YYYY-MM-DD-hh-mm-ss` and then `_original`, or `.txt` for the receipt.
/// Both the title and the user name may hold `_`, so the id is the two together.
std::optional<LmsName> blackboard_name(const std::string& step) {
  constexpr std::string_view shape = "0000-00-00-00-00-00";
  for (const std::string_view mark : {"_attempt_", "_시도_"}) {
    const std::size_t at = step.find(mark);
    if (at == std::string::npos || step.size() < at + mark.size() + shape.size() + 2) continue;
    std::string stamp = step.substr(at + mark.size(), shape.size());
    const auto fits = [](char c, char model) { return model == '-' ? c == '-' : is_digit(c); };
    if (!std::equal(stamp.begin(), stamp.end(), shape.begin(), fits)) continue;
    stamp[10] = ' ';
    stamp[13] = stamp[16] = ':';
    const std::string rest = step.substr(at + mark.size() + shape.size());
    return LmsName{step.substr(0, at), "", rest == ".txt" ? "" : rest.substr(1), stamp};
  }
  return std::nullopt;
}

struct LmsFile {
  const Item* item;
  LmsName says;
  std::string step;
  std::string below;  ///< the rest of the path, from its `/`
};

using NameReader = std::optional<LmsName> (*)(const std::string&);

/// The length of the path of the plain folders that hold everything.
std::size_t wrapping_of(const std::vector<Item>& items) {
  std::string shared = items.empty() ? "" : items.front().path;
  for (const Item& item : items) {
    while (!item.path.starts_with(shared)) shared.pop_back();
  }
  std::size_t length = 0;
  for (const std::string& step : split_at(shared.substr(0, shared.rfind('/') + 1), '/')) {
    if (archive_ending(step) > 0) break;
    length += step.size() + 1;
  }
  return length;
}

/// The first `skipped` bytes of its path are not the system's.
std::optional<LmsFile> lms_file(const Item& item, NameReader read, std::size_t skipped) {
  std::size_t end = 0;
  for (const std::string& step : split_at(item.path, '/')) {
    end += step.size() + (end > 0 ? 1 : 0);
    if (auto says = end > skipped ? read(step) : std::nullopt)
      return LmsFile{&item, std::move(*says), step, item.path.substr(end)};
  }
  return std::nullopt;
}

/// `kim_20231234_2178_main.cpp`, `hw_3_20231234_kim.cpp` and `kim_2027_12_25_a.cpp` only look like
/// Canvas's: a part means something else, or one id has several names.
bool is_really_canvas(const std::vector<LmsFile>& files, const ProblemNames& problems,
                      const std::function<bool(const std::string&)>& is_student) {
  std::map<std::string, std::string> names;
  std::size_t odd = 0;
  for (const LmsFile& file : files) {
    const LmsName& says = file.says;
    const std::string upload = std::to_string(says.upload);
    const bool is_work = names_nobody(says.name) || problems.named(says.name) ||
                         is_one_of(folded(says.name), {"boj", "lab", "week", "pa", "ps", "quiz"});
    if (is_work || problems.named(upload) || (is_student(upload) && !is_student(says.id)) ||
        names.emplace(says.id, says.name).first->second != says.name)
      ++odd;
  }
  return 2 * odd < files.size();
}

/// The receipts know each student's user name, and the names that Blackboard has mangled.
class Receipts {
 public:
  Receipts(const std::vector<LmsFile>& files, const Download& download) {
    for (const LmsFile& file : files) {
      try {
        if (file.says.original.empty()) read(file.says.id, download.text_of(*file.item));
      } catch (const InputError&) {
        continue;  // the file's own name still tells most of it
      }
    }
    for (const LmsFile& file : files) {
      const std::string& both = file.says.id;
      if (&file == files.data()) shared_start_ = both;
      while (!both.starts_with(shared_start_)) shared_start_.pop_back();
    }
    shared_start_.resize(shared_start_.rfind('_') + 1);
  }

  void correct(LmsFile& file) const {
    LmsName& says = file.says;
    if (const auto found = originals_.find(file.step); found != originals_.end())
      says.original = found->second;
    if (const auto found = people_.find(says.id); found != people_.end()) {
      std::tie(says.id, says.name) = found->second;
    } else {
      const bool titled = !title_.empty() && says.id.starts_with(title_);
      says.name = says.id.erase(0, (titled ? title_ : shared_start_).size());
    }
  }

 private:
  void read(const std::string& both, const std::string& receipt) {
    std::string original;
    const std::string text = composed(receipt);
    for (const std::string_view line : split_lines(text)) {
      const std::size_t colon = std::min(line.find(':'), line.size());
      const std::string label = folded(line.substr(0, colon));
      const std::string value = printable_line(trim(line.substr(std::min(colon + 1, line.size()))));
      const std::size_t open = value.rfind('(');
      // Only the first line: a student's own comments come further down.
      if (line.data() == text.data() && open != std::string::npos && value.ends_with(')')) {
        const std::string user = value.substr(open + 1, value.size() - open - 2);
        people_[both] = {user, std::string(trim(value.substr(0, open)))};
        if (both.ends_with("_" + user)) title_ = both.substr(0, both.size() - user.size());
      }
      if (is_one_of(label, {"originalfilename", "원본파일이름", "원래파일이름"})) original = value;
      if (is_one_of(label, {"filename", "파일이름"}) && value.starts_with(both + "_") &&
          !original.empty() && !contains(original, "/") && !original.starts_with('.'))
        originals_[value] = original;
    }
  }

  std::map<std::string, std::pair<std::string, std::string>> people_;
  std::map<std::string, std::string> originals_;
  std::string title_;
  std::string shared_start_;
};

/// Canvas calls a file that is handed in again `util-1.h`, and after many times `util-UUID.h`. Its
/// extension may have several parts, as in `util-1.test.js`.
void drop_repeat_number(std::string& name) {
  constexpr std::string_view uuid = "-00000000-0000-0000-0000-000000000000";
  const auto fits = [](char model, char c) {
    return model == '-' ? c == '-' : is_digit(c) || (c >= 'a' && c <= 'f');
  };
  for (std::size_t dash = name.find('-', 1); dash != std::string::npos;
       dash = name.find('-', dash + 1)) {
    const std::string_view mark = std::string_view(name).substr(dash, name.find('.', dash) - dash);
    if (!is_digits(mark.substr(1)) && !std::ranges::equal(uuid, mark, fits)) continue;
    name.erase(dash, mark.size());
    return;
  }
}

Senders gathered(Lms lms, std::vector<LmsFile> files, const Download& download) {
  Senders result{lms, {}, {}, {}};
  if (lms == Lms::blackboard) {
    const Receipts receipts(files, download);
    for (LmsFile& file : files) receipts.correct(file);
  }
  std::map<std::string, std::size_t> positions;
  std::set<const Item*> taken;
  for (const LmsFile& file : files) {
    const LmsName& says = file.says;
    taken.insert(file.item);
    const auto [position, is_new] = positions.emplace(says.id, result.senders.size());
    if (is_new) result.senders.push_back({says.id, says.name});
    if (lms == Lms::blackboard && says.original.empty()) {
      result.receipts.push_back(file.item);
      continue;
    }
    HandedFile piece = piece_at(*file.item, says.original + file.below);
    if (lms == Lms::canvas && file.below.empty()) {
      piece.given_name = piece.path;
      drop_repeat_number(piece.path);
    }
    piece.stamp = says.stamp;
    piece.upload = says.upload;
    piece.upload_name = says.original;
    drop_repeat_number(piece.upload_name);
    piece.upload_name = folded(stem_of(piece.upload_name, true));
    piece.marked_late = says.late;
    result.senders[position->second].pieces.push_back(std::move(piece));
  }
  // Blackboard keeps what a student typed in the receipt itself.
  for (const LmsFile& file : files) {
    std::vector<HandedFile>& pieces = result.senders[positions.at(file.says.id)].pieces;
    if (!pieces.empty()) continue;
    pieces.push_back(piece_at(*file.item, "text.html"));
    std::erase(result.receipts, file.item);
  }
  for (const Item& item : download.items()) {
    if (!taken.contains(&item)) result.strays.push_back(&item);
  }
  return result;
}

}  // namespace

std::optional<Senders> senders_by_lms(const Download& download, const ProblemNames& problems,
                                      const Recognisers& known) {
  for (const auto& [lms, read] : {std::pair<Lms, NameReader>{Lms::moodle, moodle_name},
                                  {Lms::blackboard, blackboard_name},
                                  {Lms::canvas, canvas_name}}) {
    // Canvas names only files, and `hw_3_2027_spring/` would pass for one.
    const std::size_t skipped = lms == Lms::canvas ? wrapping_of(download.items()) : 0;
    std::vector<LmsFile> files;
    std::set<std::string> coders;
    std::set<fs::path> other_places;
    for (const Item& item : download.items()) {
      std::optional<LmsFile> file = lms_file(item, read, skipped);
      if (known.is_code(item) && file) coders.insert(file->says.id);
      if (known.is_code(item) && !file) other_places.insert(fs::path(item.path).parent_path());
      if (file) files.push_back(std::move(*file));
    }
    if (files.empty() || 3 * files.size() < download.items().size() ||
        coders.size() < other_places.size())
      continue;
    if (lms != Lms::canvas || is_really_canvas(files, problems, known.is_student))
      return gathered(lms, std::move(files), download);
  }
  return std::nullopt;
}

}  // namespace grader
