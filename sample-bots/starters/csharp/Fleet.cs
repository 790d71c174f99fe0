// Lays a legal fleet under any rules. You need not read this.

namespace Bot;

static class Fleet
{
    // After this many failures the fleet must be a tight one, and we start to pack it.
    const int LooseAttempts = 20;

    /// <summary>The cells of each ship. A rival could guess our seed, but not our secret.</summary>
    public static List<List<Cell>> Random(Rules rules, string secret)
    {
        Func<double> chance = Fractions(Convert.ToUInt64(secret[..16], 16));
        List<List<Cell>> berths = AllBerths(rules), best = [];
        for (int attempt = 0; best.Count < rules.Fleet.Count; attempt++)
        {
            // Keep some of the best layout so far, and lay the other ships afresh.
            double share = chance();
            var kept = best.FindAll(_ => chance() < share);
            var laid = Lay(rules, kept.Concat(Shuffled(berths, chance, attempt >= LooseAttempts)));
            if (laid.Sum(berth => berth.Count) >= best.Sum(berth => berth.Count))
            {
                best = laid;
            }
        }
        return rules.Fleet.ConvertAll(ship =>
        {
            List<Cell> berth = best.First(it => it.Count == ship.Size);
            best.Remove(berth);
            return berth;
        });
    }

    /// <summary>Every line of cells where some ship could lie on an empty board.</summary>
    public static List<List<Cell>> AllBerths(Rules rules)
    {
        List<List<Cell>> berths = [];
        foreach (int size in rules.Fleet.Select(ship => ship.Size).Distinct())
        {
            foreach (Cell bow in rules.Cells())
            {
                berths.Add([.. Enumerable.Range(bow.Column, size).Select(column => new Cell(column, bow.Row))]);
                berths.Add([.. Enumerable.Range(bow.Row, size).Select(row => new Cell(bow.Column, row))]);
            }
        }
        return berths.FindAll(berth => FitsFrame(rules, berth));
    }

    public static bool FitsFrame(Rules rules, List<Cell> berth)
    {
        int sides = berth.Count(cell => cell.Column == 0 || cell.Column == rules.Columns - 1)
            + berth.Count(cell => cell.Row == 0 || cell.Row == rules.Rows - 1);
        return berth.TrueForAll(rules.Contains) && (!rules.EndOn || sides <= 1);
    }

    // Long berths first; if packed, leaning to one side and one direction.
    static IEnumerable<List<Cell>> Shuffled(List<List<Cell>> berths, Func<double> chance, bool packed)
    {
        double Lean() => packed ? Math.Pow(chance() * 2 - 1, 3) * 20 : 0;
        double east = Lean(), south = Lean(), down = Lean();
        return berths.OrderBy(berth =>
        {
            Cell bow = berth[0];
            double lean = east * bow.Column + south * bow.Row + (berth[^1].Row > bow.Row ? down : 0);
            return lean - 10 * berth.Count + chance();
        });
    }

    // Takes each berth in turn that is still free and that a ship is waiting for.
    static List<List<Cell>> Lay(Rules rules, IEnumerable<List<Cell>> berths)
    {
        List<int> waiting = rules.Fleet.ConvertAll(ship => ship.Size);
        HashSet<Cell> taken = [];
        List<List<Cell>> laid = [];
        foreach (List<Cell> berth in berths)
        {
            if (!taken.Overlaps(berth) && waiting.Remove(berth.Count))
            {
                laid.Add(berth);
                taken.UnionWith(berth.SelectMany(cell => rules.Around(cell, rules.Touching ? 0 : 1)));
            }
        }
        return laid;
    }

    // The generator is SplitMix64. System.Random takes a seed so short that a rival could try them all.
    static Func<double> Fractions(ulong state) => () =>
    {
        ulong bits = state += 0x9e3779b97f4a7c15;
        bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
        bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
        return ((bits ^ (bits >> 31)) >> 11) / (double)(1UL << 53);
    };
}
