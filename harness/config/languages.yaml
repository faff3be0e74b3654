# The languages that Arbiter grades. A config's `languages:` map changes these key by key, or adds more.
# docs/reference/languages.md explains every key. Commands are run without a shell, and may use:
#
#   {tool} {bin}     the real compiler or interpreter, and its folder
#   {main} {entry}   the file in which the program starts; its class, or its name less the extension
#   {sources}        every file to compile, a word each
#   {folders}        repeats its word for every folder that holds source
#   {output}         where to put the executable
#   {static}         -static, if the toolchain can
#   {program} {scratch} {memory_mib}   the built files' folder, the working folder and the memory limit

c:
  extensions: [.c]
  headers: [.h, .inc]
  syntax: c
  tool: gcc
  package: gcc
  static_libraries: [libc.a, libm.a]
  # Since gcc 14, loose C such as a call to an undeclared function needs -fpermissive. Older ones warn of the flag.
  build: "{tool} -std=gnu17 -O2 -pipe -fcommon -fpermissive -w {static} -iquote{folders} -idirafter{folders} -o {output} {sources} -pthread -lm"
  run: "{program}/{output}"
  flush_hint: fflush(stdout)

cpp:
  extensions: [.cpp, .cc, .cxx, .c++]
  headers: [.h, .hpp, .hh, .hxx, .inc, .inl, .ipp, .tpp]
  syntax: c
  tool: g++
  package: g++
  static_libraries: [libc.a, libm.a, libstdc++.a]
  build: "{tool} -std=gnu++20 -O2 -pipe {static} -iquote{folders} -idirafter{folders} -o {output} {sources} -pthread"
  run: "{program}/{output}"
  flush_hint: std::cout << move << std::endl
  out_of_memory: std::bad_alloc

pascal:
  extensions: [.pas, .pp, .dpr, .lpr]
  headers: [.inc]
  syntax: pascal
  tool: fpc
  package: fp-compiler
  version: "{tool} -iV"
  readable: [/etc/fpc*.cfg]
  build: "{tool} -O2 -XS -Sgic -l- -v0 -ve -Fu{folders} -Fi{folders} -o{output} {main}"
  run: "{program}/{output}"
  flush_hint: flush(output)
  out_of_memory: Runtime error 203

java:
  extensions: [.java]
  syntax: java
  tool: javac
  package: default-jdk-headless
  locate: "{tool} -J-XshowSettings:properties -J-XX:-UsePerfData -J-XX:TieredStopAtLevel=1 -version"
  locate_marker: java.home =
  version: "{bin}/java -fullversion"
  readable: [/etc/java*]
  # Strings that are joined the old way spare each start tens of milliseconds.
  build: >-
    {tool} -J-Xrs -J-XX:-UsePerfData -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-XX:ActiveProcessorCount=1
    -J-Xmx512m -J-Xss16m -J-Djava.io.tmpdir={scratch} -encoding UTF-8 -proc:none -nowarn -XDstringConcat=inline
    -cp .:.arbiter/lib/* -d . {sources}
  # The JVM's own words must stay off stdout, where they would be taken for a move. Without -Xrs, it would turn a
  # signal from outside into an exit status. The thresholds keep it from compiling its own start-up code.
  run: >-
    {bin}/java -XX:+IgnoreUnrecognizedVMOptions -XX:+DisplayVMOutputToStderr -Xlog:disable -XX:-UsePerfData
    -Xrs -XX:+SuppressFatalErrorMessage -XX:+UseSerialGC -XX:ActiveProcessorCount=1 -XX:NewRatio=7 -Xms8m
    -XX:Tier3InvocationThreshold=1000 -XX:Tier3MinInvocationThreshold=500 -XX:Tier3CompileThreshold=10000
    -Xmx{memory_mib}m -Xss64m -Dfile.encoding=UTF-8 -Djava.io.tmpdir={scratch} -cp {program}:{program}/.arbiter/lib/* {entry}
  startup: 250ms
  memory_allowance: 96MiB
  flush_hint: System.out.flush(), or flush() on your own writer
  out_of_memory: "java.lang.OutOfMemoryError: Java heap space"

python:
  extensions: [.py]
  syntax: python
  tool: python3
  package: python3
  locate: ["{tool}", -I, -c, "import sys; print(sys.executable, sys.prefix, sys.base_prefix, sep='\\n')"]
  imports: ["{tool}", -s, -B, -c, "import sys; print(*sys.path, sep='\\n')"]
  has_library:
    - "{tool}"
    - -sBc
    - |
      import sys; del sys.path[0]; import {library} as it
      try:
          print(getattr(it, '__version__', '') or __import__('importlib.metadata').metadata.version('{package}'))
      except ImportError:
          pass
  # A fixed hash seed keeps the order of sets, and so a player's moves, the same from run to run.
  environment: {PYTHONHASHSEED: "0", PYTHONUTF8: "1", PYTHONPATH: "{program}"}
  build: "{tool} -I -m compileall -q -f --invalidation-mode unchecked-hash {sources}"
  run: "{tool} -B {program}/{main}"
  startup: 100ms
  memory_allowance: 16MiB
  flush_hint: print(move, flush=True)
  out_of_memory: MemoryError

javascript:
  extensions: [.js, .mjs, .cjs]
  optional: true
  input_markers: [stdin, readline, Sync(0]
  import_markers: [require, import, from]
  tool: node
  package: nodejs
  locate: "{tool} -p process.execPath"
  readable: [/etc/ssl/openssl.cnf]
  build: "{tool} --check {main}"
  run: "{tool} --max-old-space-size={memory_mib} --stack-size=16000 {program}/{main}"
  startup: 200ms
  memory_allowance: 96MiB
  flush_hint: console.log(move), as soon as the line of input has come
  out_of_memory: JavaScript heap out of memory

rust:
  extensions: [.rs]
  optional: true
  main_markers: [fn main(, pub fn main(]
  input_markers: [stdin]
  tool: rustc
  package: rustc
  locate: "{tool} --print sysroot"
  # A Cargo project gives its edition, and the name of the library that its program may use.
  build:
    - - /bin/sh
      - -ec
      - |
        rustc=$0 main=$1 output=$2
        project=$(dirname "./$main")
        until [ -f "$project/Cargo.toml" ] || [ "$project" = . ]; do project=$(dirname "$project"); done
        setting() { sed -n "/^\[$1\]/,/^\[/s/^$2 *= *\"\([A-Za-z0-9_-]*\)\".*/\1/p" "$project/Cargo.toml" 2>/dev/null | tr - _; }
        edition=$(setting package edition)
        name=$(setting lib name)
        [ "$name" ] || name=$(setting package name)
        [ "$edition" ] || edition=2021
        set -- --edition "$edition" -C opt-level=3 -C codegen-units=1 --cap-lints allow
        if [ "$name" ] && [ -f "$project/src/lib.rs" ]; then
            "$rustc" "$@" --crate-type rlib --crate-name "$name" -o "$output.rlib" "$project/src/lib.rs"
            mv "$output.rlib" "$(dirname "$output")/lib$name.rlib"
            set -- "$@" --extern "$name=$(dirname "$output")/lib$name.rlib"
        fi
        exec "$rustc" "$@" -C link-arg=-fuse-ld=bfd -C link-arg=-s --crate-name main -o "$output" "$main"
      - "{tool}"
      - "{main}"
      - "{output}"
  run: "{program}/{output}"
  flush_hint: println!, or flush() on your own writer
  out_of_memory: memory allocation of

go:
  extensions: [.go]
  optional: true
  main_markers: [func main(]
  input_markers: [Stdin, fmt.Scan]
  tool: go
  package: golang-go
  locate: "{tool} env GOROOT"
  version: "{tool} version"
  readable: ["{bin}/../src", "{bin}/../pkg", "{bin}/../go.env", "{bin}/../VERSION"]
  # With installgoroot, it uses a standard library that was compiled beforehand.
  environment:
    GOROOT: "{bin}/.."
    GOCACHE: "{scratch}/.go/cache"
    GOPATH: "{scratch}/.go/path"
    XDG_CONFIG_HOME: "{scratch}/.go"
    GO111MODULE: auto
    GOPROXY: "off"
    GOTOOLCHAIN: local
    CGO_ENABLED: "0"
    GODEBUG: installgoroot=all
  # Where none was, its slowest parts are commands of their own, so that they do not use up the program's time to
  # build. Go ignores a go.mod that lies in TMPDIR.
  build:
    - "/usr/bin/env GO111MODULE=off {tool} build runtime"
    - "/usr/bin/env GO111MODULE=off {tool} build fmt"
    - - /bin/sh
      - -ec
      - |
        go=$0 main=$1 output=$PWD/$2
        export TMPDIR="$XDG_CONFIG_HOME"
        cd "$(dirname "./$main")"
        main=./$(basename "$main")
        set -- "$main"
        for file in ./*.go; do
            case $file in "$main" | *_test.go) ;; *) grep -q '^\s*func main(' "$file" || set -- "$@" "$file" ;; esac
        done
        "$go" build -ldflags=-w -o "$output" "$@"
        rm -rf "$TMPDIR"
      - "{tool}"
      - "{main}"
      - "{output}"
  run: "{program}/{output}"
  memory_allowance: 16MiB
  flush_hint: fmt.Println(move), or Flush() on your own writer
  out_of_memory: "runtime: out of memory"

executable:
  syntax: executable
  run: "{program}/{main}"
  flush_hint: flush stdout after every move
