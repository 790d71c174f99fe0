/**
 * What one shot of a salvo did.
 *
 * @param result "sunk", "hit", "sighted", "miss" or "repeat"
 * @param ship the class that was struck, or null if the rules do not tell it
 */
record Report(String result, String ship) {
    boolean struck() {
        return result.equals("hit") || result.equals("sunk");
    }
}
