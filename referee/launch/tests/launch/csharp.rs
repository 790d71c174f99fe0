//! C# as Visual Studio, Rider and `dotnet new` lay it out.

use broadside_launch::Language;

use crate::{Bots, can_confine, has};

fn project(inside: &str) -> String {
    format!(
        "\u{feff}<Project Sdk=\"Microsoft.NET.Sdk\">\r\n<PropertyGroup><TargetFramework>net8.0\
         </TargetFramework><ImplicitUsings>enable</ImplicitUsings></PropertyGroup>\r\n{inside}</Project>"
    )
}

#[test]
fn a_solution_is_built_past_its_tests_and_what_visual_studio_left() {
    let items = r#"<ItemGroup><ProjectReference Include="..\Core\Core.csproj" />
        <Compile Remove="Attic\**" /><Using Include="System.Math" Static="true" /></ItemGroup>
        <PropertyGroup Condition="'$(Configuration)' == 'Debug'"><DefineConstants>SLOW</DefineConstants></PropertyGroup>"#;
    let bots = Bots::with(&[
        "é s/Navy.sln:",
        "é s/.vs/Navy/v17/.suo:",
        &format!("é s/My Bot/My Bot.csproj: {}", project(items)),
        "é s/My Bot/Program.cs: \u{feff}using Core;\r\n#if SLOW\r\n#error\r\n#endif\r\nConsole.ReadLine();\r\n\
         Console.WriteLine($\"{await Task.Run(() => Aim.Best)} {Sqrt(2.25)}\");",
        "é s/My Bot/Attic/Old.cs: class Broken {",
        "é s/My Bot/obj/Debug/net8.0/Bot.GlobalUsings.g.cs: global using Gone;",
        "é s/My Bot/bin/Debug/net8.0/My Bot.exe: MZ\x01\0",
        &format!("é s/Core/Core.csproj: {}", project("")),
        "é s/Core/Aim.cs: namespace Core;\npublic static class Aim { public static string Best => \"e4\"; }",
        &format!("é s/Bot.Tests/Bot.Tests.csproj: {}", project("")),
        "é s/Bot.Tests/UnitTest1.cs: using Xunit;\nnamespace T { [Fact] class U {} }",
    ]);
    assert_eq!(bots.source("é s").language(), Some(Language::CSharp));
    if has("dotnet") {
        bots.assert_prints("é s", "e4 1.5");
        assert_eq!(bots.prepare("é s", false).unwrap().doubt(), None);
    }
}

#[test]
fn a_project_for_dotnet_framework_has_the_files_that_it_lists() {
    let bots = Bots::with(&[
        r#"s/Bot/Bot.csproj: <?xml version="1.0" encoding="utf-8"?>
        <Project ToolsVersion="15.0" xmlns="http://schemas.microsoft.com/developer/msbuild/2003">
        <ItemGroup><Compile Include="program.cs" /><Compile Include="Parts\Aim.cs" /></ItemGroup></Project>"#,
        "s/Bot/Program.cs: namespace B { class Program { static void Main() { System.Console.Write(Aim.Best); } } }",
        "s/Bot/Parts/Aim.cs: class Aim { public const int Best = 4; }",
        "s/Bot/Unlisted.cs: class Aim {}",
    ]);
    if has("dotnet") {
        assert_eq!(bots.output("s", can_confine()), "4");
    }
}

#[test]
fn a_file_is_built_with_the_neighbours_that_it_uses() {
    let bots = Bots::with(&[
        "ada.cs: class Program { static async Task Main(string[] a) { Console.Write(a[0].Twice()); } }",
        "bob.cs: class Program { static void Main() { broken } }",
        "tools.cs: static class Tools { public static string Twice<T>(this T it) => $\"{it}{it}\"; }",
    ]);
    if has("dotnet") {
        assert_eq!(bots.output("ada.cs a", false), "aa");
    }
}

#[test]
fn mistakes_and_missing_packages_are_named() {
    let package =
        r#"<ItemGroup><PackageReference Include="Newtonsoft.Json" Version="13" /></ItemGroup>"#;
    let bots = Bots::with(&[
        &format!("s/s.csproj: {}", project(package)),
        "s/Program.cs: using Newtonsoft.Json;\nConsole.ReadLine();",
        "t/t.csproj: <Project><Oops></Project>",
        "t/Program.cs: return;",
        "crash.cs: Console.Write(\"\");\nthrow new Exception();",
    ]);
    if has("dotnet") {
        bots.assert_refused("s", &["`Newtonsoft.Json`", "`lib`", "Program.cs(1,7)"]);
        bots.assert_refused("t", &["`t.csproj`", "Oops"]);
        crate::assert_mentions(
            &bots.output("crash.cs", can_confine()),
            &["./crash.cs:line 2"],
        );
    }
}

#[test]
fn garbage_is_collected_within_the_memory_limit() {
    let bots = Bots::with(&[
        "bot.cs: var most = GC.GetGCMemoryInfo().TotalAvailableMemoryBytes;\n\
         Parallel.For(0, 4, _ => GC.Collect());\nConsole.Write(most < 1 << 30);",
    ]);
    if has("dotnet") && can_confine() {
        assert_eq!(bots.output("bot.cs", true), "True");
        let built = bots.launch("bot.cs", true).args.pop().unwrap();
        assert_eq!(
            bots.output(&format!("dotnet {}", built.display()), true),
            "True"
        );
    }
}
