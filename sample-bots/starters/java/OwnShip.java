/** One of our moving ships, as it is now. */
record OwnShip(Ship kind, Cell cell, int hits) {}
