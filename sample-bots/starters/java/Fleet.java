import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/** Lays a legal fleet under any rules. You need not read this. */
final class Fleet {
    /** After this many failures the fleet must be a tight one, and we start to pack it. */
    private static final int LOOSE_ATTEMPTS = 20;

    /** Listing berths is most of the work, and every game of a match has the same ones. */
    private static final Map<String, List<List<Cell>>> BERTHS_BY_RULES = new HashMap<>();

    private Fleet() {}

    /** The cells of each ship. A rival could guess our seed, but not our secret. */
    static List<List<Cell>> random(Rules rules, String secret) {
        SplittableRandom random = new SplittableRandom(Long.parseUnsignedLong(secret.substring(0, 16), 16));
        String key = rules.columns() + " " + rules.rows() + " " + rules.endOn() + " " + sizes(rules);
        if (!BERTHS_BY_RULES.containsKey(key)) {
            BERTHS_BY_RULES.put(key, allBerths(rules));
        }
        List<List<Cell>> berths = BERTHS_BY_RULES.get(key);
        List<List<Cell>> best = new ArrayList<>();
        for (int attempt = 0; best.size() < rules.fleet().size(); attempt++) {
            // Keep some of the best layout so far, and lay the other ships afresh.
            double share = random.nextDouble();
            List<List<Cell>> order = new ArrayList<>();
            for (List<Cell> berth : best) {
                if (random.nextDouble() <= share) {
                    order.add(berth);
                }
            }
            order.addAll(shuffled(berths, random, attempt >= LOOSE_ATTEMPTS));
            List<List<Cell>> laid = lay(rules, order);
            if (cellCount(laid) >= cellCount(best)) {
                best = laid;
            }
        }
        List<List<Cell>> fleet = new ArrayList<>();
        for (Ship ship : rules.fleet()) {
            int index = 0;
            while (best.get(index).size() != ship.size()) {
                index++;
            }
            fleet.add(new ArrayList<>(best.remove(index)));
        }
        return fleet;
    }

    private static int cellCount(List<List<Cell>> berths) {
        int count = 0;
        for (List<Cell> berth : berths) {
            count += berth.size();
        }
        return count;
    }

    private static List<Integer> sizes(Rules rules) {
        List<Integer> sizes = new ArrayList<>();
        for (Ship ship : rules.fleet()) {
            sizes.add(ship.size());
        }
        return sizes;
    }

    /** Every line of cells where some ship could lie on an empty board. */
    static List<List<Cell>> allBerths(Rules rules) {
        List<List<Cell>> berths = new ArrayList<>();
        for (int size : new LinkedHashSet<>(sizes(rules))) {
            for (Cell bow : rules.cells()) {
                for (int down = 0; down <= 1; down++) {
                    List<Cell> berth = line(bow, size, down);
                    if (fitsFrame(rules, berth)) {
                        berths.add(berth);
                    }
                }
            }
        }
        return berths;
    }

    private static List<Cell> line(Cell bow, int size, int down) {
        List<Cell> cells = new ArrayList<>(size);
        for (int i = 0; i < size; i++) {
            cells.add(new Cell(bow.column() + i * (1 - down), bow.row() + i * down));
        }
        return cells;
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
        double[] lean = new double[3];
        for (int i = 0; i < lean.length; i++) {
            double x = random.nextDouble(-1, 1);
            lean[i] = packed ? x * x * x * 20 : 0;
        }
        List<Ranked> ranked = new ArrayList<>();
        for (List<Cell> berth : berths) {
            Cell bow = berth.get(0);
            boolean down = berth.get(berth.size() - 1).row() > bow.row();
            double leaning = lean[0] * bow.column() + lean[1] * bow.row() + (down ? lean[2] : 0);
            ranked.add(new Ranked(leaning - 10 * berth.size() + random.nextDouble(), berth));
        }
        Collections.sort(ranked);
        List<List<Cell>> order = new ArrayList<>();
        for (Ranked next : ranked) {
            order.add(next.berth());
        }
        return order;
    }

    private record Ranked(double rank, List<Cell> berth) implements Comparable<Ranked> {
        @Override
        public int compareTo(Ranked other) {
            return Double.compare(rank, other.rank);
        }
    }

    /** Takes each berth in turn that is still free and that a ship is waiting for. */
    static List<List<Cell>> lay(Rules rules, List<List<Cell>> berths) {
        List<Integer> waiting = sizes(rules);
        boolean[][] taken = new boolean[rules.rows()][rules.columns()];
        List<List<Cell>> laid = new ArrayList<>();
        for (List<Cell> berth : berths) {
            int ship = waiting.indexOf(berth.size());
            if (ship < 0 || meets(berth, taken)) {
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

    private static boolean meets(List<Cell> berth, boolean[][] taken) {
        for (Cell cell : berth) {
            if (taken[cell.row()][cell.column()]) {
                return true;
            }
        }
        return false;
    }
}
