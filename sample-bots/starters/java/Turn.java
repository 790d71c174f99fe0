/**
 * The request that is being answered.
 *
 * @param number from 1 to rules.maxTurns(), and 0 while placing
 * @param ms the most milliseconds that this reply may take, using up the bank
 * @param freeMs what every reply may take without drawing on the bank
 */
record Turn(int number, int ms, int freeMs) {
    private static Turn current = new Turn(0, 0, 0);

    static Turn current() {
        return current;
    }

    /** Main calls this. */
    static void begin(Turn turn) {
        current = turn;
    }
}
