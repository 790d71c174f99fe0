import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/**
 * Your bot. This is the file to edit. It plays at random, and each game gets a new one.
 *
 * <p>What you print goes to the log, which `broadside replay` shows. Also at hand:
 *
 * <pre>
 * Turn.current().number(), and .ms(): the time that it may take
 * Options.number("--spread", 0.5), from the command line
 * For the replay: Debug.heat(cell, 0.25), Debug.figure("samples", 1200), Debug.text("hunt")
 * </pre>
 */
final class Strategy implements EndListener {
    private final Rules rules;
    private final Random random;
    private final List<Cell> untried;
    private final List<Cell> hits = new ArrayList<>();

    Strategy(Rules rules, long seed) {
        this.rules = rules;
        // Take all chance from here, and the same --seed replays the same game.
        random = new Random(seed);
        untried = rules.cells();
        Collections.shuffle(untried, random);
    }

    /** The cells of each ship, in the order of rules.fleet(). */
    List<List<Cell>> place(String secret) {
        return Fleet.random(rules, secret);
    }

    /** A turn with moored fleets: from 1 to {@code shots} cells. */
    List<Cell> fire(int shots) {
        // Single shots are slow, but then we know which cell each hit was.
        int wanted = rules.identify() ? 1 : shots;
        List<Cell> salvo = new ArrayList<>();
        while (salvo.size() < wanted && !untried.isEmpty()) {
            salvo.add(untried.remove(untried.size() - 1));
        }
        return salvo.isEmpty() ? List.of(new Cell(0, 0)) : salvo;
    }

    /**
     * What our own salvo did.
     *
     * <p>CAREFUL: the reports are sorted and do not line up with the cells. The first report need
     * not be about the first cell.
     */
    void onResult(Salvo salvo) {
        for (Report report : salvo.reports()) {
            if (!report.struck()) {
                return;
            }
        }
        hits.addAll(salvo.cells());
    }

    /** Where the sunk enemy fleet lies. Only some rules ask. */
    List<Cell> identify() {
        return hits;
    }

    /** A turn with moving fleets: move one ship, or fire from one. */
    Order sail(List<OwnShip> ships, boolean mustFire) {
        OwnShip ship = pick(ships);
        List<String> moves = rules.moves(ship, ships);
        if (!moves.isEmpty() && !mustFire && random.nextBoolean()) {
            return Order.move(ship, pick(moves));
        }
        int shots = rules.identify() ? 1 : ship.kind().shots();
        List<Cell> salvo = new ArrayList<>();
        while (salvo.size() < shots) {
            salvo.add(pick(rules.targets(ship)));
        }
        return Order.fire(ship, salvo);
    }

    /** What the enemy's salvo did to us. */
    void onEnemyFire(Salvo salvo) {}

    /** An enemy ship of that class moved, as in "SSE". */
    void onEnemyMove(String ship, String steps) {}

    /** The game ended in a "win", "draw" or "loss", for a reason such as "sunk". */
    @Override
    public void onEnd(String outcome, String reason) {}

    private <T> T pick(List<T> items) {
        return items.get(random.nextInt(items.size()));
    }
}
