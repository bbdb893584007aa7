#include "problems/inference/probing/explore.hpp"

#include <set>

#include "problems/inference/probing/numbers.hpp"
#include "problems/inference/probing/text_form.hpp"

namespace grader::probing {
namespace {

constexpr int reads_of_whole = 12'000;

Orders with(Orders orders, Order order) {
  orders.push_back(std::move(order));
  return orders;
}

/// The first read of the outermost loop that was still going at the end.
std::optional<Site> looping_site(const Trace& trace) {
  std::set<Site> late;
  for (std::size_t i = trace.reads.size() / 2; i < trace.reads.size(); ++i)
    late.insert(trace.reads[i].site);
  for (const Read& read : trace.reads) {
    if (read.starts_line && late.contains(read.site)) return read.site;
  }
  return std::nullopt;
}

/// `orders` and the line that ends the loop in which `endless` was caught, if one is found.
std::optional<Orders> with_closing(const Orders& orders, const Trace& endless, Probe& probe,
                                   const Strings& inputs) {
  const std::optional<Site> site = looping_site(endless);
  if (!site || endless.ending != Trace::Ending::endless) return std::nullopt;
  Strings lines;
  if (!inputs.empty() && !trim(inputs.front()).empty())
    lines.emplace_back(split_lines(trim(inputs.front())).back().substr(0, 100));
  lines.insert(lines.end(), {"0", "<", "-1", ">"});
  lines.insert(lines.end(), probe.words().begin(), probe.words().end());
  lines.insert(lines.end(), {"0.0", "0.00", "0 0.0", "0 0.00"});
  for (const std::string& line : lines) {
    Orders closed = with(orders, {Order::Kind::closing, *site, line});
    const Trace trace = probe.invent(0, closed, reads_of_start);
    if (trace.ending == Trace::Ending::complete ||
        (trace.ending == Trace::Ending::endless && looping_site(trace) != site))
      return closed;
  }
  return std::nullopt;
}

/// A validator may read up to the end of the input, and then object that no closing line came.
Orders with_missed_closing(const Orders& orders, const Trace& refused, Probe& probe,
                           const Strings& inputs) {
  const Orders endless = with(orders, {Order::Kind::endless, 0, "-"});
  const auto closed =
      with_closing(endless, probe.invent(0, endless, reads_of_start), probe, inputs);
  if (!closed) return orders;
  const Trace trace = probe.invent(0, *closed, reads_of_whole);
  const bool helps = trace.ending == Trace::Ending::complete &&
                     std::ranges::count(trace.failures, refused.failures.back()) == 0;
  return helps ? *closed : orders;
}

/// Finds out what a read takes whose pattern allows nearly anything.
class ContentFinder {
 public:
  ContentFinder(const Read& read, Probe& probe, const Orders& orders)
      : read_(read), probe_(probe), orders_(orders) {}

  /// Its letters, or else its words, or nothing.
  Orders find() {
    Strings runs;
    for (char letter = '!'; letter <= '~'; ++letter) runs.emplace_back(length_, letter);
    const Strings passed = passing(runs);
    Orders found;
    for (const std::string& word : passed.empty() ? passing(probe_.words()) : Strings{})
      found.push_back({Order::Kind::word, read_.site, word});
    if (passed.empty() || may_hold(passed.back(), nonsense)) return found;
    std::string alphabet =
        read_.kind == Read::Kind::line && may_hold(passed.back(), ' ') ? " " : "";
    for (const std::string& run : passed) alphabet += run[0];
    return {{Order::Kind::alphabet, read_.site, alphabet}};
  }

 private:
  static constexpr char nonsense = '`';

  std::set<Site> failures_of(const std::string& text) {
    std::set<Site> checks;
    for (const Failure& failure : probe_.invent_with(orders_, read_.site, text).failures)
      checks.insert(failure.check);
    return checks;
  }

  /// Whether that letter does no harm inside a text. A validator may look at only its first few.
  bool may_hold(const std::string& text, char letter) {
    return text.size() > 2 &&
           failures_of(std::string(text).replace(1, 1, 1, letter)) == failures_of(text);
  }

  /// Those that pass the check on contents. Of the checks that refuse nonsense, that is the one
  /// which the most pass.
  Strings passing(const Strings& texts) {
    std::map<Site, Strings> by_check;
    for (const Site check : failures_of(std::string(length_, nonsense))) by_check[check];
    for (std::size_t i = 0; i < texts.size() && !by_check.empty(); ++i) {
      const std::set<Site> failed = failures_of(texts[i]);
      for (auto& [check, passed] : by_check) {
        if (!failed.contains(check)) passed.push_back(texts[i]);
      }
    }
    Strings most;
    for (const auto& [check, passed] : by_check) most = passed.size() > most.size() ? passed : most;
    return most;
  }

  const Read& read_;
  Probe& probe_;
  const Orders& orders_;
  const std::size_t length_ =
      std::clamp<std::int64_t>(std::min(std::max<std::int64_t>(9, read_.low), read_.high), 1, 100);
};

bool is_wide(const Read& read) {
  constexpr std::size_t wide = 90;
  return form_of(read.pattern).letters.size() >= wide;
}

Orders needed_orders(Probe& probe, const Strings& inputs, bool finds_numbers) {
  constexpr int most_steps = 16;
  Orders orders;
  std::set<Site> tried;
  for (int step = 0; step < most_steps; ++step) {
    const Trace trace = probe.invent(0, orders, reads_of_whole);
    const auto open = std::ranges::find_if(trace.reads, [&](const Read& read) {
      return read.is_text() && tried.insert(read.site).second && (finds_numbers || is_wide(read));
    });
    if (open != trace.reads.end()) {
      Orders found = finds_numbers ? numbers_in(*open, probe, orders) : Orders{};
      if (found.empty() && is_wide(*open)) found = ContentFinder(*open, probe, orders).find();
      orders.insert(orders.end(), found.begin(), found.end());
    } else if (trace.ending == Trace::Ending::endless) {
      const std::optional<Orders> closed = with_closing(orders, trace, probe, inputs);
      if (!closed) throw Stuck();
      orders = *closed;
    } else {
      return trace.failures.empty() ? orders : with_missed_closing(orders, trace, probe, inputs);
    }
  }
  return orders;
}

/// A validator that has been led past a failed check often crashes after its last read. Such traces
/// serve if there are too few others.
std::vector<Trace> whole_traces(Probe& probe, const Orders& orders) {
  constexpr std::uint64_t seeds = 16;
  constexpr std::size_t enough = 5;
  std::vector<Trace> complete;
  std::vector<Trace> broken;
  for (std::uint64_t seed = 1; seed <= seeds && broken.size() < 2 * enough; ++seed) {
    Trace trace = probe.invent(seed, orders, reads_of_whole);
    if (trace.reads.empty()) continue;
    if (trace.ending == Trace::Ending::complete) {
      complete.push_back(std::move(trace));
    } else if (trace.ending == Trace::Ending::broken) {
      broken.push_back(std::move(trace));
    }
  }
  if (complete.size() < enough) complete.insert(complete.end(), broken.begin(), broken.end());
  if (complete.size() < enough) throw Stuck();
  return complete;
}

/// The first few integers that other reads follow. Bounds such as `min(n, 1000)` show their other
/// half only when one of these is large.
std::vector<Site> sites_to_raise(const Trace& trace) {
  constexpr std::size_t most = 8;
  std::set<Site> seen;
  std::vector<Site> sites;
  for (const Read& read : trace.reads) {
    if (seen.insert(read.site).second && read.kind == Read::Kind::integer && read.items < 0 &&
        read.site != trace.reads.back().site && sites.size() < most)
      sites.push_back(read.site);
  }
  return sites;
}

}  // namespace

Exploration explore(Probe& probe, const Strings& inputs, bool finds_numbers) {
  Exploration found{needed_orders(probe, inputs, finds_numbers), {}};
  if (finds_numbers && std::ranges::count(found.orders, Order::Kind::number, &Order::kind) == 0)
    throw Stuck();
  found.traces = whole_traces(probe, found.orders);
  found.whole = found.traces.size();
  for (const Site site : sites_to_raise(found.traces.front())) {
    const Orders raised = with(found.orders, {Order::Kind::high, site, "-"});
    for (const std::uint64_t seed : {1, 2})
      found.traces.push_back(probe.invent(seed, raised, reads_of_start));
  }
  return found;
}

}  // namespace grader::probing
