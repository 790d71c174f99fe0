//! CMake projects, with and without the help of CMake.

use crate::{Bots, assert_mentions, can_confine, has};

const MAIN: &str = "#include <cstdio>\nconst char *aim();\nint main() { getchar(); puts(aim()); }";
const AIM: &str =
    "#ifndef WORD\n#define WORD \"direct\"\n#endif\nconst char *aim() { return WORD; }";

/// A project as CLion leaves it, which asks for this `version` of CMake.
fn project(version: &str) -> Bots {
    Bots::with(&[
        &format!(
            "é s/CMakeLists.txt: \u{feff}cmake_minimum_required(VERSION {version})\r\nproject(ada CXX)\r\n\
             add_library(aim src/aim.cpp)\r\ntarget_compile_definitions(aim PRIVATE WORD=\"cmake\")\r\n\
             add_executable(player src/player.cpp)\r\ntarget_link_libraries(player aim)\r\n\
             add_executable(checks tests/checks.cpp)\r\n# main.cpp is no longer used\r\n"
        ),
        &format!("é s/src/player.cpp: {MAIN}"),
        &format!("é s/src/aim.cpp: {AIM}"),
        &format!("é s/src/aim2.cpp: {AIM}"),
        "é s/main.cpp: int main() { getchar(); }",
        "é s/tests/checks.cpp: #include <gtest/gtest.h>",
        "é s/.idea/workspace.xml:",
        "é s/cmake-build-debug/CMakeCache.txt: CMAKE_HOME_DIRECTORY:INTERNAL=C:/Users/ada",
        "é s/cmake-build-debug/player.exe: MZ\x01\0",
        "é s/cmake-build-debug/_deps/gtest-src/all.cpp: broken",
        "é s/CMakeCache.txt: CMAKE_HOME_DIRECTORY:INTERNAL=/Users/ada",
        "é s/Makefile: # CMAKE generated file: DO NOT EDIT!\nall:\n\t/opt/homebrew/bin/cmake",
    ])
}

#[test]
fn cmake_builds_the_bots_target_past_what_it_left_elsewhere() {
    if has("cmake") {
        project("3.14").assert_prints("é s", "cmake");
    }
}

#[test]
fn a_project_that_cmake_refuses_is_built_directly_with_a_warning() {
    let bots = project("99.0");
    assert_eq!(bots.output("é s", can_confine()), "direct");
    let doubt = bots.prepare("é s", can_confine()).unwrap().doubt().unwrap();
    assert_mentions(&doubt, &["without the definitions", "CMakeLists.txt"]);
}

#[test]
fn a_mistake_is_shown_whoever_compiles() {
    for version in ["3.14", "99.0"] {
        let bots = project(version);
        bots.write("é s/src/aim.cpp", "int x = undeclared_name;");
        bots.assert_refused("é s", &["src/aim.cpp:1", "undeclared_name"]);
    }
}
