#include "judging/explain/seen_ranges.hpp"

namespace grader {

SeenRanges::SeenRanges(const input::Description& description, const Strings& inputs)
    : description_(&description) {
  for (const std::string& input : inputs) widen(ranges_, input);
}

/// Returns whether the input is valid.
bool SeenRanges::widen(Ranges& ranges, const std::string& input) const {
  const std::optional<input::Parts> parts = input::take_apart(*description_, input);
  if (!parts) return false;
  input::for_each_part(*parts, [&](const input::Part& part) {
    const void* form = std::visit([](const void* own) { return own; }, part.form);
    const auto see = [&](int measure, std::int64_t value) {
      input::Span& span =
          ranges.try_emplace({form, measure}, input::Span{value, value}).first->second;
      span = {std::min(span.low, value), std::max(span.high, value)};
    };
    for (int measure = 1;
         const std::int64_t size :
         {std::ssize(part.values), std::ssize(part.rounds), std::ssize(part.edges), part.width})
      see(measure++, size);
    for (const std::int64_t value : part.values) see(0, value);
  });
  return true;
}

bool SeenRanges::admit(const std::string& input) const {
  Ranges own;
  return widen(own, input) && std::ranges::all_of(own, [&](const auto& entry) {
           const auto seen = ranges_.find(entry.first);
           return seen != ranges_.end() && seen->second.low <= entry.second.low &&
                  entry.second.high <= seen->second.high;
         });
}

}  // namespace grader
