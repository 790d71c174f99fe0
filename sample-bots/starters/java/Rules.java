import java.util.ArrayList;
import java.util.List;

/**
 * The rules of this game.
 *
 * @param touching whether ships may touch
 * @param endOn whether a ship may meet the frame with one side of one cell only
 * @param identify whether the winner must also say where the enemy fleet is
 * @param range how far a moving ship fires
 * @param maxTurns the game ends after this many turns each
 */
record Rules(
        int columns,
        int rows,
        List<Ship> fleet,
        boolean touching,
        boolean endOn,
        boolean identify,
        int range,
        int maxTurns) {

    boolean contains(Cell cell) {
        return cell.column() >= 0 && cell.column() < columns && cell.row() >= 0 && cell.row() < rows;
    }

    List<Cell> cells() {
        return around(new Cell(0, 0), columns + rows);
    }

    /** The cell and those within {@code distance} of it, diagonals included. */
    List<Cell> around(Cell cell, int distance) {
        int lastColumn = Math.min(cell.column() + distance, columns - 1);
        int lastRow = Math.min(cell.row() + distance, rows - 1);
        List<Cell> cells = new ArrayList<>();
        for (int row = Math.max(cell.row() - distance, 0); row <= lastRow; row++) {
            for (int column = Math.max(cell.column() - distance, 0); column <= lastColumn; column++) {
                cells.add(new Cell(column, row));
            }
        }
        return cells;
    }

    /** The cells that a moving ship can fire at. */
    List<Cell> targets(OwnShip ship) {
        return around(ship.cell(), range);
    }

    /** The legal moves of one of our ships. A damaged ship has none. */
    List<String> moves(OwnShip ship, List<OwnShip> ships) {
        List<String> moves = new ArrayList<>();
        for (Cell cell : around(ship.cell(), ship.kind().steps())) {
            int east = cell.column() - ship.cell().column();
            int south = cell.row() - ship.cell().row();
            String move = (south < 0 ? "N" : "S").repeat(Math.abs(south))
                    + (east < 0 ? "W" : "E").repeat(Math.abs(east));
            boolean free = ships.stream().noneMatch(other -> other.cell().equals(cell));
            if (ship.hits() == 0 && free && move.length() == ship.kind().steps()) {
                moves.add(move);
            }
        }
        return moves;
    }
}
