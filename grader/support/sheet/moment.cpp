// The only use of cctz, which knows the time zones. Its own parser reads one fixed form.

#include "support/sheet/moment.hpp"

#include <cctz/time_zone.h>

#include <array>
#include <cmath>
#include <optional>

#include "support/base/display.hpp"
#include "support/base/error.hpp"
#include "support/base/names.hpp"
#include "support/base/units.hpp"

namespace grader {
namespace {

constexpr std::size_t longest_date = 100;

/// `+09:00`, `-0500`, `+9`.
std::optional<Seconds> offset_in(std::string_view text) {
  if (!text.starts_with('+') && !text.starts_with('-')) return std::nullopt;
  const std::string digits = replace_all(text.substr(1), ":", "");
  if (!is_digits(digits) || digits.size() > 4) return std::nullopt;
  const int number = std::stoi(digits) * (digits.size() <= 2 ? 100 : 1);
  if (number > 1400 || number % 100 >= 60) return std::nullopt;
  return Seconds((text[0] == '-' ? -60 : 60) * (number / 100 * 60 + number % 100));
}

std::optional<cctz::time_zone> zone_named(std::string name) {
  const std::string lower = lower_case(name);
  if (is_one_of(lower, {"z", "utc", "gmt"})) return cctz::utc_time_zone();
  if (is_one_of(lower, {"kst", "jst"})) name = "+09:00";
  if (lower.starts_with("utc") || lower.starts_with("gmt")) name.erase(0, 3);
  if (const auto offset = offset_in(name)) return cctz::fixed_time_zone(*offset);
  // `EST` and its like name files too, but ignore summer time.
  cctz::time_zone zone;
  const bool is_place =
      contains(name, "/") && !name.starts_with('/') && !contains_any(name, {".", ":"});
  if (is_place && cctz::load_time_zone(name, &zone)) return zone;
  return std::nullopt;
}

/// In English or German, as a whole or by its first letters.
int month_named(const std::string& word) {
  constexpr std::array<std::string_view, 24> months{
      "january", "february", "march",     "april",   "may",      "june",
      "july",    "august",   "september", "october", "november", "december",
      "januar",  "februar",  "märz",      "april",   "mai",      "juni",
      "juli",    "august",   "september", "oktober", "november", "dezember"};
  for (std::size_t i = 0; i < months.size() && word.size() >= 3; ++i) {
    if (months.at(i).starts_with(word)) return static_cast<int>(i) % 12 + 1;
  }
  return 0;
}

bool is_filler(const std::string& word) {
  for (const std::string_view day :
       {"monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday", "montag",
        "dienstag", "mittwoch", "donnerstag", "freitag", "samstag", "sonntag"}) {
    if (word.size() >= 3 && day.starts_with(word)) return true;
  }
  return word.ends_with("요일") ||
         is_one_of(word, {"t", "at", "of", "st", "nd", "rd", "th", "년", "월", "화", "수", "목",
                          "금", "토", "일", "분", "초"});
}

/// A date's text, taken apart.
struct Spelling {
  Strings date;  ///< its numbers
  std::vector<int> clock;
  int month = 0;
  std::optional<bool> afternoon;
  std::string zone;
  bool dotted = false;  ///< as in 4.3.2027
  bool readable = true;

  explicit Spelling(std::string text) {
    for (const char* half : {"a", "p"}) {
      text = replace_all(text, fmt::format("{}.m.", half), fmt::format("{}m", half));
    }
    take_zone(text);
    const std::vector<NamePart> parts = parts_of_name(text, true);
    for (std::size_t i = 0; i < parts.size(); ++i) {
      const NamePart& part = parts[i];
      const bool is_last = i + 1 == parts.size();
      if (!is_digits(part.folded)) {
        take_word(part.folded, is_last);
        continue;
      }
      const char before = part.begin > 0 ? text[part.begin - 1] : ' ';
      const std::string next = is_last ? "" : parts[i + 1].folded;
      if (clock.size() == 3 && (before == '.' || before == ',')) continue;  // a fraction
      const bool of_clock =
          before == ':' || text[part.end] == ':' || is_one_of(next, {"am", "pm", "시", "분", "초"});
      readable &= part.folded.size() <= (of_clock ? 2U : 4U);
      if (!readable) return;
      if (next == "월" && month == 0 && !of_clock && parts[i + 1].begin == part.end) {
        month = std::stoi(part.folded);
        continue;
      }
      if (of_clock) clock.push_back(std::stoi(part.folded));
      if (!of_clock) date.push_back(part.folded);
      dotted |= !of_clock && date.size() == 1 && text[part.end] == '.';
    }
    readable &= date.size() == (month == 0 ? 3U : 2U) && clock.size() <= 3;
  }

  bool is_all_numbers_year_last() const { return readable && month == 0 && date[0].size() <= 2; }

 private:
  void take_zone(std::string& text) {
    const std::size_t time = text.find(':');
    const std::size_t last = text.rfind(' ') + 1;
    std::size_t start = time == std::string::npos ? time : text.find_first_of("+-", time);
    if (last > 0 && zone_named(text.substr(last))) start = last;
    if (start == std::string::npos) return;
    zone = text.substr(start);
    text.erase(start);
  }

  void take_word(const std::string& word, bool is_last) {
    if (is_one_of(word, {"am", "오전", "pm", "오후"})) {
      afternoon = word == "pm" || word == "오후";
    } else if (month == 0 && month_named(word) > 0) {
      month = month_named(word);
    } else if (word != "시" && !is_filler(word)) {
      readable &= is_last && zone.empty();
      zone = word;
    }
  }
};

InputError bad_date(std::string_view text, const Message& fault) {
  return InputError(tr("'{}' {}; write it like 2027-03-04 23:59",
                       printable_line(shorten(text, longest_date)), fault));
}

/// The year, the month and the day.
std::array<int, 3> day_in(const Spelling& spelling, DateOrder order, std::string_view text) {
  const Strings& date = spelling.date;
  const int first = std::stoi(date[0]);
  const int second = std::stoi(date[1]);
  const int last = std::stoi(date.back());
  const int year = date.back().size() == 2 ? 2000 + last : last;
  if (spelling.month > 0 && date[0].size() == 4) return {first, spelling.month, second};
  if (spelling.month > 0) return {year, spelling.month, first};
  if (date[0].size() == 4) return {first, second, last};
  if (date[2].size() != 4) {
    throw bad_date(text, tr("does not show which number is the year"));
  }
  if (first > 12 || spelling.dotted || first == second) order = DateOrder::day_first;
  if (second > 12) order = DateOrder::month_first;
  if (order == DateOrder::unknown) {
    throw bad_date(text, tr("does not show which number is the month"));
  }
  if (order == DateOrder::day_first) return {year, second, first};
  return {year, first, second};
}

std::optional<Seconds> unit_named(std::string word) {
  if (word.size() > 1 && word.ends_with('s')) word.pop_back();
  if (is_one_of(word, {"w", "week", "주"})) return std::chrono::weeks(1);
  if (is_one_of(word, {"d", "day", "일"})) return std::chrono::days(1);
  if (is_one_of(word, {"h", "hr", "hour", "시간"})) return std::chrono::hours(1);
  if (is_one_of(word, {"m", "min", "minute", "분"})) return std::chrono::minutes(1);
  if (is_one_of(word, {"s", "sec", "second", "초"})) return Seconds(1);
  return std::nullopt;
}

}  // namespace

DateOrder date_order_of(const Strings& dates) {
  bool day_first = false;
  bool month_first = false;
  for (const std::string& text : dates) {
    const Spelling spelling(text.substr(0, longest_date));
    if (!spelling.is_all_numbers_year_last()) continue;
    day_first |= std::stoi(spelling.date[0]) > 12;
    month_first |= std::stoi(spelling.date[1]) > 12;
  }
  if (day_first == month_first) return DateOrder::unknown;
  return day_first ? DateOrder::day_first : DateOrder::month_first;
}

void check_zone(const std::string& zone) {
  if (zone_named(zone)) return;
  throw InputError(
      tr("unknown time zone '{}'; write one like Asia/Seoul, UTC or +09:00", printable_line(zone)));
}

WrittenMoment parse_moment(std::string_view text, const std::string& zone, DateOrder order) {
  const Message no_date = tr("is not a date");
  if (text.size() > longest_date) throw bad_date(text, no_date);
  Spelling spelling{std::string(trim(text))};
  if (!spelling.readable) throw bad_date(text, no_date);
  const auto [year, month, day] = day_in(spelling, order, text);
  const bool has_time = !spelling.clock.empty();
  const bool has_seconds = spelling.clock.size() == 3;
  std::vector<int>& clock = spelling.clock;
  clock.resize(3);
  if (spelling.afternoon && clock[0] <= 12)
    clock[0] = clock[0] % 12 + (*spelling.afternoon ? 12 : 0);
  const cctz::civil_day whole_day(year, month, day);
  if (year < 1970 || whole_day.month() != month || whole_day.day() != day || clock[1] > 59 ||
      clock[2] > 59 || clock[0] * 3600 + clock[1] * 60 + clock[2] > 24 * 3600) {
    throw bad_date(text, no_date);
  }
  const cctz::civil_second civil(year, month, day, clock[0], clock[1], clock[2]);
  const bool has_own = zone_named(spelling.zone).has_value();
  const std::string& name = has_own ? spelling.zone : zone;
  const std::optional<cctz::time_zone> place = zone_named(name);
  const Moment moment = place ? place->lookup(civil).pre : Moment{};
  if (!has_own && !spelling.zone.empty() &&
      (!place || lower_case(place->lookup(moment).abbr) != spelling.zone)) {
    throw bad_date(text, tr("ends in neither a time nor a known time zone"));
  }
  if (!place) {
    throw InputError(
        tr("'{}' needs a time zone; add a line like timezone: Asia/Seoul", printable_line(text)));
  }
  const bool to_midnight = !has_time || (!has_seconds && clock[0] == 23 && clock[1] == 59);
  const Moment day_end = place->lookup(cctz::civil_second(whole_day + 1)).pre - Seconds(1);
  return {moment, has_time, to_midnight ? day_end : moment, name};
}

std::string to_iso(Moment moment, const std::string& zone) {
  const std::optional<cctz::time_zone> place = zone_named(zone);
  return cctz::format(place ? "%Y-%m-%dT%H:%M:%S%Ez" : "%Y-%m-%dT%H:%M:%SZ", moment,
                      place.value_or(cctz::utc_time_zone()));
}

Period parse_period(std::string_view text) {
  constexpr double longest = 10.0 * 366 * 24 * 3600;
  constexpr const char* numerals = "0123456789.";
  const std::string spelt = replace_all(lower_case(trim(text)), " ", "");
  double total = spelt.empty() ? -1 : 0;
  double days = 0;
  for (std::size_t at = 0; at < spelt.size() && total >= 0 && spelt != "0";) {
    const std::size_t unit_at = std::min(spelt.find_first_not_of(numerals, at), spelt.size());
    const std::size_t end = std::min(spelt.find_first_of(numerals, unit_at), spelt.size());
    const auto count = parse_number(unit_at == 0 ? "1" : spelt.substr(at, unit_at - at));
    const auto unit = unit_named(spelt.substr(unit_at, end - unit_at));
    total = count && unit ? total + *count * static_cast<double>(unit->count()) : -1;
    if (count && unit >= std::chrono::days(1))
      days += *count * static_cast<double>(*unit / std::chrono::days(1));
    at = end;
  }
  if (total >= 0 && total <= longest) {
    const auto whole_days = static_cast<std::int64_t>(days);
    return {whole_days, Seconds(std::llround(total)) - std::chrono::days(whole_days)};
  }
  throw InputError(
      tr("'{}' is not a length of time, such as 2 days or 1h 30m", printable_line(text)));
}

Moment after(Moment start, const Period& period, const std::string& zone) {
  if (period.days == 0) return start + period.rest;
  const cctz::time_zone place = zone_named(zone).value_or(cctz::utc_time_zone());
  const auto found = place.lookup(place.lookup(start).cs + period.days * 24 * 3600);
  // Of a time that occurs twice or never, the later reading, in the student's favour.
  return std::max(found.pre, found.post) + period.rest;
}

Message period_text(Seconds period) {
  const std::int64_t seconds = period.count();
  const std::int64_t hours = seconds / 3600 % 24;
  const std::int64_t minutes = seconds / 60 % 60;
  const auto and_then = [](std::int64_t count, const Message& text) {
    return count == 0 ? Message{} : verbatim(" ") + text;
  };
  if (seconds >= 86400) return tr("{} d", seconds / 86400) + and_then(hours, tr("{} h", hours));
  if (seconds >= 3600) return tr("{} h", seconds / 3600) + and_then(minutes, tr("{} min", minutes));
  if (seconds >= 60)
    return tr("{} min", seconds / 60) + and_then(seconds % 60, tr("{} s", seconds % 60));
  return tr("{} s", seconds);
}

}  // namespace grader
