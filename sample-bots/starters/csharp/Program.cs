// Talks to the referee, and asks Strategy.cs what to do. You need not read this.

using System.Text.Encodings.Web;
using System.Text.Json;
using System.Text.Json.Nodes;

namespace Bot;

sealed class Program
{
    static readonly JsonSerializerOptions unescaped = new() { Encoder = JavaScriptEncoder.UnsafeRelaxedJsonEscaping };

    readonly Rules rules;
    readonly string secret;
    readonly Strategy strategy;

    Program(JsonNode start)
    {
        rules = ReadRules(start["rules"]!);
        secret = (string)start["secret"]!;
        Turn.Current = new Turn(0, 0, Number(start["turn_ms"]));
        strategy = new Strategy(rules, Number(start["seed"]));
    }

    static void Main()
    {
        // Without the flush a reply would wait in a buffer, and time would run out.
        using var replies = new StreamWriter(Console.OpenStandardOutput()) { AutoFlush = true, NewLine = "\n" };
        // Only replies may reach stdout, so all other printing goes to the log.
        Console.SetOut(Console.Error);
        using StreamReader input = OpenInput();
        Program? game = null;
        while (input.ReadLine() is string line)
        {
            JsonNode message = JsonNode.Parse(string.IsNullOrWhiteSpace(line) ? "{}" : line)!;
            if ((string?)message["type"] == "start")
            {
                game = new Program(message);
            }
            else if (game?.Handle(message) is JsonObject reply)
            {
                Debug.AddTo(reply, game.rules);
                replies.WriteLine(reply.ToJsonString(unescaped));
            }
        }
    }

    static StreamReader OpenInput() => Options.Text("--input") switch
    {
        null => new StreamReader(Console.OpenStandardInput()),
        var file when File.Exists(file) => new StreamReader(file),
        var file => throw Options.Stop($"cannot read {file}: there is no such file"),
    };

    // Gives the reply, or null for news.
    JsonObject? Handle(JsonNode message)
    {
        switch ((string?)message["type"])
        {
            case "place":
                Turn.Current = Turn.Current with { Ms = Number(message["ms"]) };
                return Place();
            case "turn":
                Turn.Current = Turn.Current with { Number = Number(message["turn"]), Ms = Number(message["ms"]) };
                return message["ships"] is null
                    ? new() { ["fire"] = Names("Fire", strategy.Fire(Number(message["shots"]))) }
                    : Sail(message);
            case "identify":
                Turn.Current = Turn.Current with { Ms = Number(message["ms"]) };
                return new() { ["cells"] = Names("Identify", strategy.Identify()) };
            case "result":
                strategy.OnResult(ReadSalvo(message));
                break;
            case "enemy_fire":
                strategy.OnEnemyFire(ReadSalvo(message));
                break;
            case "enemy_move":
                strategy.OnEnemyMove((string)message["ship"]!, (string)message["move"]!);
                break;
            case "end":
                strategy.OnEnd((string)message["outcome"]!, (string)message["reason"]!);
                break;
        }
        return null;
    }

    JsonObject Place()
    {
        var berths = strategy.Place(secret) ?? throw Options.Stop("Place() must return lists of cells, but gave null");
        var ships = rules.Fleet.Zip(
            berths, (ship, cells) => new JsonObject { ["class"] = ship.Name, ["cells"] = Names("Place", cells) });
        return new() { ["ships"] = new JsonArray([.. ships]) };
    }

    JsonObject Sail(JsonNode message)
    {
        Order order = strategy.Sail(Items(message["ships"], ReadOwnShip), (bool)message["must_fire"]!);
        if (order?.Ship is null)
        {
            throw Options.Stop("Sail() must return Order.Move or Order.Fire for one of its ships, but gave null");
        }
        return order.Steps is null
            ? new() { ["ship"] = order.Ship.Kind.Name, ["fire"] = Names("Sail", order.Cells) }
            : new() { ["ship"] = order.Ship.Kind.Name, ["move"] = order.Steps };
    }

    static JsonArray Names(string method, IEnumerable<Cell>? cells) => cells is null
        ? throw Options.Stop($"{method}() must return cells, such as [new Cell(1, 5)], but gave null")
        : new([.. cells.Select(cell => (JsonNode)cell.ToString())]);

    static int Number(JsonNode? number) => (int?)number ?? 0;

    static List<T> Items<T>(JsonNode? list, Func<JsonNode, T> read) => [.. list!.AsArray().Select(item => read(item!))];

    static Rules ReadRules(JsonNode rules) => new(
        Number(rules["columns"]),
        Number(rules["rows"]),
        Items(rules["fleet"], ReadShip),
        (bool?)rules["touching"] ?? true,
        (string?)rules["frame"] == "end-on",
        (bool)rules["identify"]!,
        Number(rules["range"]),
        Number(rules["max_turns"]));

    static Ship ReadShip(JsonNode ship) => new(
        (string)ship["class"]!,
        Number(ship["size"]),
        Number(ship["steps"]),
        Number(ship["shots"]),
        Number(ship["hull"]));

    OwnShip ReadOwnShip(JsonNode ship) => new(
        rules.Fleet.First(kind => kind.Name == (string?)ship["class"]),
        Cell.Named((string)ship["cell"]!),
        Number(ship["hits"]));

    static Salvo ReadSalvo(JsonNode message) => new(
        Items(message["cells"], cell => Cell.Named((string)cell!)),
        Items(message["reports"], report => new Report((string)report["result"]!, (string?)report["class"])),
        (string?)message["ship"]);
}
