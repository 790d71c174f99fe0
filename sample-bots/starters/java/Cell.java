/** Counted from 0: Cell(0, 0) is a1, in the north-west, and Cell(1, 5) is b6. */
record Cell(int column, int row) {
    static Cell named(String name) {
        return new Cell(name.charAt(0) - 'a', Integer.parseInt(name.substring(1)) - 1);
    }

    @Override
    public String toString() {
        return Character.toString('a' + column) + (row + 1);
    }
}
