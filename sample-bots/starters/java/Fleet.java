import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;

/** Lays a legal fleet under any rules. You need not read this. */
final class Fleet {
    /** After this many failures the fleet must be a tight one, and we start to pack it. */
    private static final int LOOSE_ATTEMPTS = 20;

    private Fleet() {}

    /** The cells of each ship. A rival could guess our seed, but not our secret. */
    static List<List<Cell>> random(Rules rules, String secret) {
        SplittableRandom random = new SplittableRandom(Long.parseUnsignedLong(secret.substring(0, 16), 16));
        List<List<Cell>> berths = allBerths(rules);
        List<List<Cell>> best = new ArrayList<>();
        for (int attempt = 0; best.size() < rules.fleet().size(); attempt++) {
            // Keep some of the best layout so far, and lay the other ships afresh.
            double share = random.nextDouble();
            List<List<Cell>> order = new ArrayList<>(best);
            order.removeIf(berth -> random.nextDouble() > share);
            order.addAll(shuffled(berths, random, attempt >= LOOSE_ATTEMPTS));
            List<List<Cell>> laid = lay(rules, order);
            if (cellCount(laid) >= cellCount(best)) {
                best = laid;
            }
        }
        List<List<Cell>> fleet = new ArrayList<>();
        for (Ship ship : rules.fleet()) {
            fleet.add(best.remove(best.stream().map(List::size).toList().indexOf(ship.size())));
        }
        return fleet;
    }

    private static int cellCount(List<List<Cell>> berths) {
        return berths.stream().mapToInt(List::size).sum();
    }

    /** Every line of cells where some ship could lie on an empty board. */
    static List<List<Cell>> allBerths(Rules rules) {
        List<List<Cell>> berths = new ArrayList<>();
        for (int size : rules.fleet().stream().map(Ship::size).distinct().toList()) {
            for (Cell bow : rules.cells()) {
                List<Cell> across = new ArrayList<>();
                List<Cell> down = new ArrayList<>();
                for (int i = 0; i < size; i++) {
                    across.add(new Cell(bow.column() + i, bow.row()));
                    down.add(new Cell(bow.column(), bow.row() + i));
                }
                berths.add(across);
                berths.add(down);
            }
        }
        berths.removeIf(berth -> !fitsFrame(rules, berth));
        return berths;
    }

    static boolean fitsFrame(Rules rules, List<Cell> berth) {
        int sides = 0;
        for (Cell cell : berth) {
            if (!rules.contains(cell)) {
                return false;
            }
            sides += cell.column() == 0 || cell.column() == rules.columns() - 1 ? 1 : 0;
            sides += cell.row() == 0 || cell.row() == rules.rows() - 1 ? 1 : 0;
        }
        return !rules.endOn() || sides <= 1;
    }

    /** Long berths first; if packed, leaning to one side and one direction. */
    static List<List<Cell>> shuffled(List<List<Cell>> berths, SplittableRandom random, boolean packed) {
        record Ranked(double rank, List<Cell> berth) {}
        double[] lean = random.doubles(3, -1, 1).map(x -> packed ? x * x * x * 20 : 0).toArray();
        List<Ranked> ranked = new ArrayList<>();
        for (List<Cell> berth : berths) {
            Cell bow = berth.get(0);
            boolean down = berth.get(berth.size() - 1).row() > bow.row();
            double leaning = lean[0] * bow.column() + lean[1] * bow.row() + (down ? lean[2] : 0);
            ranked.add(new Ranked(leaning - 10 * berth.size() + random.nextDouble(), berth));
        }
        return ranked.stream().sorted(Comparator.comparingDouble(Ranked::rank)).map(Ranked::berth).toList();
    }

    /** Takes each berth in turn that is still free and that a ship is waiting for. */
    static List<List<Cell>> lay(Rules rules, List<List<Cell>> berths) {
        List<Integer> waiting = new ArrayList<>(rules.fleet().stream().map(Ship::size).toList());
        boolean[][] taken = new boolean[rules.rows()][rules.columns()];
        List<List<Cell>> laid = new ArrayList<>();
        for (List<Cell> berth : berths) {
            int ship = waiting.indexOf(berth.size());
            if (ship < 0 || berth.stream().anyMatch(cell -> taken[cell.row()][cell.column()])) {
                continue;
            }
            waiting.remove(ship);
            laid.add(berth);
            for (Cell cell : berth) {
                for (Cell near : rules.around(cell, rules.touching() ? 0 : 1)) {
                    taken[near.row()][near.column()] = true;
                }
            }
        }
        return laid;
    }
}
