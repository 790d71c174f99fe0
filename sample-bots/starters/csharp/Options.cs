// The bot's command line, as in: broadside score "my-bot --spread 0.3"

using System.Globalization;

namespace Bot;

static class Options
{
    /// <summary>The number after a name such as "--spread", or else the fallback.</summary>
    public static double Number(string name, double fallback) => Text(name) switch
    {
        null => fallback,
        var text when double.TryParse(text, NumberStyles.Float, CultureInfo.InvariantCulture, out var it) => it,
        _ => throw Stop($"{name} must be followed by a number"),
    };

    /// <summary>The word after a name, if that is there.</summary>
    public static string? Text(string name)
    {
        string[] words = Environment.GetCommandLineArgs();
        int at = Array.IndexOf(words, name);
        return at < 0 ? null : words.ElementAtOrDefault(at + 1) ?? throw Stop($"{name} must be followed by a value");
    }

    /// <summary>Ends the bot with a message, and no stack trace to bury it.</summary>
    public static Exception Stop(string message)
    {
        Console.Error.WriteLine(message);
        Environment.Exit(1);
        return new InvalidOperationException(message);
    }
}
