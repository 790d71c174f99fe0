import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.List;

/** Talks to the referee, and asks Strategy what to do. You need not read this. */
public final class Main {
    private Rules rules;
    private String secret;
    private Strategy strategy;

    private Main() {}

    public static void main(String[] args) throws IOException {
        Main bot = new Main();
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        for (String line = input.readLine(); line != null; line = input.readLine()) {
            bot.handle(Json.parse(line));
        }
    }

    private void handle(Json message) {
        switch (message.get("type").text()) {
            case "start" -> {
                rules = readRules(message.get("rules"));
                secret = message.get("secret").text();
                strategy = new Strategy(rules, message.get("seed").number());
            }
            case "place" -> send(place());
            case "turn" -> send(turn(message));
            case "identify" -> send("\"cells\":" + names(strategy.identify()));
            case "result" -> strategy.onResult(readSalvo(message));
            case "enemy_fire" -> strategy.onEnemyFire(readSalvo(message));
            case "enemy_move" -> strategy.onEnemyMove(message.get("ship").text(), message.get("move").text());
            default -> {}
        }
    }

    private String place() {
        List<String> ships = new ArrayList<>();
        for (List<Cell> cells : strategy.place(secret)) {
            String name = rules.fleet().get(ships.size()).name();
            ships.add("{\"class\":" + Json.quote(name) + ",\"cells\":" + names(cells) + "}");
        }
        return "\"ships\":" + ships;
    }

    private String turn(Json message) {
        List<OwnShip> ships = message.get("ships").items().stream().map(this::readOwnShip).toList();
        if (ships.isEmpty()) {
            return "\"fire\":" + names(strategy.fire(message.get("shots").number()));
        }
        Order order = strategy.sail(ships, message.get("must_fire").is("true"));
        String action =
                order.steps() != null ? "\"move\":" + Json.quote(order.steps()) : "\"fire\":" + names(order.cells());
        return "\"ship\":" + Json.quote(order.ship().kind().name()) + "," + action;
    }

    private static void send(String fields) {
        System.out.writeBytes(("{" + fields + "}\n").getBytes(UTF_8));
        // Without the flush the reply could wait in a buffer, and time would run out.
        System.out.flush();
    }

    private static String names(List<Cell> cells) {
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
                rules.get("range").number());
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
