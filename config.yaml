# The grader's settings. This file is compiled in as the defaults. A problem set's config.yaml, and
# then ~/.config/grader/config.yaml, need hold only what they change. See docs/configuration.md.
schema: 1

limits:
  time: 2s          # CPU time and memory of a problem that states none
  memory: 256MiB
  output: 64MiB     # or twice the answer's size, if that is more
  disk: 32MiB       # files that a program writes, where the sandbox allows any
  processes: 64     # processes and threads at once
  source: 1MiB      # all the files of a submission together
  explanation: 10s  # elapsed time for explaining a rejection
  hints: 15s        # and then for finding a fix. The wrong line alone gets half, except in C++ and Java
  wall: {factor: 2, extra: 1s}   # elapsed time, from the CPU limit
  compiler: {time: 60s, memory: 2GiB, disk: 256MiB, processes: 512}
  tools: {time: 60s, memory: 2GiB, output: 512MiB}   # generators, validators and references
  checker: {time: 10s, memory: 2GiB}                 # checkers and interactors

# Further folders of problems, such as a clone of testcase.ac, and a testlib.h for programs that do
# not bring their own. A relative path starts at this file. See docs/packages.md.
# sources: [~/testcase-ac]
# testlib: ~/testlib/testlib.h

# How to read text that is not UTF-8. Under a Korean locale it is cp949. See docs/encodings.md.
# encoding: windows-1252

# What `grader serve` allows. See docs/operations.md.
server:
  queued: 30          # submissions of one student that may wait for a verdict at once
  per_minute: 120     # submissions and runs of one student
  failed_logins: 10   # in ten minutes, for one account from one address
  connections: 10000
  upload: 256MiB      # a package of problems
  patience: 10s       # for a request's headers; a body gets a second more for each 16 KiB
  proxies: []         # on other machines, whose X-Forwarded-For counts: [10.0.0.5, 10.1.0.0/16]
  job_deadline: 10s   # with a broker: a worker that is silent so long loses its job. At least 1s
  job_tries: 3        # a job is a judge error once that many workers have died with it
  clients:            # the programs that call the Jobe and Judge0 APIs. See docs/execution-apis.md
    most: {time: 30s, memory: 1GiB, output: 4MiB, disk: 64MiB, processes: 256}   # for one run
    queued: 100       # runs of one client that may wait at once
    per_minute: 600   # runs of one client
    storage: 256MiB   # for one client's results, and again for its files. The oldest go first
    keep_hours: 24
    callback_hosts: []   # that Judge0's callbacks may go to: [app.example.edu, "10.0.0.7:8000"]

# A problem set cannot change `sandbox`, `cache` or `toolchains`.
sandbox:
  mode: auto        # auto, namespaces, landlock or uid
  cgroups: auto     # auto or off
  landlock_abi: auto   # or a number: use no more of Landlock than that version has
  # What every program may read. No problem set or cache may lie beneath any visible path.
  paths: [/lib, /lib64, /usr/lib, /usr/lib64, /etc/ld.so.cache]

cache:
  size: 2GiB        # the least recently used entries make room

# `command` is looked up on PATH. `locate` makes a version manager's shim print the real program,
# and then the folders that it needs. `paths` are visible wherever the toolchain runs; {home} is the
# folder above the program's own. A Gradescope autograder installs each `package` that it may need.
# Each of `folders` is the one that holds the newest file that its patterns match, from the
# command's own folder. It is visible, and a placeholder. A `runtime` is run in the command's place.
toolchains:
  gcc:
    command: gcc
    version: [--version]
    paths: &gcc-paths
      - /bin
      - /usr/bin
      - /usr/include
      - /usr/local/include
      - /usr/libexec/mold
      - /etc/alternatives
      - "{home}/include"
      - "{home}/lib/gcc"
      - "{home}/libexec/gcc"
    install: sudo apt install gcc libc6-dev
  g++:
    command: g++
    version: [--version]
    paths: *gcc-paths
    install: sudo apt install g++
  make:   # for problems with `build: make`
    command: make
    version: [--version]
    install: sudo apt install make
  jdk:
    command: javac
    version: [-version]
    paths: ["{home}/bin", "{home}/lib", "{home}/conf", /etc/java*]
    install: sudo apt install default-jdk-headless
    package: default-jdk-headless
  python:
    command: python3
    version: [--version]
    locate: &python-locate
      - -Ic
      - |
        import os, sys, sysconfig
        print(os.path.realpath(sys.executable))
        print(sysconfig.get_path("stdlib"))
    paths: ["{home}/lib/lib*.so*"]
    install: sudo apt install python3
  pypy:
    command: pypy3
    version: [--version]
    locate: *python-locate
    paths: ["{home}/bin/libpypy*", "{home}/lib/lib*.so*"]
    install: sudo apt install pypy3
    package: pypy3
  node:
    command: node
    version: [--version]
    locate: [-p, process.execPath]
    paths:
      - /usr/share/nodejs
      - /etc/ssl/openssl.cnf
      - "{home}/lib/lib*.so*"
      # LeetCode's libraries, where `npm install -g` puts them.
      - "{home}/lib/node_modules/lodash"
      - "{home}/lib/node_modules/@datastructures-js"
      - /usr/local/lib/node_modules/lodash
      - /usr/local/lib/node_modules/@datastructures-js
    install: sudo apt install nodejs
    package: nodejs
  rust:
    command: rustc
    version: [--version]
    locate: [--print, sysroot]
    paths: [/bin, /usr/bin, /usr/libexec/gcc, /etc/alternatives, "{home}/lib"]
    install: sudo apt install rustc
    package: rustc
  go:
    command: go
    version: [version]
    locate: [env, GOROOT]
    paths: ["{home}", /usr/share/go-*]
    install: sudo apt install golang-go
    package: golang-go
  kotlin:
    command: kotlinc   # a script, so the grader runs its jars itself
    runtime: java
    folders:
      jars: [../lib/kotlin-compiler.jar, ../libexec/kotlin/lib/kotlin-compiler.jar]
    version: [--version]   # the JVM's, since the compiler takes seconds to tell its own
    paths: ["{home}/bin", "{home}/lib", "{home}/conf", /etc/java*]
    install: conda install -c conda-forge kotlin
  dotnet:
    command: dotnet
    folders:
      host: [host/fxr/*]   # and not the whole folder, which may hold its user's keys
      libraries: [shared/Microsoft.NETCore.App/*]
      roslyn: [sdk/*/Roslyn/bincore/csc.dll]
      references: [packs/Microsoft.NETCore.App.Ref/*/ref/net*/System.Runtime.dll]
    version: [--list-sdks]
    install: conda install -c conda-forge dotnet-sdk

# A file's extension picks the first language that lists it, but one that `yields` comes after
# your own. `compile` writes into `out`. The
# placeholders are described in docs/configuration.md. `family` names what the grader itself knows
# of the language, such as its tokens, traces and function driver. Your own may leave it out.
languages:
  c:
    name: C
    family: c
    extensions: [.c]
    aliases: [c11]
    toolchain: gcc
    # The two -f flags make ARM agree with the judges' x86: `char` has a sign, and a * b + c is
    # rounded twice. GCC 14 made errors of four warnings that accepted programs often have.
    compile: ["{tool}", -std=gnu11, -O2, -Wall, -pipe, -static, -DONLINE_JUDGE, -DBOJ,
              -fsigned-char, -ffp-contract=off,
              -Wno-error=implicit-function-declaration, -Wno-error=implicit-int,
              -Wno-error=int-conversion, -Wno-error=incompatible-pointer-types,
              -idirafter, "{folder}", "{sources}", -o, out/program, -lm, -pthread]
    sanitize: &sanitize [-O1, -g1, -no-pie, "-fsanitize=address,undefined", -fno-sanitize-recover=all,
                         -D_GLIBCXX_ASSERTIONS]   # in place of -static, to find undefined behaviour
    linkers: &linkers [/usr/libexec/mold, /usr/lib/mold]   # folders with a faster `ld`
    run: ["{folder}/program"]
    check: |
      #include <stdio.h>
      int main(void) { int n; return scanf("%d", &n) != 1 || printf("%d\n", n + 1) < 0; }

  cpp20: &cpp
    name: C++20
    family: cpp
    extensions: [.cpp, .cc, .cxx, .c++, .C]
    aliases: [cpp, c++, c++20]
    toolchain: g++
    standard: gnu++20
    compile: ["{tool}", "-std={standard}", -O2, -Wall, -pipe, -static, -DONLINE_JUDGE, -DBOJ,
              -fsigned-char, -ffp-contract=off,
              -idirafter, "{folder}", "{sources}", -o, out/program, -lm, -pthread]
    sanitize: *sanitize
    linkers: *linkers
    # The sets that `grader cache warm` precompiles. An empty list turns precompiling off.
    precompiled_headers: [bits/stdc++.h, iostream, iostream algorithm, iostream vector,
                          iostream vector algorithm, iostream queue, iostream queue algorithm,
                          vector algorithm, vector string]
    run: ["{folder}/program"]
    fallback: cpp17   # tried when no language was named and the source does not compile
    out_of_memory: ["std::bad_alloc"]
    check: |
      #include <iostream>
      int main() { int n; std::cin >> n; std::cout << n + 1 << '\n'; }
  cpp14: {<<: *cpp, name: C++14, standard: gnu++14, aliases: [c++14], fallback: ""}
  cpp17: {<<: *cpp, name: C++17, standard: gnu++17, aliases: [c++17], fallback: ""}
  cpp23: {<<: *cpp, name: C++23, standard: gnu++2b, aliases: [c++23], fallback: ""}

  java:
    name: Java
    family: java
    extensions: [.java]
    toolchain: jdk
    compile: ["{tool}", -J-XX:+UseSerialGC, -J-XX:TieredStopAtLevel=1, -J-XX:-UsePerfData,
              -J-Xmx1g, -J-Xss64m, -encoding, UTF-8, -proc:none, -d, out, "{sources}"]
    run: ["{home}/bin/java", -XX:+UseSerialGC, -XX:-UsePerfData, -XX:NewRatio=7,
          "-Xms{half_heap}m", "-Xmx{heap}m", "-Xss{stack}m", -XX:StackReservedPages=0,
          -Dfile.encoding=UTF-8, -DONLINE_JUDGE=1, -DBOJ=1, -cp, "{folder}", "{entry}"]
    # G1 starts in half the time, but can run three times slower, so it is only tried briefly.
    quick_start: {"-XX:+UseSerialGC": "-XX:+UseG1GC"}
    time: {factor: 2, extra: 1s}
    memory: {factor: 2, extra: 16MiB}
    out_of_memory: [java.lang.OutOfMemoryError]
    stack_overflow: [java.lang.StackOverflowError]
    uncaught: ["\n\tat "]
    thread_crash: [Exception in thread]
    check: |
      public class Main {
        public static void main(String[] arguments) {
          System.out.println(new java.util.Scanner(System.in).nextInt() + 1);
        }
      }

  kotlin:
    name: Kotlin
    family: kotlin
    extensions: [.kt]
    yields: true
    aliases: [kt]
    toolchain: kotlin
    # The two flags with `--` keep a new JVM from warning of the compiler's own code.
    compile: ["{tool}", -XX:+UseSerialGC, -XX:TieredStopAtLevel=1, -XX:-UsePerfData, -Xmx1g, -Xss64m,
              -XX:+IgnoreUnrecognizedVMOptions, --enable-native-access=ALL-UNNAMED,
              --sun-misc-unsafe-memory-access=allow, -Dkotlin.colors.enabled=false,
              -Djava.io.tmpdir=., -cp, "{jars}/kotlin-compiler.jar",
              org.jetbrains.kotlin.cli.jvm.K2JVMCompiler, -no-stdlib, -no-reflect,
              -Xdisable-default-scripting-plugin, -cp, "{jars}/kotlin-stdlib.jar", -d, out,
              "{sources}"]
    run: ["{tool}", -XX:+UseSerialGC, -XX:-UsePerfData, -XX:NewRatio=7, "-Xms{half_heap}m",
          "-Xmx{heap}m", "-Xss{stack}m", -XX:StackReservedPages=0, -Dfile.encoding=UTF-8,
          -DONLINE_JUDGE=1, -DBOJ=1, -cp, "{folder}:{jars}/kotlin-stdlib.jar", "{entry}"]
    quick_start: {"-XX:+UseSerialGC": "-XX:+UseG1GC"}
    time: {factor: 2, extra: 1s}
    memory: {factor: 2, extra: 16MiB}
    out_of_memory: [java.lang.OutOfMemoryError]
    stack_overflow: [java.lang.StackOverflowError]
    uncaught: ["\n\tat "]
    thread_crash: [Exception in thread]
    check: |
      fun main() = println(readLine()!!.toInt() + 1)

  csharp:
    name: C#
    family: csharp
    extensions: [.cs]
    yields: true
    aliases: [cs, c#]
    toolchain: dotnet
    # The compiler is called directly, since `dotnet build` is slow and looks for packages online.
    compile: ["{tool}", exec, "{roslyn}/csc.dll", -nologo, -noconfig, -optimize, -unsafe, -utf8output,
              -codepage:65001, -nullable:annotations, -debug:embedded, "-define:ONLINE_JUDGE;BOJ",
              -out:out/program.dll, "{sources}"]
    run: ["{tool}", exec, --runtimeconfig, "{roslyn}/csc.runtimeconfig.json", "{folder}/program.dll"]
    # The first two would need a socket and shared memory. Left alone, the collector sizes its
    # nursery by the processor's cache.
    environment: [DOTNET_EnableDiagnostics=0, DOTNET_EnableWriteXorExecute=0, DOTNET_gcServer=0,
                  DOTNET_gcConcurrent=0, DOTNET_GCgen0size=800000, "DOTNET_GCHeapHardLimit={heap_hex}",
                  DOTNET_TieredPGO=0, DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1,
                  DOTNET_SYSTEM_GLOBALIZATION_PREDEFINED_CULTURES_ONLY=0, OPENSSL_CONF=/dev/null]
    time: {factor: 2, extra: 1s}
    memory: {factor: 2, extra: 16MiB}
    out_of_memory: [System.OutOfMemoryException, Out of memory.]
    stack_overflow: [Stack overflow.]
    uncaught: ["Unhandled exception. "]
    check: |
      System.Console.WriteLine(int.Parse(System.Console.ReadLine()) + 1);

  python: &python
    name: Python
    family: python
    extensions: [.py, .py3]
    aliases: [python3, py]
    toolchain: python
    compile:
      - "{tool}"
      - -Ic
      - |
        import sys
        getattr(sys, "set_int_max_str_digits", int)(0)
        try:
            for name in sys.argv[1:]:
                compile(open(name, "rb").read(), name, "exec")
        except Exception as error:
            import traceback
            sys.exit("".join(traceback.format_exception_only(type(error), error)))
      - "{sources}"
    run: ["{tool}", -B, "{entry}"]
    # Left alone, Python refuses to read or print an integer of over 4,300 digits.
    environment: [PYTHONUTF8=1, PYTHONHASHSEED=0, PYTHONNOUSERSITE=1, PYTHONINTMAXSTRDIGITS=0]
    time: {factor: 3, extra: 2s}
    memory: {factor: 2, extra: 32MiB}
    out_of_memory: [MemoryError]
    stack_overflow: [RecursionError]
    uncaught: ["(most recent call last):\n  File "]
    thread_crash: [Exception in thread]
    check: |
      print(int(input()) + 1)
  pypy:
    <<: *python
    name: PyPy
    aliases: [pypy3]
    toolchain: pypy
    # Left alone, PyPy sizes its nursery by the processor's cache, which can exceed the limit.
    environment: [PYTHONUTF8=1, PYTHONHASHSEED=0, PYTHONNOUSERSITE=1, PYTHONINTMAXSTRDIGITS=0,
                  PYPY_GC_NURSERY=4MB]
    memory: {factor: 2, extra: 128MiB}

  javascript:
    name: JavaScript
    family: javascript
    extensions: [.js, .cjs, .mjs]
    aliases: [js, node, nodejs]
    toolchain: node
    compile: ["{tool}", --check, "{main}"]
    run: ["{tool}", "--stack-size={stack_kib}", "--max-old-space-size={heap}", "{entry}"]
    # Node will not start if it may not read OpenSSL's settings, whose place differs by build.
    environment: [OPENSSL_CONF=/dev/null]
    time: {factor: 3, extra: 2s}
    memory: {factor: 2}
    out_of_memory: [JavaScript heap out of memory, Array buffer allocation failed,
                    Fatal process out of memory]
    stack_overflow: [Maximum call stack size exceeded]
    uncaught: ["\nNode.js v", "\n    at "]
    check: |
      console.log(Number(require("fs").readFileSync("/dev/stdin", "utf8")) + 1);

  rust:
    name: Rust
    family: rust
    extensions: [.rs]
    aliases: [rs]
    toolchain: rust
    compile: ["{tool}", --edition, "2021", -O, -C, strip=debuginfo, --crate-name, main, "{main}",
              -o, out/program]
    run: ["{folder}/program"]
    out_of_memory: [memory allocation of]
    stack_overflow: [has overflowed its stack]
    check: |
      fn main() {
          let mut line = String::new();
          std::io::stdin().read_line(&mut line).unwrap();
          println!("{}", line.trim().parse::<i32>().unwrap() + 1);
      }

  go:
    name: Go
    family: go
    extensions: [.go]
    aliases: [golang]
    toolchain: go
    compile: ["{tool}", build, "-ldflags=-s -w", -o, out/program, "{sources}"]
    run: ["{folder}/program"]
    environment: [GO111MODULE=off, CGO_ENABLED=0, GOTOOLCHAIN=local, GOMAXPROCS=2,
                  "GOMEMLIMIT={heap}MiB"]
    out_of_memory: ["runtime: out of memory"]
    too_large: [": symbol too large", ": too much data in section", "too much data, last section"]
    stack_overflow: [goroutine stack exceeds]
    uncaught: ["\n\ngoroutine "]
    check: |
      package main
      import "fmt"
      func main() { var n int; fmt.Scan(&n); fmt.Println(n + 1) }
