#pragma once

// How a Result is stored and sent. See base/record.hpp.

#include "judging/judge/result.hpp"
#include "support/base/record.hpp"

namespace grader {

void map_fields(Of<Result> auto& v, auto map) {
  map(v, Field{"problem", v.problem}, Field{"file", v.file}, Field{"language", v.language},
      Field{"language_name", v.language_name}, Field{"sandbox", v.sandbox},
      Field{"cgroups", v.cgroups}, Field{"verdict", v.verdict}, Field{"time_limit", v.time_limit},
      Field{"memory_limit", v.memory_limit}, Field{"compile_output", v.compile_output},
      Field{"notes", v.notes}, Field{"tests", v.tests}, Field{"subtasks", v.subtasks},
      Field{"points", v.points}, Field{"best_points", v.best_points},
      Field{"failed_test", v.failed_test}, Field{"failure", v.failure},
      Field{"explanation", v.explanation}, Field{"wrong_output", v.wrong_output},
      Field{"coverage", v.coverage}, Field{"warnings", v.warnings},
      Field{"diagnosis", v.diagnosis});
}

void map_fields(Of<Diagnosis> auto& v, auto map) {
  map(v, Field{"suspects", v.suspects}, Field{"values", v.values}, Field{"fix", v.fix},
      Field{"why_no_fix", v.why_no_fix}, Field{"time", v.time});
}

void map_fields(Of<Suspect> auto& v, auto map) {
  map(v, Field{"file", v.file}, Field{"line", v.line}, Field{"source", v.source},
      Field{"reason", v.reason});
}

void map_fields(Of<ValueHistory> auto& v, auto map) {
  map(v, Field{"name", v.name}, Field{"values", v.values});
}

void map_fields(Of<Fix> auto& v, auto map) {
  map(v, Field{"edits", v.edits}, Field{"diff", v.diff}, Field{"summary", v.summary},
      Field{"tests", v.tests}, Field{"inputs", v.inputs});
}

void map_fields(Of<LineChange> auto& v, auto map) {
  map(v, Field{"file", v.file}, Field{"line", v.line}, Field{"before", v.before},
      Field{"after", v.after});
}

void map_fields(Of<Warning> auto& v, auto map) {
  map(v, Field{"message", v.message}, Field{"file", v.file}, Field{"line", v.line},
      Field{"example", v.example});
}

void map_fields(Of<TestResult> auto& v, auto map) {
  map(v, Field{"name", v.name}, Field{"verdict", v.verdict}, Field{"time", v.time},
      Field{"memory", v.memory}, Field{"message", v.message}, Field{"runs", v.runs},
      Field{"borderline", v.borderline}, Field{"approximate", v.memory_approximate},
      Field{"points", v.points}, Unkept{v.remark}, Field{"only_spacing", v.is_only_spacing},
      Field{"worth", v.worth}, Field{"hidden", v.is_hidden}, Field{"file", v.file},
      Field{"line", v.line});
}

void map_fields(Of<SubtaskResult> auto& v, auto map) {
  map(v, Field{"name", v.name}, Field{"points", v.points}, Field{"verdict", v.verdict},
      Field{"score", v.score});
}

void map_fields(Of<Coverage> auto& v, auto map) {
  map(v, Field{"tests", v.tests}, Field{"samples_only", v.samples_only},
      Field{"full_size", v.full_size});
}

void map_fields(Of<Excerpt> auto& v, auto map) {
  map(v, Field{"text", v.text}, Field{"complete", v.complete});
}

void map_fields(Of<Failure> auto& v, auto map) {
  map(v, Field{"input", v.input}, Field{"expected", v.expected}, Field{"actual", v.actual},
      Field{"errors", v.errors}, Field{"read_input", v.read_input},
      Field{"interactive", v.interactive}, Field{"outcome", v.outcome}, Unkept{v.output},
      Unkept{v.exit_code});
}

void map_fields(Of<Explanation> auto& v, auto map) {
  map(v, Field{"counterexample", v.counterexample}, Field{"crash", v.crash},
      Field{"growth", v.growth}, Field{"notes", v.notes}, Field{"inputs_tried", v.inputs_tried},
      Field{"time", v.time}, Field{"budget", v.budget}, Field{"complete", v.complete});
}

void map_fields(Of<Counterexample> auto& v, auto map) {
  map(v, Field{"input", v.input}, Field{"expected", v.expected}, Field{"actual", v.actual},
      Field{"verdict", v.verdict}, Field{"message", v.message}, Field{"errors", v.errors},
      Field{"interactive", v.interactive}, Field{"checked", v.checked},
      Field{"pictures", v.pictures}, Field{"rerun", v.rerun}, Field{"inferred", v.inferred});
}

void map_fields(Of<Crash> auto& v, auto map) {
  map(v, Field{"kind", v.kind}, Field{"message", v.message}, Field{"file", v.file},
      Field{"line", v.line}, Field{"source", v.source}, Field{"is_exception", v.is_exception});
}

void map_fields(Of<Growth> auto& v, auto map) {
  map(v, Field{"of_memory", v.of_memory}, Field{"variable", v.variable}, Field{"points", v.points},
      Field{"exponent", v.exponent}, Field{"reference_exponent", v.reference_exponent},
      Field{"message", v.message});
}

void map_fields(Of<Growth::Point> auto& v, auto map) {
  map(v, Field{"size", v.size}, Field{"time", v.time}, Field{"memory", v.memory},
      Field{"finished", v.finished});
}

void map_fields(Of<input::Picture> auto& v, auto map) {
  map.one_of(v, Alternative<input::GridPicture>{"grid"}, Alternative<input::GraphPicture>{"graph"});
}

void map_fields(Of<input::GridPicture> auto& v, auto map) {
  map(v, Field{"name", v.name}, Field{"rows", v.rows});
}

void map_fields(Of<input::GridPicture::Cell> auto& v, auto map) {
  map(v, Field{"kind", v.kind}, Field{"mark", v.mark});
}

void map_fields(Of<input::GraphPicture> auto& v, auto map) {
  map(v, Field{"vertices", v.vertices}, Field{"first", v.first}, Field{"directed", v.directed},
      Field{"root", v.root}, Field{"edges", v.edges});
}

void map_fields(Of<input::GraphPicture::Edge> auto& v, auto map) {
  map(v, Field{"from", v.from}, Field{"to", v.to}, Field{"weight", v.weight});
}

}  // namespace grader
