// The things that a game is made of.

namespace Bot;

/// <summary>Counted from 0: Cell(0, 0) is a1, in the north-west, and Cell(1, 5) is b6.</summary>
readonly record struct Cell(int Column, int Row)
{
    public static Cell Named(string name) => new(name[0] - 'a', int.Parse(name[1..]) - 1);

    public override string ToString() => $"{(char)('a' + Column)}{Row + 1}";
}

/// <summary>One ship of the fleet, named by its class. Only moving ships have steps, shots and hull.</summary>
sealed record Ship(string Name, int Size, int Steps, int Shots, int Hull);

/// <summary>One of our moving ships, as it is now.</summary>
sealed record OwnShip(Ship Kind, Cell Cell, int Hits);

/// <param name="Result">"sunk", "hit", "sighted", "miss" or "repeat".</param>
/// <param name="Ship">The class that was struck, if the rules tell it.</param>
sealed record Report(string Result, string? Ship)
{
    public bool Struck => Result is "hit" or "sunk";
}

/// <param name="Reports">Sorted, so NOT in the order of the cells.</param>
/// <param name="Ship">The class that fired, if fleets move.</param>
sealed record Salvo(List<Cell> Cells, List<Report> Reports, string? Ship);

/// <summary>What a moving ship does on its turn.</summary>
sealed record Order(OwnShip Ship, string? Steps, List<Cell>? Cells)
{
    public static Order Move(OwnShip ship, string steps) => new(ship, steps, null);

    public static Order Fire(OwnShip ship, List<Cell> cells) => new(ship, null, cells);
}

/// <summary>The request that is being answered.</summary>
/// <param name="Number">From 1 to rules.MaxTurns, and 0 while placing.</param>
/// <param name="Ms">The most milliseconds that this reply may take, using up the bank.</param>
/// <param name="FreeMs">What every reply may take without drawing on the bank.</param>
readonly record struct Turn(int Number, int Ms, int FreeMs)
{
    /// <summary>Program.cs keeps this up to date.</summary>
    public static Turn Current { get; set; }
}

/// <param name="Touching">Whether ships may touch.</param>
/// <param name="EndOn">Whether a ship may meet the frame with one side of one cell only.</param>
/// <param name="Identify">Whether the winner must also say where the enemy fleet is.</param>
/// <param name="Range">How far a moving ship fires.</param>
/// <param name="MaxTurns">The game ends after this many turns each.</param>
sealed record Rules(
    int Columns, int Rows, List<Ship> Fleet, bool Touching, bool EndOn, bool Identify, int Range, int MaxTurns)
{
    public List<Cell> Cells() => Around(new Cell(0, 0), Columns + Rows);

    public bool Contains(Cell cell) => cell.Column >= 0 && cell.Column < Columns && cell.Row >= 0 && cell.Row < Rows;

    /// <summary>The cell and those within a distance of it, diagonals included.</summary>
    public List<Cell> Around(Cell cell, int distance)
    {
        List<Cell> cells = [];
        for (int row = cell.Row - distance; row <= cell.Row + distance; row++)
        {
            for (int column = cell.Column - distance; column <= cell.Column + distance; column++)
            {
                cells.Add(new Cell(column, row));
            }
        }
        return cells.FindAll(Contains);
    }

    /// <summary>The cells that a moving ship can fire at.</summary>
    public List<Cell> Targets(OwnShip ship) => Around(ship.Cell, Range);

    /// <summary>The legal moves of one of our ships. A damaged ship has none.</summary>
    public List<string> Moves(OwnShip ship, List<OwnShip> ships)
    {
        static string Steps(int count, char forward, char back) => new(count < 0 ? back : forward, Math.Abs(count));
        return Around(ship.Cell, ship.Kind.Steps)
            .Where(cell => ship.Hits == 0 && ships.TrueForAll(other => other.Cell != cell))
            .Select(cell => Steps(cell.Row - ship.Cell.Row, 'S', 'N') + Steps(cell.Column - ship.Cell.Column, 'E', 'W'))
            .Where(move => move.Length == ship.Kind.Steps)
            .ToList();
    }
}
