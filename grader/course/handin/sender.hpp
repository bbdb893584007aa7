#pragma once

// Who handed in each file, as far as its path says.

#include "course/handin/download.hpp"
#include "course/handin/problem_names.hpp"

namespace grader {

enum class Lms { none, canvas, moodle, blackboard };

/// A file, as part of what one student handed in.
struct HandedFile {
  const Item* item = nullptr;
  std::string path;             ///< as its author named it
  Strings hints;                ///< the names that may tell its problem, the outermost first
  std::string stamp{};          ///< when the system took that attempt, in the class's time zone
  std::int64_t upload = 0;      ///< rises with each file that the system takes
  std::string upload_name{};    ///< the same for a file that is handed in again
  bool marked_late = false;     ///< by the system
  std::size_t own_folders = 0;  ///< how many of those above it are its student's alone
  std::string given_name{};     ///< with the `-1` that Canvas, or else its author, gave it
};

struct Sender {
  std::string id;
  std::string name;
  std::vector<HandedFile> pieces{};
  bool is_firm = true;        ///< false for a loose file that is no program: it may be nobody's
  bool has_namesake = false;  ///< in another section's folder
};

struct Senders {
  Lms lms = Lms::none;
  std::vector<Sender> senders;
  std::vector<const Item*> strays;
  std::vector<const Item*> receipts;
};

/// The piece at `path`, with each step of that as a hint.
HandedFile piece_at(const Item& item, const std::string& path);

/// A step of a path, without the extension of a file or an archive.
std::string stem_of(const std::string& step, bool is_file);

/// Whether it is a word such as `src` or `homework`.
bool names_nobody(const std::string& label);

struct Recognisers {
  std::function<bool(const Item&)> is_code;
  std::function<bool(const std::string&)> is_student;    ///< all of an id or a name on the roster
  std::function<bool(const std::string&)> fits_student;  ///< by its parts
};

/// Empty unless the names are those of a download from Canvas, Moodle or Blackboard.
std::optional<Senders> senders_by_lms(const Download& download, const ProblemNames& problems,
                                      const Recognisers& known);

/// By the first step of each path that is more than a problem's name or a word like `src`.
Senders senders_by_name(const Download& download, const ProblemNames& problems,
                        const Recognisers& known);

/// All of it as one student's.
Senders one_sender(const Download& download, const std::string& id);

}  // namespace grader
