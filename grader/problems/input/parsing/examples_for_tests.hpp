#pragma once

#include "problems/input/parsing/parse.hpp"

namespace grader::input {

/// `elements` is a YAML list without its brackets.
inline Description described(const std::string& elements,
                             const std::vector<Argument>* arguments = nullptr) {
  return parse_description(Node::parse("input: [" + elements + "]", "p.yaml").at("input"),
                           arguments);
}

/// Descriptions of functions, each with its parameters.
inline std::vector<std::pair<std::string, std::vector<Argument>>> example_functions() {
  using enum Argument::Scalar;
  return {
      {"array: {length: 0..9, values: 1..20, distinct: true, column: true}, line: {k: 0..len(a), "
       "b: [true, false], w: [up, down]}, string: {length: 0..5, alphabet: 'a,]\"가'}",
       {{"a", int32, 1}, {"k", int32, 0}, {"b", boolean, 0}, {"w", string, 0}, {"s", string, 0}}},
      {"grid: {rows: 1..3, cols: 1..3, cells: \".#\"}, grid: {rows: 2, cols: 1..3, values: 0..2}",
       {{"g", string, 1}, {"h", int32, 2}}},
      {"line: {n: 2..5}, graph: {vertices: n, edges: 0..6}, tree: {vertices: 1..5, format: "
       "parents}, "
       "tree: {vertices: n, format: parents, weights: 1..9}",
       {{"n", int32, 0}, {"g", int32, 2}, {"p", int32, 1}, {"q", int32, 2}}},
      {"repeat: {count: 0..5, distinct: true, each: {one_of: [line: {op: [1], x: 1..3}, line: {op: "
       "[2], y: 0..1, z: 0..1}]}}, repeat: {count: 1..3, each: {array: {length: 0..3, values: "
       "0.5..2.5}}}",
       {{"q", int32, 2}, {"r", real, 2}}},
      {"array: {length: 1..9, values: 0..20}, require: sum(a) == 20, string: {pattern: "
       "'[a\"]+(,b)*', "
       "length: 1..9}, require: \"count(s[i] == 'a') >= 1\", grid: {rows: {n: 1..3}, cols: n, "
       "values: "
       "0..5}, require: 'g[i][j] == g[j][i]', repeat: {count: 0..6, distinct: x, sorted: -y, each: "
       "{line: {x: 1..6, y: 1..6}}}",
       {{"a", int32, 1}, {"s", string, 0}, {"g", int32, 2}, {"r", int32, 2}}},
      {"tree: {vertices: 1..6, format: children}, graph: {vertices: 1..4, format: matrix}, graph: "
       "{vertices: 1..4, format: matrix, cells: NY}, tree: {vertices: 1..5, format: parents, root: "
       "0, "
       "roots: 1..}, tree: {vertices: 1..4, weights: {c: 1..9, d: 1..1e10}}",
       {{"t", int32, 2}, {"m", int32, 2}, {"y", string, 1}, {"f", int32, 1}, {"e", int64, 2}}}};
}

/// What the first release could describe. A test pins the bytes that these give.
inline Strings first_descriptions() {
  const std::string counts = "line: {n: 1..40, m: 0..200}, graph: {vertices: n, edges: m, ";
  const std::string tree = "line: {n: 1..60}, tree: {vertices: n, ";
  const std::string sides = "line: {r: 1..12, c: 1..12}, grid: {rows: r, cols: c, ";
  return {
      "line: {a: -2^63..2^63-1, b: 0.0..1.0, c: {values: -5..5, decimals: 2}, d: [x, yy]}",
      "line: {a: 0..100, b: 0..100}, require: a + b <= 100",
      "line: {n: 1..300, k: 1..n}, array: {length: n, values: -1e9..1e9}",
      "line: {n: 0..300}, array: {length: n, values: 1..100000, sorted: true, distinct: true}",
      "line: {n: 1..300}, array: {length: n, permutation: true, column: true}",
      "line: {n: 1..50}, array: {length: n, permutation: true, values: 0..n-1}",
      "line: {n: 1..50, a: {length: n, values: 0.5..9.5, sorted: descending}, z: 1..2}",
      "array: {name: a, length: 0..50, values: 1..9}, line: {k: 0..len(a)}",
      "string: {length: 0..80, alphabet: a-z 가-힣}",
      "line: {s: {length: 1..9, alphabet: \"()\"}, t: {length: len(s), alphabet: +-*/}}",
      "line: {t: 1..100}, repeat: {count: t, total: {n: 500}, each: [line: {n: 2..500}, array: "
      "{length: n, values: 1..n}]}",
      "line: {t: 1..50}, repeat: {count: t, total: {s: 300}, each: {string: {name: s, length: "
      "1..100, alphabet: ab}}}",
      "line: {t: 1..9}, repeat: {count: t, total: {n: 90, m: 200}, each: [line: {n: 2..90, m: "
      "1..200}, graph: {vertices: n, edges: m, connected: true}]}",
      "repeat: {count: 1..40, until: 0 0, each: {line: {a: 1..9, b: 1..9}}}",
      "repeat: {count: 1..400, until: 0 0, total: {a: 500}, each: {line: {a: 0..300, b: 0..1}}}",
      "line: {n: 1..50}, repeat: {count: n, distinct: true, each: {line: {x: 0..9, y: 0..9}}}",
      "line: {n: 2..50, s: 1..n, e: 1..n}, require: s != e, require: n % 2 == 0",
      "string: {length: 1..50, alphabet: 0-9, first: 1-9}",
      "line: {n: 1..20}, one_of: [[require: n <= 10, line: {i: 1..n-1}], [require: n > 10, line: "
      "{j: 1..n}], line: {op: [x]}]",
      "repeat: {count: 0..40, each: {line: {a: 0..9}}}",
      "line: {n: 1..99, q: 1..99}, repeat: {count: q, each: {one_of: [line: {op: [1], i: 1..n, x: "
      "0..9}, line: {op: [2], l: 1..n, r: l..n}]}}",
      "line: {r: 1..300, c: 1..300}, require: r * c <= 900, grid: {rows: r, cols: c, values: "
      "-1e12..1e12}",
      sides + "cells: \".#\", route: {through: .}}",
      sides + "cells: \"01\", spaced: true, route: {from: top-right, to: bottom-left, through: 0}}",
      "line: {r: 2..12, c: 1..12}, grid: {rows: r, cols: c, cells: \".#SE~\", route: {from: S, to: "
      "E, through: [., \"~\"]}}",
      "line: {r: 3..8, c: 3..8}, grid: {rows: r, cols: c, values: 0..2, count: {2: 2..10, 0: 3..}}",
      sides + "values: 0..1, regions: {of: 1, size: 1..6, count: 1..}}",
      "line: {n: 6..12}, grid: {rows: n, cols: n, cells: \"~L\", regions: {of: L, size: 2..9, "
      "count: 2..3}}",
      counts + "weights: 1..1e9}",
      counts + "connected: true, first: 0, weights: -1.0..1.0}",
      counts + "simple: false}",
      counts + "loops: true, directed: true}",
      counts + "directed: true, acyclic: true, connected: from-first}",
      counts + "directed: true, acyclic: true, repeats: true}",
      counts + "directed: true, connected: strongly}",
      counts + "directed: true, connected: from-first, simple: false, format: adjacency}",
      counts + "format: adjacency, end: 0, repeats: true, weights: 1..2}",
      "line: {n: 1..40, m: 0..39}, graph: {vertices: n, edges: m, acyclic: true}",
      tree + "weights: 0..9}",
      tree + "directed: true}",
      tree + "format: parents}",
      tree + "format: parents, weights: 1..5, first: 0}",
      tree + "format: parents, root: -1, first: 0}",
      tree + "format: adjacency, end: -1, weights: 1..10000}",
  };
}

inline Strings pattern_descriptions() {
  return {
      "line: {t: {pattern: '<00..23>:<00..59>'}, d: {pattern: '<date>'}, n: {pattern: "
      "'<7..1234>'}}",
      "string: {pattern: '0|-?[1-9][0-9]{0,29}'}, line: {w: {pattern: '[a-c]{1,9}'}}",
      "string: {pattern: '[a-z가]+( [^a-z ]+)*', length: 1..60}",
      R"(line: {n: 2..60}, string: {pattern: '<S>', length: n, rules: {S: '(\(<S>\)|\[<S>\])*'}})",
      R"(string: {pattern: '<E>', length: 1..50, rules: {E: '<E>[-+]<T>|<T>', T: '<0..99>|\(<E>\)'}})",
      "repeat: {count: 0..20, until: {pattern: '-+'}, each: {line: {s: {pattern: '[-1]{1,3}'}}}}",
      "repeat: {count: 1..9, until: ['1', '1'], each: [line: {a: 1..2}, line: {b: 1..2}]}",
  };
}

inline Strings condition_descriptions() {
  const std::string list = "line: {n: 1..30}, array: {name: a, length: n, ";
  const std::string rows = "line: {n: 1..30}, repeat: {count: n, ";
  const std::string grid = "line: {n: 3..8}, grid: {name: g, rows: n, cols: n, ";
  return {
      "line: {a: 2..97, b: 1..99}, require: prime(a) and (b >= a or not b > 9), require: 'gcd(a + "
      "1, abs(b - 9)) <= 2'",
      list + "values: 0..2}, require: 'a[i] != a[i+1]', require: count(a > 0) >= 1",
      list + "values: 0..50}, require: 'a[i] < a[i+1]'",
      list + "values: 0..29, column: true}, require: 'a[i] <= n - i'",
      list + "values: 1..100, sorted: true}, require: sum(a) == 100",
      list +
          "values: 1..99, distinct: true}, line: {k: 1..98}, require: k < max(a) and min(a) <= 20",
      list + "values: 0.0..1.0, decimals: 2}, require: sum(a) <= 1",
      list + "values: 1..9}, require: distinct(a) <= 2",
      list + "permutation: true}, require: 'n == 1 or a[i] != i'",
      grid + "values: 0..9}, require: 'g[i][j] == g[j][i]', require: 'g[i][i] == 0'",
      grid +
          R"(cells: '.#'}, require: "count(g[i][j] == '#' for i) <= 1", require: "g[1][j] == '.' and g[n][j] == '.'")",
      rows + "distinct: [x, y], each: {line: {x: 1..n, y: 1..n}}}",
      rows +
          "distinct: [[x, y], s], each: {line: {x: 1..6, y: 1..6, s: {length: 1..4, alphabet: "
          "a-c}}}}",
      rows + "sorted: [-x, s], each: {line: {x: 1..3, s: {pattern: '<00..23>h'}}}}",
      rows + "each: {line: {l: 0..99, r: l..99}}}, require: 'r[i] < l[i+1]'",
      rows + "each: [line: {u: {pattern: '[ab]'}, v: [a, b, c]}, require: u != v]}",
      rows + "each: {line: {on: 0..9, off: 0..9}}}, require: 'sofar(on[i] - off[i]) >= 0'",
      rows +
          R"~(each: {one_of: [line: {op: [push], x: 1..9}, line: {op: [pop]}]}}, require: "sofar((op[i] == 'push') - (op[i] == 'pop')) >= 0")~",
      "line: {n: 1..9}, repeat: {count: n, index: r, each: {array: {name: a, length: r, values: "
      "0..9}}}, require: sum(a) >= 1",
  };
}

inline Strings graph_descriptions() {
  const std::string counts = "line: {n: 1..20, m: 0..60}, graph: {vertices: n, edges: m, ";
  const std::string tree = "line: {n: 1..26}, tree: {vertices: n, ";
  const std::string matrix = "line: {n: 1..9}, graph: {vertices: n, format: matrix";
  return {
      counts + "weights: {t: 1..60, c: 0.0..9.0}, distinct: true, rising: true, sorted: true}",
      counts + "directed: true, rising: true, connected: from-first}",
      counts +
          "directed: true, ends: [u, v], weights: {w: 1..9}}, line: {s: 1..n, e: 1..n}, require: "
          "'route(s, e) and sum(w) <= 200 and len(u) == m'",
      tree + "format: children}",
      tree + "format: children, labelled: true, first: A}",
      tree + "format: children, labelled: true, root: any, none: 0}",
      tree + "format: parents, root: 0, roots: 1..n, column: true}",
      tree + "format: parents, root: -1, roots: 1..3, rising: true, weights: {a: 1..9, b: 0..1}}",
      matrix + "}",
      matrix + ", weights: 0..9, none: -1, directed: true, connected: strongly}",
      matrix + ", cells: NY, connected: true, loops: true}",
  };
}

/// Between them, these use every element and every key.
inline Strings example_descriptions() {
  Strings all = first_descriptions();
  for (const Strings& more :
       {pattern_descriptions(), condition_descriptions(), graph_descriptions()})
    all.insert(all.end(), more.begin(), more.end());
  return all;
}

}  // namespace grader::input
