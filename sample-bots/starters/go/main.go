// Talks to the referee, and asks strategy.go what to do. You need not read this.
package main

import (
	"bufio"
	"encoding/json"
	"log"
	"os"
)

// message has the fields of all the referee's messages.
type message struct {
	Salvo
	Type, Secret, Move string
	Seed               int64
	Rules              Rules
	Shots              int
	Ships              []OwnShip
	MustFire           bool `json:"must_fire"`
}

type object = map[string]any

func main() {
	var start message
	var strategy *Strategy
	lines := bufio.NewScanner(os.Stdin)
	for lines.Scan() {
		var m message
		// A message of an unknown type need not fit the fields above; what does fit is still read.
		if err := json.Unmarshal(lines.Bytes(), &m); err != nil {
			log.Println(err)
		}
		switch m.Type {
		case "start":
			start, strategy = m, NewStrategy(m.Rules, m.Seed)
		case "place":
			send(place(start, strategy))
		case "turn":
			send(turn(m, start.Rules, strategy))
		case "identify":
			send(object{"cells": append([]Cell{}, strategy.Identify()...)})
		case "result":
			strategy.OnResult(m.Salvo)
		case "enemy_fire":
			strategy.OnEnemyFire(m.Salvo)
		case "enemy_move":
			strategy.OnEnemyMove(m.Ship, m.Move)
		}
	}
}

func place(start message, strategy *Strategy) object {
	var ships []object
	for i, cells := range strategy.Place(start.Secret) {
		ships = append(ships, object{"class": start.Rules.Fleet[i].Class, "cells": cells})
	}
	return object{"ships": ships}
}

func turn(m message, rules Rules, strategy *Strategy) Order {
	if !rules.Moving {
		return Order{Fire: strategy.Fire(m.Shots)}
	}
	for i := range m.Ships {
		for _, kind := range rules.Fleet {
			if kind.Class == m.Ships[i].Class {
				m.Ships[i].Ship = kind
			}
		}
	}
	return strategy.Sail(m.Ships, m.MustFire)
}

func send(reply any) {
	if err := json.NewEncoder(os.Stdout).Encode(reply); err != nil {
		log.Fatal(err)
	}
}
