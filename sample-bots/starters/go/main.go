// Talks to the referee, and asks strategy.go what to do. You need not read this.
package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"log"
)

// message has the fields of all the referee's messages.
type message struct {
	Salvo
	Type, Secret, Move string
	Outcome, Reason    string
	Seed               int64
	Rules              Rules
	Shots, Turn, Ms    int
	TurnMs             int `json:"turn_ms"`
	Ships              []OwnShip
	MustFire           bool `json:"must_fire"`
}

type object = map[string]any

// endListener is a strategy that is told how each game ended.
type endListener interface{ OnEnd(outcome, reason string) }

func main() {
	var start message
	var strategy *Strategy
	lines := bufio.NewScanner(refereeInput)
	for lines.Scan() {
		if len(bytes.TrimSpace(lines.Bytes())) == 0 {
			continue
		}
		var m message
		// A message of an unknown type need not fit the fields above; what does fit is still read.
		if err := json.Unmarshal(lines.Bytes(), &m); err != nil {
			log.Println(err)
		}
		switch m.Type {
		case "start":
			CurrentTurn.Number, CurrentTurn.FreeMs = 0, m.TurnMs
			start, strategy = m, NewStrategy(m.Rules, m.Seed)
		case "place":
			CurrentTurn.Ms = m.Ms
			send(place(start, strategy), start.Rules)
		case "turn":
			CurrentTurn.Number, CurrentTurn.Ms = m.Turn, m.Ms
			send(turn(m, start.Rules, strategy), start.Rules)
		case "identify":
			CurrentTurn.Ms = m.Ms
			send(object{"cells": neverNil(strategy.Identify())}, start.Rules)
		case "result":
			strategy.OnResult(m.Salvo)
		case "enemy_fire":
			strategy.OnEnemyFire(m.Salvo)
		case "enemy_move":
			strategy.OnEnemyMove(m.Ship, m.Move)
		case "end":
			if listener, listens := any(strategy).(endListener); listens {
				listener.OnEnd(m.Outcome, m.Reason)
			}
		}
	}
}

func place(start message, strategy *Strategy) object {
	berths := strategy.Place(start.Secret)
	if len(berths) > len(start.Rules.Fleet) {
		stopBot("Place must return one list of cells for each ship of rules.Fleet")
	}
	ships := []object{}
	for i, cells := range berths {
		ships = append(ships, object{"class": start.Rules.Fleet[i].Class, "cells": neverNil(cells)})
	}
	return object{"ships": ships}
}

func turn(m message, rules Rules, strategy *Strategy) object {
	if !rules.Moving {
		return object{"fire": neverNil(strategy.Fire(m.Shots))}
	}
	for i := range m.Ships {
		for _, kind := range rules.Fleet {
			if kind.Class == m.Ships[i].Class {
				m.Ships[i].Ship = kind
			}
		}
	}
	order := strategy.Sail(m.Ships, m.MustFire)
	if order.Move != "" && len(order.Fire) > 0 {
		stopBot("Sail must return an Order with Move or with Fire, but gave both")
	} else if order.Move != "" {
		return object{"ship": order.Ship, "move": order.Move}
	}
	return object{"ship": order.Ship, "fire": neverNil(order.Fire)}
}

// neverNil keeps an empty list from being sent as null.
func neverNil(cells []Cell) []Cell {
	return append([]Cell{}, cells...)
}

func send(reply object, rules Rules) {
	if shown := takeDebug(rules); shown != nil {
		reply["debug"] = shown
	}
	if err := refereeOutput.Encode(reply); err != nil {
		log.Fatal(err)
	}
}
