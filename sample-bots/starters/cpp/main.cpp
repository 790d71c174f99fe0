// Talks to the referee, and asks strategy.hpp what to do. You need not read this.

#include <iomanip>
#include <iostream>
#include <optional>
#include <sstream>

#include "json.hpp"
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

std::string quote(const std::string& text) {
    std::ostringstream out;
    out << std::quoted(text);
    return out.str();
}

std::string names(const Cells& cells) {
    std::string list;
    for (Cell cell : cells) list += (list.empty() ? "\"" : ",\"") + cell.name() + '"';
    return '[' + list + ']';
}

// std::endl flushes. Without that the reply could wait in a buffer, and time would run out.
void send(const std::string& fields) { std::cout << '{' << fields << '}' << std::endl; }

std::string place(const Rules& rules, const std::vector<Cells>& fleet) {
    std::string list;
    for (std::size_t i = 0; i < fleet.size(); i++) {
        if (i > 0) list += ',';
        list += "{\"class\":" + quote(rules.fleet.at(i).name) + ",\"cells\":" + names(fleet[i]) + '}';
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
    std::string action = order.steps.empty() ? "\"fire\":" + names(order.cells) : "\"move\":" + quote(order.steps);
    return "\"ship\":" + quote(order.ship) + ',' + action;
}

}  // namespace

int main() {
    Rules rules;
    std::string secret;
    std::optional<Strategy> strategy;
    for (std::string line; std::getline(std::cin, line);) {
        std::istringstream input(line);
        const Json message = Json::read(input);
        const std::string& type = message["type"].text;
        if (type == "start") {
            rules = read_rules(message["rules"]);
            secret = message["secret"].text;
            strategy.emplace(rules, message["seed"].number());
        } else if (type == "place") {
            send(place(rules, strategy->place(secret)));
        } else if (type == "turn") {
            send(turn(message, rules, *strategy));
        } else if (type == "identify") {
            send("\"cells\":" + names(strategy->identify()));
        } else if (type == "result") {
            strategy->on_result(read_salvo(message));
        } else if (type == "enemy_fire") {
            strategy->on_enemy_fire(read_salvo(message));
        } else if (type == "enemy_move") {
            strategy->on_enemy_move(message["ship"].text, message["move"].text);
        }
    }
}
