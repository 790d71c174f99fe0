// Shows what your bot thinks in the replay. It is sent with the next reply.

using System.Text;
using System.Text.Json.Nodes;

namespace Bot;

static class Debug
{
    // With these limits a reply always fits on the 64 KiB that a line may take.
    const int MaxFigures = 32, MaxName = 40, MaxText = 2000;

    static readonly Dictionary<Cell, double> heat = [];
    static readonly Dictionary<string, double> figures = [];
    static readonly List<string> lines = [];

    /// <summary>Colours a cell of the enemy's board by a number, such as its chance.</summary>
    public static void Heat(Cell cell, double value) => heat[cell] = value;

    /// <summary>A number that the report charts turn by turn, such as a count of samples.</summary>
    public static void Figure(string name, double value) => figures[Cut(name, MaxName)] = value;

    /// <summary>A line of text.</summary>
    public static void Text(object? line) => lines.Add($"{line}");

    /// <summary>Moves all that was shown since the last reply into this one. Program.cs calls this.</summary>
    public static void AddTo(JsonObject reply, Rules rules)
    {
        if (heat.Count + figures.Count + lines.Count == 0)
        {
            return;
        }
        reply["debug"] = new JsonObject
        {
            ["heat"] = Numbers(heat.Where(it => rules.Contains(it.Key)), heat.Count),
            ["figures"] = Numbers(figures, MaxFigures),
            ["text"] = Cut(string.Join('\n', lines), MaxText),
        };
        heat.Clear();
        figures.Clear();
        lines.Clear();
    }

    // JSON cannot hold NaN or infinity, so those are left out.
    static JsonObject Numbers<T>(IEnumerable<KeyValuePair<T, double>> numbers, int most) => new(numbers
        .Where(it => Math.Abs(it.Value) < 1e300)
        .Take(most)
        .Select(it => KeyValuePair.Create($"{it.Key}", (JsonNode?)it.Value)));

    // Going through UTF-8 leaves no half of an emoji behind.
    static string Cut(string text, int length) =>
        Encoding.UTF8.GetString(Encoding.UTF8.GetBytes(text[..Math.Min(text.Length, length)]));
}
