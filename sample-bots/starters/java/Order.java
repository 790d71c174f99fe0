import java.util.List;

/** What a moving ship does on its turn. */
record Order(OwnShip ship, String steps, List<Cell> cells) {
    static Order move(OwnShip ship, String steps) {
        return new Order(ship, steps, null);
    }

    static Order fire(OwnShip ship, List<Cell> cells) {
        return new Order(ship, null, cells);
    }
}
