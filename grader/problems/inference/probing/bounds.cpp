#include "problems/inference/probing/bounds.hpp"

#include <set>

#include "problems/inference/probing/pattern.hpp"
#include "problems/inference/probing/text_form.hpp"

namespace grader::probing {
namespace {

struct Seen {
  std::size_t trace;
  std::size_t position;
  const Read* read;
};

/// What the names of all reads start with, so that `a_1` and `a_2` give `a`.
std::string name_from(const std::vector<Seen>& reads) {
  std::string common = reads.front().read->name;
  for (const Seen& seen : reads) {
    const auto differs = std::ranges::mismatch(common, seen.read->name).in1;
    if (differs == common.end()) continue;
    common.erase(differs, common.end());
    common.erase(common.find_last_not_of("0123456789") + 1);
  }
  for (char& c : common) c = std::isalnum(static_cast<unsigned char>(c)) != 0 ? c : ' ';
  const std::string name = join(split_words(common), "_");
  if (name.empty()) return reads.front().read->is_text() ? "s" : "x";
  return is_digit(name[0]) || lower_case(name) == "null" ? "x_" + name : name;
}

std::string from_millionths(std::int64_t value) {
  constexpr Wide million = 1'000'000;
  const Wide size = value < 0 ? -Wide{value} : value;
  std::string places = fmt::format("{:06}", size % million);
  places.erase(std::max<std::size_t>(places.find_last_not_of('0') + 1, 1));
  return fmt::format("{}{}.{}", value < 0 ? "-" : "", size / million, places);
}

void make_integer(Draft& draft, std::size_t index) {
  Field& field = draft.fields[index];
  if (field.kind != Field::Kind::text) return;
  const Wide digits = std::clamp<Wide>(draft.most(field.length), 1, most_digits);
  const std::string greatest(static_cast<std::size_t>(digits), '9');
  const bool has_zero = contains(field.first, "0");
  field.kind = Field::Kind::integer;
  field.values = {contains(field.first, "-") ? "-" + greatest : has_zero ? "0" : "1", greatest};
}

class Bounder {
 public:
  Bounder(Folding& folding, const History& history)
      : folding_(folding), history_(history), reads_(draft_.fields.size()) {
    const std::vector<Trace>& traces = history.exploration().traces;
    for (std::size_t field = 0; field < reads_.size(); ++field) {
      for (std::size_t trace = 0; trace < traces.size(); ++trace) {
        for (const std::size_t position : history.positions(trace, field))
          reads_[field].push_back({trace, position, &traces[trace].reads[position]});
      }
      if (reads_[field].empty()) throw Stuck();
    }
  }

  void block(const std::vector<std::size_t>& parts) {
    for (const std::size_t index : parts) {
      Part& part = draft_.parts[index];
      if (part.kind == Part::Kind::repeat) part.count = count_of(index);
      for (const std::size_t field : part.fields) describe(field);
      block(part.body);
      if (part.kind == Part::Kind::choice) tell_apart(part);
    }
  }

 private:
  std::optional<std::string> formula(const Sightings& sightings, const Variables& variables) {
    const std::optional<Formula> found = fit(sightings, variables, history_, draft_);
    if (!found) return std::nullopt;
    for (const Variable& variable : found->variables) {
      declare(draft_, variable);
      draft_.fields[variable.field].is_size |= variable.kind != Variable::Kind::round;
    }
    return found->text;
  }

  Range size_from(const Sightings& sightings, const Variables& variables) {
    const std::optional<std::string> size = formula(sightings, variables);
    return size ? Range{*size, *size} : Range{"1", ""};
  }

  Range count_of(std::size_t repeat) {
    if (draft_.parts[repeat].until) return {"1", ""};
    if (described_ == draft_.fields.size()) throw Stuck();
    return size_from(folding_.rounds[repeat], variables_after(draft_, described_, false));
  }

  /// A bound that changes from round to round, as in `1..i`, is taken at its widest.
  std::string bound(std::size_t field, bool upper) {
    Sightings all;
    Sightings widest;
    for (const Seen& seen : reads_[field]) {
      all.push_back({seen.trace, seen.position + 1, upper ? seen.read->high : seen.read->low});
      if (seen.trace >= history_.exploration().whole) continue;
      if (widest.empty() || widest.back().trace != seen.trace) widest.push_back(all.back());
      if ((all.back().value > widest.back().value) == upper) widest.back() = all.back();
    }
    const Variables variables = variables_after(draft_, field, false);
    if (const auto exact = formula(all, variables)) return *exact;
    draft_.guess(tr("The validator works out a bound of {} in a way that is not described.",
                    draft_.fields[field].name));
    const auto [least, greatest] = std::ranges::minmax(all, {}, &Sighting::value);
    const std::string outermost = spelled((upper ? greatest : least).value);
    const std::optional<std::string> loose = formula(widest, variables);
    return loose && !integer_in(*loose) ? *loose : outermost;
  }

  void name(std::size_t field) {
    const auto [known, is_new] = names_.try_emplace(reads_[field].front().read->site);
    const std::string stem = name_from(reads_[field]);
    if (is_new) known->second = stem;
    for (int copy = 2; is_new && !taken_.insert(known->second).second; ++copy)
      known->second = fmt::format("{}{}{}", stem, is_digit(stem.back()) ? "_" : "", copy);
    draft_.fields[field].name = known->second;
  }

  void describe(std::size_t index) {
    Field& field = draft_.fields[index];
    const Read& first = *reads_[index].front().read;
    name(index);
    if (folding_.items.contains(index))
      field.items = size_from(folding_.items[index], variables_after(draft_, index, false));
    if (first.kind == Read::Kind::integer) field.values = {bound(index, false), bound(index, true)};
    if (first.kind == Read::Kind::real) {
      field.kind = Field::Kind::real;
      field.values = {from_millionths(first.low), from_millionths(first.high)};
      field.decimals =
          first.length < 0 ? 6 : static_cast<int>(std::min<std::int64_t>(first.length, 9));
    }
    if (first.is_text()) describe_text(index);
    for (const Order& order : history_.exploration().orders) {
      if (order.kind == Order::Kind::number && order.site == first.site)
        draft_.guess(narrowed(field));
    }
    described_ = index + 1;
  }

  /// The form of all its patterns together, narrowed by what the validator was found to take.
  TextForm text_form(std::size_t field) const {
    const Read& first = *reads_[field].front().read;
    TextForm form = form_of(first.pattern);
    std::set<std::string> patterns{first.pattern};
    for (const Seen& seen : reads_[field]) {
      if (!patterns.insert(seen.read->pattern).second) continue;
      const TextForm other = form_of(seen.read->pattern);
      form = {sorted_letters(form.letters + other.letters),
              sorted_letters(form.first + other.first),
              form.plain && other.plain,
              {}};
    }
    if (form.plain && (first.high > 1 || (form.words.size() > 12 && !draft_.fields[field].items)))
      form.words.clear();
    for (const Order& order : history_.exploration().orders) {
      if (order.site != first.site) continue;
      if (order.kind == Order::Kind::word) form.words.push_back(order.text);
      if (order.kind == Order::Kind::alphabet) {
        form.letters = form.first = order.text;
        form.pattern.clear();
      }
    }
    return form;
  }

  void describe_text(std::size_t index) {
    Field& field = draft_.fields[index];
    const Read& first = *reads_[index].front().read;
    const TextForm form = text_form(index);
    const auto is_number = [](const Seen& seen) { return integer_in(seen.read->text).has_value(); };
    const bool numeric = std::ranges::all_of(reads_[index], is_number);
    field.kind = form.words.empty() ? Field::Kind::text : Field::Kind::word;
    field.words = form.words;
    if (field.kind == Field::Kind::word) return;
    field.letters = form.letters;
    field.first = form.first;
    field.pattern = form.pattern;
    field.length = {bound(index, false), bound(index, true)};
    if (first.high >= grader_probe::Pattern::endless()) field.length.high.clear();
    if (first.kind == Read::Kind::token || !first.starts_line) {
      draft_.tighten(field.length, ">", "0");
      std::erase(field.letters, ' ');
    }
    if (field.first != form.letters || !contains(field.letters, " ")) std::erase(field.first, ' ');
    if (field.letters.empty() || field.first.empty()) throw Stuck();
    const bool is_short =
        !field.length.high.empty() && draft_.most(field.length) <= most_digits + 1;
    if (numeric &&
        (field.items ||
         (!form.plain && (is_short || (field.length.high.empty() && contains(form.letters, "-"))))))
      make_integer(draft_, index);
  }

  /// Finds the value that decides which line it is, and gives each line its own words for it.
  void tell_apart(const Part& choice) {
    for (std::size_t place = 0;; ++place) {
      std::map<std::string, std::set<std::size_t>> users;
      for (const std::size_t option : choice.body) {
        const std::vector<std::size_t>& fields = draft_.parts[option].fields;
        if (place == fields.size() || draft_.fields[fields[place]].items) return;
        for (const Seen& seen : reads_[fields[place]]) users[seen.read->text].insert(fields[place]);
      }
      if (std::ranges::any_of(users, [](const auto& user) { return user.second.size() > 1; }))
        continue;
      const Field& decider = draft_.fields[*users.begin()->second.begin()];
      if (decider.kind == Field::Kind::text ||
          (decider.kind == Field::Kind::integer &&
           draft_.most(decider.values) - draft_.extent(decider.values.low).first >=
               std::ssize(users)))
        draft_.guess(narrowed(decider));
      for (const auto& [word, fields] : users) draft_.fields[*fields.begin()].words.clear();
      for (const auto& [word, fields] : users) {
        draft_.fields[*fields.begin()].kind = Field::Kind::word;
        draft_.fields[*fields.begin()].words.push_back(word);
      }
      return;
    }
  }

  Folding& folding_;
  Draft& draft_ = folding_.draft;
  const History& history_;
  std::vector<std::vector<Seen>> reads_;
  std::map<Site, std::string> names_;
  std::set<std::string> taken_;
  std::size_t described_ = 0;  ///< the number of fields so far
};

}  // namespace

void declare(Draft& draft, Variable variable) {
  if (variable.kind == Variable::Kind::value) make_integer(draft, variable.field);
  if (variable.kind == Variable::Kind::round)
    draft.parts[draft.repeats_around(draft.fields[variable.field].line).front()].indexed = true;
}

void add_bounds(Folding& folding, const History& history) {
  Bounder(folding, history).block(folding.draft.top);
}

}  // namespace grader::probing
