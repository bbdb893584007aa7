#include <list>
#include <set>

#include "cli/installation.hpp"
#include "cli/invocation.hpp"
#include "judging/judge/schedule.hpp"
#include "languages/cpp/preamble.hpp"
#include "languages/cpp/precompiled.hpp"
#include "languages/cpp/sanitizers.hpp"
#include "languages/family.hpp"
#include "problems/testset/test_set.hpp"

namespace grader {
namespace {

struct CacheFlags {
  std::string action = "info";
  Strings problems;
  std::string language;
  std::string headers;
  std::string like;  ///< a source, for a job in the background

  bool names_nothing() const { return problems.empty() && language.empty() && headers.empty(); }

  void declare(Parser& parser) {
    parser.choice("ACTION", {"info", "warm", "clear"}, action, tr("info, warm or clear"));
    parser.list("PROBLEM", "", problems, tr("What to warm; by default all"));
    parser.option("-l,--language", "ID", language,
                  tr("Warm this compiler, and only the problems named"));
    parser.option("--headers", "LIST", headers,
                  tr("Precompile these C++ headers, such as iostream,map"));
    parser.hidden_option("--like", like);
    declare_jobs(parser);
    declare_sandbox(parser);
    parser.require("info | clear | warm [PROBLEM…] [--language ID] [--headers LIST]",
                   [this] { return action == "warm" || names_nothing(); });
  }
};

std::vector<FoundProblem> problems_to_warm(const CacheFlags& flags, const Invocation& invocation) {
  const Catalog catalog = invocation.catalog();
  std::vector<FoundProblem> problems;
  std::vector<Message> faults;
  if (flags.names_nothing()) problems = catalog.all(faults);
  if (!faults.empty()) throw InputError(faults.front());
  for (const std::string& name : flags.problems) problems.push_back(catalog.find(name));
  return problems;
}

Strings named_headers(const std::string& list, const Language& language) {
  if (!family_of(language).building.precompiles_headers) {
    throw InputError(tr("--headers is only for C++"));
  }
  const Strings headers = split_words(replace_all(list, ",", " "));
  for (const std::string& header : headers) {
    if (cpp::is_standard_header(header)) continue;
    throw InputError(
        tr("--headers: '{}' is not a standard header that can be precompiled", header));
  }
  return headers;
}

/// Unless one is named, those that an extension picks.
std::vector<const Language*> languages_to_warm(const CacheFlags& flags, const Config& config) {
  if (!flags.language.empty()) return {&config.language(flags.language)};
  std::vector<const Language*> languages{config.language_of("main.cpp")};
  for (const Family* family : families()) {
    const Building& building = family->building;
    const Language* picked = config.language_of("main" + family->extensions.front());
    const bool gains = building.shortcuts != nullptr || building.prepare != nullptr;
    if (flags.headers.empty() && gains && picked != languages.front()) languages.push_back(picked);
  }
  std::erase(languages, nullptr);
  return languages;
}

/// Programs whose compiles are to be made fast, the most useful first. `traced` keeps the languages
/// made for them.
std::vector<Submission> programs_in(const Language& language, const CacheFlags& flags,
                                    const Config& config, std::list<Language>& traced) {
  std::vector<Submission> programs;
  const auto add = [&](const Language& own, const std::string& source) {
    programs.push_back({{{"main" + own.extensions.front(), source}}, &own});
  };
  const bool precompiles = family_of(language).building.precompiles_headers;
  Strings sources =
      precompiles ? cpp::common_sources(language, flags.like) : Strings{language.check};
  if (!flags.like.empty()) sources.insert(sources.begin(), flags.like);
  if (!flags.headers.empty())
    sources = {cpp::source_including(named_headers(flags.headers, language))};
  for (const std::string& source : sources) add(language, source);
  if (!precompiles || sources.empty()) return programs;
  const bool has_streams = contains(sources.front(), "<iostream>");
  const bool has_all = contains(sources.front(), cpp::whole_library);
  const std::string basic = has_all ? sources.front() : cpp::source_including({"iostream"});
  // Explanations and warnings compile again with sanitizers.
  if (!language.sanitize.empty() && (has_all || (has_streams && !flags.like.empty())))
    add(traced.emplace_back(cpp::tracing_languages(language, config).front()), basic);
  if (!language.fallback.empty() && has_streams && !flags.like.empty())
    add(config.language(language.fallback), basic);
  return programs;
}

void warm_compilers(const CacheFlags& flags, const Invocation& invocation,
                    const std::optional<fs::path>& set) {
  JudgingContext context(invocation, invocation.config(set));
  // Whoever has removed the cache must not see a job in the background bring it back.
  if (!flags.like.empty()) context.cache.stay_removed();
  std::list<Language> traced;
  std::vector<Recipe> recipes;
  context.workshop.protection();  // a sandbox that cannot start is not a missing language
  for (const Language* language : languages_to_warm(flags, context.config)) {
    try {
      for (const Submission& program : programs_in(*language, flags, context.config, traced))
        recipes.push_back(context.workshop.plan(program, std::nullopt, invocation.stop));
    } catch (const JudgeError&) {
      if (!flags.language.empty() || !flags.headers.empty()) throw;
    }
  }
  run_in_order(recipes.size(), invocation.jobs(), invocation.stop,
               [&](std::size_t i, const std::stop_token& stop) {
                 context.workshop.compiler().make_shortcut(recipes[i], stop);
                 return flags.like.empty() || is_folder(cache_path());
               });
}

void warm(const CacheFlags& flags, const Invocation& invocation) {
  const StatusLine status;
  const std::vector<FoundProblem> problems = problems_to_warm(flags, invocation);
  std::set<std::optional<fs::path>> sets;  // each may have compile commands of its own
  for (const FoundProblem& found : problems) sets.insert(found.set);
  if (sets.empty()) sets.insert(invocation.catalog().sets().front());
  status.show(tr("  Precompiling…").in(invocation.locale));
  for (const auto& set : sets) warm_compilers(flags, invocation, set);
  for (const FoundProblem& found : problems) {
    OpenProblem opened = invocation.open(found);
    const Problem& problem = opened.problem;
    status.show(Page({invocation.locale}).add(tr("  Making the tests of {}…", problem.id)).text());
    JudgingContext context(invocation, opened.config, {problem.folder});
    TestSet tests(problem, context.workshop);
    run_in_order(problem.tests.size(), invocation.jobs(), invocation.stop,
                 [&](std::size_t i, const std::stop_token& stop) {
                   tests.load(problem.tests[i], stop);
                   return true;
                 });
    invocation.settle(opened.problem, context.workshop);
  }
}

ExitStatus run_cache(const CacheFlags& flags, const Invocation& invocation) {
  const std::string& action = flags.action;
  const Cache cache(cache_path(), invocation.config(std::nullopt).cache_size, invocation.log);
  if (action == "clear") cache.clear();
  if (!flags.like.empty()) {
    warm(flags, invocation);
    return ExitStatus::done;
  }
  if (action == "warm" && probe_cache(cache).problem.empty()) warm(flags, invocation);
  const CacheView view = action == "warm" ? probe_cache(cache) : describe_cache(cache);
  invocation.report(view);
  return view.problem.empty() ? ExitStatus::done : ExitStatus::rejected;
}

}  // namespace

Command cache_command() {
  return {"cache", tr("Inspect, fill or empty the cache"), run_cache};
}

}  // namespace grader
