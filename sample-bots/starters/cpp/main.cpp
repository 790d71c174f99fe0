// Talks to the referee, and asks strategy.hpp what to do. You need not read this.

#include <optional>
#include <sstream>

#include "debug.hpp"
#include "json.hpp"
#include "referee.hpp"
#include "strategy.hpp"

namespace {

Rules read_rules(const Json& json) {
    Rules rules;
    rules.columns = json["columns"].number();
    rules.rows = json["rows"].number();
    rules.touching = json["touching"].text != "false";
    rules.end_on = json["frame"].text == "end-on";
    rules.identify = json["identify"].text == "true";
    rules.range = json["range"].number();
    rules.max_turns = json["max_turns"].number();
    for (const Json& ship : json["fleet"].items) {
        rules.fleet.push_back({ship["class"].text, ship["size"].number(), ship["steps"].number(),
                               ship["shots"].number(), ship["hull"].number()});
    }
    return rules;
}

Salvo read_salvo(const Json& json) {
    Salvo salvo;
    salvo.ship = json["ship"].text;
    for (const Json& cell : json["cells"].items) salvo.cells.push_back(Cell::named(cell.text));
    for (const Json& it : json["reports"].items) salvo.reports.push_back({it["result"].text, it["class"].text});
    return salvo;
}

std::string names(const Cells& cells) {
    std::string list;
    for (Cell cell : cells) list += (list.empty() ? "\"" : ",\"") + cell.name() + '"';
    return '[' + list + ']';
}

std::string place(const Rules& rules, const std::vector<Cells>& fleet) {
    if (fleet.size() > rules.fleet.size()) options::stop("place() must return one list of cells for each ship");
    std::string list;
    for (std::size_t i = 0; i < fleet.size(); i++) {
        if (i > 0) list += ',';
        list += "{\"class\":" + Json::quote(rules.fleet.at(i).name) + ",\"cells\":" + names(fleet[i]) + '}';
    }
    return "\"ships\":[" + list + ']';
}

std::string turn(const Json& message, const Rules& rules, Strategy& strategy) {
    std::vector<OwnShip> ships;
    for (const Json& ship : message["ships"].items) {
        for (const Ship& kind : rules.fleet) {
            if (kind.name != ship["class"].text) continue;
            ships.push_back({kind, Cell::named(ship["cell"].text), ship["hits"].number()});
        }
    }
    if (ships.empty()) return "\"fire\":" + names(strategy.fire(message["shots"].number()));
    Order order = strategy.sail(ships, message["must_fire"].text == "true");
    std::string action =
        order.steps.empty() ? "\"fire\":" + names(order.cells) : "\"move\":" + Json::quote(order.steps);
    return "\"ship\":" + Json::quote(order.ship) + ',' + action;
}

// A strategy may leave out on_end, and then the second of these is chosen.
template <typename Listener>
auto tell_end(Listener* listener, const Json& message) -> decltype(listener->on_end("", ""), void()) {
    listener->on_end(message["outcome"].text, message["reason"].text);
}
[[maybe_unused]] void tell_end(void* /*listener*/, const Json& /*message*/) {}

}  // namespace

int main(int count, char** arguments) {
    options::words().emplace(arguments + 1, arguments + count);
    Referee referee;
    Rules rules;
    std::string secret;
    std::optional<Strategy> strategy;
    auto send = [&](const std::string& fields) { referee.send('{' + fields + Debug::take(rules) + '}'); };
    for (std::string line; std::getline(referee.input(), line);) {
        std::istringstream input(line);
        const Json message = Json::read(input);
        const std::string& type = message["type"].text;
        if (type == "place" || type == "turn" || type == "identify") CurrentTurn::ms = message["ms"].number();
        if (type == "start") {
            CurrentTurn::number = 0;
            CurrentTurn::free_ms = message["turn_ms"].number();
            rules = read_rules(message["rules"]);
            secret = message["secret"].text;
            strategy.emplace(rules, message["seed"].number());
        } else if (type == "place") {
            send(place(rules, strategy->place(secret)));
        } else if (type == "turn") {
            CurrentTurn::number = message["turn"].number();
            send(turn(message, rules, *strategy));
        } else if (type == "identify") {
            send("\"cells\":" + names(strategy->identify()));
        } else if (type == "result") {
            strategy->on_result(read_salvo(message));
        } else if (type == "enemy_fire") {
            strategy->on_enemy_fire(read_salvo(message));
        } else if (type == "enemy_move") {
            strategy->on_enemy_move(message["ship"].text, message["move"].text);
        } else if (type == "end") {
            tell_end(&*strategy, message);
        }
    }
}
