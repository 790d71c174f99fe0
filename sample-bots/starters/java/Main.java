import java.io.BufferedReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Talks to the referee, and asks Strategy what to do. You need not read this.
 *
 * <p>These files use loops, since streams and lambdas would make every bot slower to start.
 */
public final class Main {
    private final Referee referee = new Referee();
    private Rules rules;
    private String secret;
    private Strategy strategy;

    private Main() {}

    public static void main(String[] args) throws IOException {
        Options.set(args);
        Main bot = new Main();
        BufferedReader input = bot.referee.input(System.in);
        for (String line = input.readLine(); line != null; line = input.readLine()) {
            if (!line.isBlank()) {
                bot.handle(Json.parse(line));
            }
        }
    }

    private void handle(Json message) {
        switch (message.get("type").text()) {
            case "start" -> {
                rules = readRules(message.get("rules"));
                secret = message.get("secret").text();
                Turn.begin(new Turn(0, 0, message.get("turn_ms").number()));
                strategy = new Strategy(rules, message.get("seed").number());
            }
            case "place", "turn", "identify" -> {
                int number = Math.max(message.get("turn").number(), Turn.current().number());
                Turn.begin(new Turn(number, message.get("ms").number(), Turn.current().freeMs()));
                referee.send("{" + answer(message) + Debug.take(rules) + "}");
            }
            case "result" -> strategy.onResult(readSalvo(message));
            case "enemy_fire" -> strategy.onEnemyFire(readSalvo(message));
            case "enemy_move" -> strategy.onEnemyMove(message.get("ship").text(), message.get("move").text());
            case "end" -> {
                if ((Object) strategy instanceof EndListener listener) {
                    listener.onEnd(message.get("outcome").text(), message.get("reason").text());
                }
            }
            default -> {}
        }
    }

    private String answer(Json request) {
        return switch (request.get("type").text()) {
            case "place" -> place();
            case "turn" -> turn(request);
            default -> "\"cells\":" + names("identify", strategy.identify());
        };
    }

    private String place() {
        List<List<Cell>> berths = strategy.place(secret);
        if (berths == null || berths.size() > rules.fleet().size()) {
            throw Referee.stop("place() must return one list of cells for each ship of rules.fleet()");
        }
        List<String> ships = new ArrayList<>();
        for (List<Cell> cells : berths) {
            String name = rules.fleet().get(ships.size()).name();
            ships.add("{\"class\":" + Json.quote(name) + ",\"cells\":" + names("place", cells) + "}");
        }
        return "\"ships\":" + ships;
    }

    private String turn(Json message) {
        List<OwnShip> ships = readOwnShips(message.get("ships"));
        if (ships.isEmpty()) {
            return "\"fire\":" + names("fire", strategy.fire(message.get("shots").number()));
        }
        Order order = strategy.sail(ships, message.get("must_fire").is("true"));
        if (order == null || order.ship() == null) {
            throw Referee.stop("sail() must return Order.move or Order.fire for one of its ships, but gave null");
        }
        String action = order.steps() != null
                ? "\"move\":" + Json.quote(order.steps())
                : "\"fire\":" + names("sail", order.cells());
        return "\"ship\":" + Json.quote(order.ship().kind().name()) + "," + action;
    }

    private static String names(String method, List<Cell> cells) {
        if (cells == null || new ArrayList<>(cells).contains(null)) {
            throw Referee.stop(method + "() must return cells, such as new Cell(1, 5), but gave " + cells);
        }
        List<String> names = new ArrayList<>();
        for (Cell cell : cells) {
            names.add(Json.quote(cell.toString()));
        }
        return names.toString();
    }

    private static Rules readRules(Json rules) {
        List<Ship> fleet = new ArrayList<>();
        for (Json ship : rules.get("fleet").items()) {
            fleet.add(readShip(ship));
        }
        return new Rules(
                rules.get("columns").number(),
                rules.get("rows").number(),
                Collections.unmodifiableList(fleet),
                !rules.get("touching").is("false"),
                rules.get("frame").is("end-on"),
                rules.get("identify").is("true"),
                rules.get("range").number(),
                rules.get("max_turns").number());
    }

    private static Ship readShip(Json ship) {
        return new Ship(
                ship.get("class").text(),
                ship.get("size").number(),
                ship.get("steps").number(),
                ship.get("shots").number(),
                ship.get("hull").number());
    }

    private List<OwnShip> readOwnShips(Json listed) {
        List<OwnShip> ships = new ArrayList<>();
        for (Json ship : listed.items()) {
            for (Ship kind : rules.fleet()) {
                if (ship.get("class").is(kind.name())) {
                    ships.add(new OwnShip(kind, Cell.named(ship.get("cell").text()), ship.get("hits").number()));
                }
            }
        }
        return Collections.unmodifiableList(ships);
    }

    private static Salvo readSalvo(Json message) {
        List<Cell> cells = new ArrayList<>();
        for (Json cell : message.get("cells").items()) {
            cells.add(Cell.named(cell.text()));
        }
        List<Report> reports = new ArrayList<>();
        for (Json report : message.get("reports").items()) {
            reports.add(new Report(report.get("result").text(), report.get("class").text()));
        }
        String ship = message.get("ship").text();
        return new Salvo(Collections.unmodifiableList(cells), Collections.unmodifiableList(reports), ship);
    }
}
