#include "problems/inference/probing/narrowings.hpp"

#include "problems/inference/probing/formula.hpp"

namespace grader::probing {
namespace {

using Ends = std::pair<Wide, Wide>;
using Narrowing = std::function<Ends(Wide, Wide)>;

/// The expressions for all counts and lengths, in one text.
std::string sizes_in(const Draft& draft) {
  Strings sizes;
  for (const Part& part : draft.parts) sizes.insert(sizes.end(), {part.count.low, part.count.high});
  for (const Field& field : draft.fields) {
    const Range size = field.items.value_or(field.length);
    sizes.insert(sizes.end(), {size.low, size.high});
  }
  return join(sizes, ";");
}

bool names(std::string expressions, const Field& field) {
  std::ranges::replace_if(expressions, [](char c) { return !is_name_letter(c); }, ' ');
  return is_one_of(field.name, split_words(expressions));
}

bool is_depended_on(const Draft& draft, const Field& field) {
  return field.is_size ||
         std::ranges::any_of(draft.fields,
                             [&](const Field& other) {
                               return names(other.values.low + ";" + other.values.high, field);
                             }) ||
         names(sizes_in(draft), field);
}

/// Empty unless it is a number between two constants.
std::optional<Ends> ends_of(const Draft& draft, const Field& field) {
  if (field.kind > Field::Kind::real) return std::nullopt;
  const Ends low = draft.extent(field.values.low);
  const Ends high = draft.extent(field.values.high);
  if (low.first != low.second || high.first != high.second) return std::nullopt;
  return Ends{low.first, high.first};
}

std::vector<Narrowing> narrowings(bool to_few) {
  if (to_few) {
    return {[](Wide low, Wide high) { return Ends{low, std::min(high, low + 2)}; },
            [](Wide low, Wide) { return Ends{low, low + 1}; },
            [](Wide, Wide high) { return Ends{high, high}; },
            [](Wide low, Wide) { return Ends{low, low}; }};
  }
  std::vector<Narrowing> all{
      [](Wide low, Wide high) { return Ends{std::max<Wide>(low, 1), high}; }};
  for (Wide cap = 1'000'000'000'000'000; cap > 1; cap /= 10) {
    all.emplace_back(
        [cap](Wide low, Wide high) { return Ends{std::max(low, -cap), std::min(high, cap)}; });
  }
  all.emplace_back([](Wide low, Wide high) { return Ends{(low + high) / 2 + 1, high}; });
  all.emplace_back([](Wide low, Wide high) { return Ends{high - (high - low) / 10, high}; });
  return all;
}

void narrow_field(Draft& draft, Field& field, const Narrowing& narrowing) {
  const std::optional<Ends> old = ends_of(draft, field);
  if (!old) return;
  const auto [low, high] = narrowing(old->first, old->second);
  if (low > high) return;
  if (low > old->first) field.values.low = spelled(low);
  if (high < old->second) field.values.high = spelled(high);
  if (low > old->first || high < old->second) draft.guess(narrowed(field));
}

/// An expression for the greatest of the sizes that are known before that field; empty if none is.
std::string size_before(const Draft& draft, std::size_t field) {
  const std::string all = sizes_in(draft);
  Strings sizes;
  for (const Variable& variable : variables_after(draft, field, false)) {
    const Field& other = draft.fields[variable.field];
    if (variable.kind == Variable::Kind::value && other.kind == Field::Kind::integer &&
        names(all, other))
      sizes.insert(sizes.begin(), other.name);
  }
  return sizes.size() > 1 ? "max(" + join(sizes, ", ") + ")" : join(sizes, "");
}

}  // namespace

std::vector<Change> narrower_ranges(const Draft& draft, bool to_few) {
  using Group = std::vector<std::size_t>;
  std::vector<Group> groups;
  Group all;
  for (const Part& part : draft.parts) {
    Group line;
    for (const std::size_t index : part.fields) {
      const Field& field = draft.fields[index];
      if (!ends_of(draft, field) || is_depended_on(draft, field)) continue;
      groups.push_back({index});
      line.push_back(index);
      all.push_back(index);
    }
    if (line.size() > 1) groups.push_back(line);
  }
  groups.push_back(all);
  std::vector<Change> changes;
  for (const Narrowing& narrowing : narrowings(to_few)) {
    for (const Group& group : groups) {
      changes.emplace_back([=](Draft& own) {
        for (const std::size_t index : group) narrow_field(own, own.fields[index], narrowing);
      });
    }
  }
  return changes;
}

bool keeps_sizes(const Draft& wide, const Draft& narrow) {
  return sizes_in(wide) == sizes_in(narrow) &&
         std::ranges::equal(wide.fields, narrow.fields, [&](const Field& old, const Field& now) {
           return old.values == now.values || !is_depended_on(wide, old);
         });
}

std::optional<Draft> only_when_large(const Draft& wide, Draft narrow, Wide least) {
  const auto threshold = [&](const std::string& size) {
    return spelled(std::clamp<Wide>(wide.extent(size).second, 1, least));
  };
  for (std::size_t index = 0; index < wide.fields.size(); ++index) {
    const Range& old = wide.fields[index].values;
    Range& now = narrow.fields[index].values;
    if (now == old) continue;
    const std::string size = size_before(wide, index);
    const auto from = ends_of(wide, wide.fields[index]);
    const auto to = ends_of(narrow, narrow.fields[index]);
    if (!from || !to) continue;
    const Wide enough = std::min<Wide>(100, (from->second - from->first) / 3);
    if (size.empty() && to->second - to->first < enough) return std::nullopt;
    if (size.empty()) continue;
    const std::string step = fmt::format("*min(1, {}/{})", size, threshold(size));
    if (now.low != old.low) now.low = old.low + "+" + spelled(to->first - from->first) + step;
    if (now.high != old.high) now.high = old.high + "-" + spelled(from->second - to->second) + step;
  }
  for (std::size_t part = 0; part < wide.parts.size(); ++part) {
    const std::string size = size_before(wide, wide.first_field(part));
    for (std::string& condition : narrow.parts[part].conditions) {
      if (!size.empty() && !is_one_of(condition, wide.parts[part].conditions))
        condition = fmt::format("{} < {} or {}", size, threshold(size), condition);
    }
  }
  return narrow;
}

}  // namespace grader::probing
