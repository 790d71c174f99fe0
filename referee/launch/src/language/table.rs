//! The table of languages. To add one, write its row and name it in the list at the top.

use serde::{Deserialize, Serialize};

use super::row::{Compiler, DEFAULT, LanguageRow, PartsRule};
use super::runtimes;
use crate::paths::among;

macro_rules! languages {
    ($($language:ident = $row:ident),*) => {
        /// A language that Broadside can run from a source file.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        #[serde(rename_all = "lowercase")]
        pub enum Language { $($language),* }

        impl Language {
            pub const ALL: [Self; [$(Self::$language),*].len()] = [$(Self::$language),*];

            pub(crate) fn row(self) -> &'static LanguageRow {
                match self { $(Self::$language => &$row),* }
            }
        }
    };
}

languages! {
    Python = PYTHON, JavaScript = JAVASCRIPT, Java = JAVA, C = C, Cpp = CPP, Rust = RUST, Go = GO,
    Shell = SHELL, Perl = PERL, Ruby = RUBY, Php = PHP, Lua = LUA, CSharp = CSHARP,
    TypeScript = TYPESCRIPT
}

const PYTHON: LanguageRow = LanguageRow {
    name: "Python",
    by_hand: "python3 {file}",
    extensions: "py",
    project_files: "pyproject.toml requirements.txt",
    helper_scripts: "__init__.py setup.py conftest.py",
    input_words: "stdin input( fileinput open(0",
    is_import: |first, _| among("import from", first),
    search_variable: "PYTHONPATH",
    depends_on_location: Some(runtimes::python_depends_on_location),
    // On Windows `python3` is often a stub that opens the app store.
    programs: if cfg!(windows) {
        "python py python3 pypy"
    } else {
        "python3 python pypy3 pypy"
    },
    probe: Some(&["-c", PYTHON_PROBE]),
    version_files: ".python-version",
    install: ("Python 3 from python.org", "python3"),
    install_on_macos: "brew install python",
    winget_package: "Python.Python.3.13",
    adjust: runtimes::adjust_python,
    flush_hint: Some("Use print(reply, flush=True)"),
    ..DEFAULT
};

const PYTHON_PROBE: &str = "import sys, site; print('program = ' + sys.executable); \
    print('prefix = ' + sys.prefix); print('prefix = ' + getattr(sys, 'base_prefix', sys.prefix)); \
    print('user = ' + (getattr(site, 'USER_SITE', '') or ''))";

const JAVASCRIPT: LanguageRow = LanguageRow {
    name: "JavaScript",
    extensions: "js mjs cjs",
    project_files: "package.json package-lock.json",
    entry_named_in: Some(("package.json", runtimes::node_entries)),
    input_words: "Sync(0",
    is_import: |_, line| line.contains("\"./") || line.contains("'./") || line.contains("../"),
    search_variable: "NODE_PATH",
    depends_on_location: Some(runtimes::node_depends_on_location),
    programs: "node nodejs",
    probe: Some(&["-p", "'program = ' + process.execPath"]),
    version_files: ".node-version",
    install: ("Node.js from nodejs.org", "nodejs"),
    install_on_macos: "brew install node",
    winget_package: "OpenJS.NodeJS.LTS",
    adjust: runtimes::adjust_node,
    flush_hint: Some("Use console.log(reply)"),
    ..DEFAULT
};

const TYPESCRIPT: LanguageRow = LanguageRow {
    name: "TypeScript",
    extensions: "ts mts cts",
    part_extensions: "js mjs cjs",
    entry_named_in: Some(("package.json", runtimes::typescript_entries)),
    depends_on_location: None,
    build_tool: "tsc",
    install: (
        "Node.js 22.13 or later from nodejs.org, or Node.js and TypeScript with `npm install -g typescript`",
        "node-typescript",
    ),
    compiler: Some(Compiler::TypeScript),
    // It is started by Node, for which the row of JavaScript adjusts the launch.
    adjust: DEFAULT.adjust,
    ..JAVASCRIPT
};

const CSHARP: LanguageRow = LanguageRow {
    name: "C#",
    by_hand: "dotnet run",
    extensions: "cs",
    main_function: Some("Main"),
    input_words: "Console.ReadLine Console.In OpenStandardInput",
    is_import: |_, _| false,
    parts: PartsRule::ByDeclaredName,
    programs: "dotnet",
    home_variable: Some(("DOTNET_ROOT", "./dotnet")),
    probe: Some(&["--list-sdks"]),
    parts_beside_program: "host shared sdk sdk-manifests packs",
    install: ("the .NET SDK from dot.net", "dotnet-sdk-8.0"),
    install_on_macos: "brew install --cask dotnet-sdk",
    winget_package: "Microsoft.DotNet.SDK.8",
    compiler: Some(Compiler::CSharp),
    adjust: runtimes::adjust_dotnet,
    flush_hint: Some("Use Console.WriteLine(reply), or call Flush() on the writer"),
    ..DEFAULT
};

const JAVA: LanguageRow = LanguageRow {
    name: "Java",
    by_hand: "javac -g -d classes -sourcepath {folder} {file}\njava -cp classes {main}",
    extensions: "java",
    project_files: "pom.xml",
    helper_scripts: "gradlew mvnw",
    main_function: Some("main"),
    input_words: "System.in",
    parts: PartsRule::ByTypeName,
    programs: "java",
    build_tool: "javac",
    needs_build_tool: true,
    home_variable: Some(("JAVA_HOME", "bin/java")),
    probe: Some(&["-XX:-UsePerfData", "-XshowSettings:properties", "-version"]),
    version_files: ".java-version",
    install: ("a JDK, such as the one from adoptium.net", "default-jdk"),
    install_on_macos: "brew install --cask temurin",
    winget_package: "EclipseAdoptium.Temurin.21.JDK",
    compiler: Some(Compiler::Java),
    adjust: runtimes::adjust_java,
    flush_hint: Some("Call flush() on the stream or writer"),
    silence_hint: Some(
        "compare strings with equals, not ==, and make only one Scanner or reader: a second one \
         loses the lines that the first has taken in",
    ),
    ..DEFAULT
};

const C: LanguageRow = LanguageRow {
    name: "C",
    by_hand: "gcc -g -o bot {folder}/*.c -lm\n./bot",
    extensions: "c",
    part_extensions: "c cpp cc cxx c++ h hh hpp hxx inc inl tpp",
    root_file: "makefile",
    project_files: "gnumakefile cmakelists.txt",
    main_function: Some("main"),
    input_words: "scanf getchar gets",
    is_import: |first, line| first == "include" && line.contains('"'),
    parts: PartsRule::Linked,
    programs: "cc gcc clang",
    install: ("GCC or Clang", "build-essential"),
    install_on_macos: "xcode-select --install",
    winget_package: "BrechtSanders.WinLibs.POSIX.UCRT",
    compiler: Some(Compiler::CFamily(&["-O2"])),
    flush_hint: Some("Call fflush(stdout)"),
    ..DEFAULT
};

const CPP: LanguageRow = LanguageRow {
    name: "C++",
    by_hand: "g++ -g -std=c++20 -o bot {folder}/*.cpp\n./bot",
    extensions: "cpp cc cxx c++",
    input_words: "cin",
    programs: "c++ g++ clang++",
    compiler: Some(Compiler::CFamily(&["-O2", "-std=gnu++2a"])),
    flush_hint: Some("End the line with std::endl"),
    ..C
};

const RUST: LanguageRow = LanguageRow {
    name: "Rust",
    by_hand: "rustc -g --edition 2021 -o bot.exe {file}\n./bot.exe",
    extensions: "rs",
    root_file: "cargo.toml",
    project_files: "cargo.lock",
    main_function: Some("main"),
    is_import: |first, line| among("mod pub", first) && line.contains("mod "),
    parts: PartsRule::Linked,
    programs: "rustc",
    build_tool: "cargo",
    probe: Some(&["--print", "sysroot"]),
    has_binary_shim: true,
    version_files: "rust-toolchain rust-toolchain.toml",
    install: ("Rust from rustup.rs", "cargo"),
    install_on_macos: "brew install rust",
    winget_package: "Rustlang.Rustup",
    compiler: Some(Compiler::EntryOnly(RUSTC_FLAGS)),
    starts_other_tools: true,
    flush_hint: Some("Call flush() on the writer"),
    ..DEFAULT
};

const RUSTC_FLAGS: &[&str] = &["--edition=2021", "--crate-name=bot", "-O"];

const GO: LanguageRow = LanguageRow {
    name: "Go",
    by_hand: "go build -o bot.exe {folder}\n./bot.exe",
    extensions: "go",
    test_suffix: Some("_test.go"),
    root_file: "go.mod",
    project_files: "go.sum",
    main_function: Some("main"),
    input_words: "Stdin",
    parts: PartsRule::SameFolder,
    programs: "go",
    probe: Some(&["env", "GOROOT"]),
    install: ("Go from go.dev", "golang-go"),
    install_on_macos: "brew install go",
    winget_package: "GoLang.Go",
    compiler: Some(Compiler::Go),
    starts_other_tools: true,
    adjust: runtimes::adjust_go,
    flush_hint: Some("Call Flush() on the bufio.Writer"),
    ..DEFAULT
};

const SHELL: LanguageRow = LanguageRow {
    name: "Shell",
    extensions: "sh bash",
    input_words: "read",
    is_import: |first, line| first == "source" || line.trim_start().starts_with(". "),
    programs: "bash sh dash zsh ksh",
    install: ("that shell", "bash"),
    install_on_macos: "brew install bash",
    winget_package: "Git.Git",
    starts_other_tools: true,
    ..DEFAULT
};

const PERL: LanguageRow = LanguageRow {
    name: "Perl",
    extensions: "pl",
    part_extensions: "pm",
    input_words: "STDIN <>",
    search_variable: "PERL5LIB",
    programs: "perl",
    probe: Some(&["-e", "print qq(program = $^X\\n)"]),
    install: ("Perl", "perl"),
    install_on_macos: "brew install perl",
    winget_package: "StrawberryPerl.StrawberryPerl",
    flush_hint: Some("Put $|=1; at the top"),
    ..DEFAULT
};

const RUBY: LanguageRow = LanguageRow {
    name: "Ruby",
    extensions: "rb",
    search_variable: "RUBYLIB",
    programs: "ruby",
    probe: Some(&["-e", "puts 'program = ' + RbConfig.ruby"]),
    version_files: ".ruby-version",
    install: ("Ruby", "ruby"),
    install_on_macos: "brew install ruby",
    winget_package: "RubyInstallerTeam.Ruby.3.3",
    flush_hint: Some("Set $stdout.sync = true at the top"),
    ..DEFAULT
};

const PHP: LanguageRow = LanguageRow {
    name: "PHP",
    extensions: "php",
    programs: "php",
    install: ("PHP", "php-cli"),
    install_on_macos: "brew install php",
    winget_package: "PHP.PHP.8.3",
    flush_hint: Some("Call fflush(STDOUT)"),
    ..DEFAULT
};

const LUA: LanguageRow = LanguageRow {
    name: "Lua",
    extensions: "lua",
    programs: "lua luajit",
    install: ("Lua", "lua5.4"),
    install_on_macos: "brew install lua",
    winget_package: "DEVCOM.Lua",
    flush_hint: Some("Call io.stdout:flush()"),
    ..DEFAULT
};
