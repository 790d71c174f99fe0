/** A strategy that is told how each game ended. */
interface EndListener {
    void onEnd(String outcome, String reason);
}
