// Follows each page of docs/tutorials as its reader would, in a fresh folder.
//
// A block of code under "Save this as `NAME`:" becomes that file. In a `console` block, a line that
// starts with "$ " is a command. It must exit with 0, or with N if it ends in "# exits with N". The
// lines under it must be among those that it prints, in that order, and "…" stands for any text.

#include <fnmatch.h>

#include <regex>

#include "e2e/harness.hpp"

namespace grader::e2e {
namespace {

/// A fenced block of Markdown.
struct CodeBlock {
  std::string caption;  ///< the last line of text above it
  std::string language;
  Strings lines;
};

struct Command {
  std::string text;
  Strings shown_output;
};

std::vector<CodeBlock> code_blocks_in(std::string_view markdown) {
  std::vector<CodeBlock> blocks;
  std::string caption;
  bool is_inside = false;
  for (const std::string_view line : split_lines(markdown)) {
    if (line.starts_with("```")) {
      is_inside = !is_inside;
      if (is_inside)
        blocks.push_back(
            {.caption = caption, .language = std::string(line.substr(3)), .lines = {}});
    } else if (is_inside) {
      blocks.back().lines.emplace_back(line);
    } else if (!line.empty()) {
      caption = line;
    }
  }
  return blocks;
}

std::vector<Command> commands_in(const CodeBlock& block) {
  std::vector<Command> commands;
  for (const std::string& line : block.lines) {
    if (line.starts_with("$ ")) {
      commands.push_back({.text = line.substr(2), .shown_output = {}});
    } else if (!line.empty()) {
      commands.at(commands.size() - 1).shown_output.push_back(line);
    }
  }
  return commands;
}

int expected_status(const Command& command) {
  std::smatch found;
  const bool is_stated =
      std::regex_search(command.text, found, std::regex(R"(# exits with (\d)$)"));
  return is_stated ? std::stoi(found[1]) : 0;
}

bool line_fits(const std::string& shown, std::string_view printed) {
  const std::string literal = std::regex_replace(shown, std::regex(R"([*?\[\\])"), R"(\$&)");
  return fnmatch(replace_all(literal, "…", "*").c_str(), std::string(trim_end(printed)).c_str(),
                 0) == 0;
}

class Tutorial : public testing::Test {
 protected:
  Tutorial() { shell_.variables["PATH"].insert(0, (installation() / "bin:").string()); }

  void follow(const std::string& page) {
    const fs::path folder = GRADER_SOURCE_DIR "/docs/tutorials";
    const std::regex saving("[Ss]ave this as `([^`]+)`:$");
    for (const CodeBlock& block : code_blocks_in(open_file(folder / page).text())) {
      if (std::smatch name; std::regex_search(block.caption, name, saving)) {
        shell_.write(working_folder_ / name.str(1), join(block.lines, "\n") + "\n");
      } else if (block.language == "console") {
        for (const Command& command : commands_in(block)) ASSERT_NO_FATAL_FAILURE(run(command));
      }
    }
    EXPECT_GT(lines_checked_, 0);
  }

 private:
  void run(const Command& command) {
    SCOPED_TRACE(command.text);
    const Reply reply = shell_.run({"bash", "-ec", "cd \"$0\"\n" + command.text, working_folder_});
    ASSERT_EQ(reply.status, expected_status(command)) << reply;
    if (command.text.starts_with("cd ")) working_folder_ /= command.text.substr(3);

    const std::string output = reply.out + reply.err;
    const std::vector<std::string_view> printed = split_lines(output);
    auto next = printed.begin();
    for (const std::string& shown : command.shown_output) {
      next = std::find_if(next, printed.end(), [&](auto line) { return line_fits(shown, line); });
      ASSERT_TRUE(next != printed.end()) << "It does not print: " << shown << "\n" << reply;
      ++next;
      ++lines_checked_;
    }
  }

  Shell shell_;
  fs::path working_folder_ = ".";
  int lines_checked_ = 0;
};

TEST_F(Tutorial, ForAStudent) {
  follow("student.md");
}

TEST_F(Tutorial, ForAnInstructor) {
  follow("instructor.md");
}

TEST_F(Tutorial, ForCi) {
  follow("ci.md");
}

}  // namespace
}  // namespace grader::e2e
