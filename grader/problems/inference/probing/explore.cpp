#include "problems/inference/probing/explore.hpp"

#include <set>

#include "problems/inference/probing/text_form.hpp"

namespace grader::probing {
namespace {

constexpr int reads_of_whole = 12'000;
constexpr int reads_of_start = 300;

Orders with(Orders orders, Order order) {
  orders.push_back(std::move(order));
  return orders;
}

/// The first read of the outermost loop that was still going at the end.
Site looping_site(const Trace& trace) {
  std::set<Site> late;
  for (std::size_t i = trace.reads.size() / 2; i < trace.reads.size(); ++i)
    late.insert(trace.reads[i].site);
  for (const Read& read : trace.reads) {
    if (read.starts_line && late.contains(read.site)) return read.site;
  }
  throw Stuck();
}

Order closing_for(Site site, Probe& probe, const Orders& orders, const Strings& inputs) {
  Strings lines;
  if (!inputs.empty() && !trim(inputs.front()).empty())
    lines.emplace_back(split_lines(trim(inputs.front())).back().substr(0, 100));
  lines.insert(lines.end(), {"0", "<", "-1", ">"});
  lines.insert(lines.end(), probe.words().begin(), probe.words().end());
  for (const std::string& line : lines) {
    const Order order{Order::Kind::closing, site, line};
    const Trace trace = probe.invent(0, with(orders, order), reads_of_start);
    if (trace.ending == Trace::Ending::complete) return order;
    if (trace.ending == Trace::Ending::endless && looping_site(trace) != site) return order;
  }
  throw Stuck();
}

/// Those of `texts` that pass the check which says what `read` may hold. That is the check which
/// the most of them pass, among those that refuse nonsense.
std::optional<Strings> passing_texts(const Read& read, const Strings& texts, Probe& probe,
                                     const Orders& orders) {
  const auto failures_of = [&](const std::string& text) {
    std::set<Site> checks;
    const Order order{Order::Kind::word, read.site, text};
    for (const Failure& failure : probe.invent(0, with(orders, order), reads_of_start).failures)
      checks.insert(failure.check);
    return checks;
  };
  std::map<Site, Strings> passing;
  for (const Site check : failures_of(std::string(texts.front().size(), '`'))) passing[check];
  for (std::size_t i = 0; i < texts.size() && !passing.empty(); ++i) {
    const std::set<Site> failed = failures_of(texts[i]);
    for (auto& [check, passed] : passing) {
      if (!failed.contains(check)) passed.push_back(texts[i]);
    }
  }
  Strings most;
  for (const auto& [check, passed] : passing) most = passed.size() > most.size() ? passed : most;
  return most.empty() ? std::nullopt : std::optional(most);
}

/// For a read whose pattern allows nearly anything: the letters or else the words that it takes.
Orders contents_of(const Read& read, Probe& probe, const Orders& orders) {
  const auto length = std::min<std::int64_t>(std::max<std::int64_t>(9, read.low), read.high);
  Strings runs;
  for (char letter = '!'; letter <= '~'; ++letter)
    runs.emplace_back(std::clamp<std::int64_t>(length, 1, 100), letter);
  if (const auto passed = passing_texts(read, runs, probe, orders)) {
    std::string alphabet;
    for (const std::string& run : *passed) alphabet += run[0];
    return {{Order::Kind::alphabet, read.site, alphabet}};
  }
  Orders words;
  if (probe.words().empty()) return words;
  for (const std::string& word :
       passing_texts(read, probe.words(), probe, orders).value_or(Strings{}))
    words.push_back({Order::Kind::word, read.site, word});
  return words;
}

Orders needed_orders(Probe& probe, const Strings& inputs) {
  constexpr int most_steps = 8;
  constexpr std::size_t wide = 90;
  Orders orders;
  std::set<Site> tried;
  for (int step = 0; step < most_steps; ++step) {
    const Trace trace = probe.invent(0, orders, reads_of_whole);
    const auto open = std::ranges::find_if(trace.reads, [&](const Read& read) {
      return read.is_text() && tried.insert(read.site).second &&
             form_of(read.pattern).letters.size() >= wide;
    });
    if (open != trace.reads.end()) {
      for (Order& order : contents_of(*open, probe, orders)) orders.push_back(std::move(order));
    } else if (trace.ending == Trace::Ending::endless) {
      orders.push_back(closing_for(looping_site(trace), probe, orders, inputs));
    } else {
      break;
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

Exploration explore(Probe& probe, const Strings& inputs) {
  Exploration found{needed_orders(probe, inputs), {}};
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
