import java.util.List;

/**
 * Shots, and what they did.
 *
 * @param reports sorted, so NOT in the order of the cells
 * @param ship the class that fired, or null with moored fleets
 */
record Salvo(List<Cell> cells, List<Report> reports, String ship) {}
