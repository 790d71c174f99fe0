// Your bot. This is the file to edit.
// What you print goes to the log, which `broadside replay` shows. Also at hand:
//
//   Turn.Current.Number, and .Ms: the time that it may take
//   Options.Number("--spread", 0.5), from the command line
//   For the replay: Debug.Heat(cell, 0.25), Debug.Figure("samples", 1200), Debug.Text("hunt")

namespace Bot;

/// <summary>Plays at random. Each game gets a new one.</summary>
sealed class Strategy
{
    readonly Rules rules;
    readonly Random random;
    readonly List<Cell> untried;
    readonly List<Cell> hits = [];

    public Strategy(Rules rules, int seed)
    {
        this.rules = rules;
        // Take all chance from here, and the same --seed replays the same game.
        random = new Random(seed);
        untried = [.. rules.Cells().OrderBy(_ => random.Next())];
    }

    /// <summary>The cells of each ship, in the order of rules.Fleet.</summary>
    public List<List<Cell>> Place(string secret)
    {
        return Fleet.Random(rules, secret);
    }

    /// <summary>A turn with moored fleets: from 1 to `shots` cells.</summary>
    public List<Cell> Fire(int shots)
    {
        // Single shots are slow, but then we know which cell each hit was.
        int wanted = rules.Identify ? 1 : shots;
        List<Cell> salvo = [.. untried.Take(wanted)];
        untried.RemoveRange(0, salvo.Count);
        return salvo.Count > 0 ? salvo : [new Cell(0, 0)];
    }

    /// <summary>
    /// What our own salvo did.
    /// CAREFUL: the reports are sorted and do not line up with the cells.
    /// salvo.Reports[0] need not be about salvo.Cells[0].
    /// </summary>
    public void OnResult(Salvo salvo)
    {
        if (salvo.Reports.TrueForAll(report => report.Struck))
        {
            hits.AddRange(salvo.Cells);
        }
    }

    /// <summary>Where the sunk enemy fleet lies. Only some rules ask.</summary>
    public List<Cell> Identify()
    {
        return hits;
    }

    /// <summary>A turn with moving fleets: move one ship, or fire from one.</summary>
    public Order Sail(List<OwnShip> ships, bool mustFire)
    {
        OwnShip ship = Pick(ships);
        List<string> moves = rules.Moves(ship, ships);
        if (moves.Count > 0 && !mustFire && random.Next(2) == 0)
        {
            return Order.Move(ship, Pick(moves));
        }
        int shots = rules.Identify ? 1 : ship.Kind.Shots;
        List<Cell> targets = rules.Targets(ship);
        return Order.Fire(ship, [.. Enumerable.Range(0, shots).Select(_ => Pick(targets))]);
    }

    /// <summary>What the enemy's salvo did to us.</summary>
    public void OnEnemyFire(Salvo salvo) { }

    /// <summary>An enemy ship of that class moved, as in "SSE".</summary>
    public void OnEnemyMove(string ship, string steps) { }

    /// <summary>The game ended in a "win", "draw" or "loss", for a reason such as "sunk".</summary>
    public void OnEnd(string outcome, string reason) { }

    T Pick<T>(List<T> items) => items[random.Next(items.Count)];
}
