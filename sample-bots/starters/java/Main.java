import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Talks to the referee, and asks Strategy what to do. You need not read this. */
public final class Main {
    private final Referee referee = new Referee();
    private Rules rules;
    private String secret;
    private Strategy strategy;

    private Main() {}

    public static void main(String[] args) {
        Options.set(args);
        Main bot = new Main();
        for (String line : bot.referee.lines(System.in)) {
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
        List<OwnShip> ships = message.get("ships").items().stream().map(this::readOwnShip).toList();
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
        if (cells == null || cells.stream().anyMatch(Objects::isNull)) {
            throw Referee.stop(method + "() must return cells, such as new Cell(1, 5), but gave " + cells);
        }
        return cells.stream().map(cell -> Json.quote(cell.toString())).toList().toString();
    }

    private static Rules readRules(Json rules) {
        return new Rules(
                rules.get("columns").number(),
                rules.get("rows").number(),
                rules.get("fleet").items().stream().map(Main::readShip).toList(),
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

    private OwnShip readOwnShip(Json ship) {
        Ship kind = rules.fleet().stream().filter(it -> ship.get("class").is(it.name())).findAny().orElseThrow();
        return new OwnShip(kind, Cell.named(ship.get("cell").text()), ship.get("hits").number());
    }

    private static Salvo readSalvo(Json message) {
        return new Salvo(
                message.get("cells").items().stream().map(cell -> Cell.named(cell.text())).toList(),
                message.get("reports").items().stream()
                        .map(report -> new Report(report.get("result").text(), report.get("class").text()))
                        .toList(),
                message.get("ship").text());
    }
}
