// Your bot. This is the file to edit.
// What you print goes to the log, which `broadside replay` shows. Also at hand:
//
//	CurrentTurn.Number, and .Ms: the time that it may take
//	Option("--spread", 0.5), from the command line
//	For the replay: DebugHeat(cell, 0.25), DebugFigure("samples", 1200), DebugText("hunt")

package main

import "math/rand"

// Strategy plays at random. Each game gets a new one.
type Strategy struct {
	rules   Rules
	random  *rand.Rand
	untried []Cell
	hits    []Cell
}

// NewStrategy starts a game.
func NewStrategy(rules Rules, seed int64) *Strategy {
	// Take all chance from here, and the same --seed replays the same game.
	random := rand.New(rand.NewSource(seed))
	cells := rules.Cells()
	random.Shuffle(len(cells), func(i, j int) { cells[i], cells[j] = cells[j], cells[i] })
	return &Strategy{rules: rules, random: random, untried: cells}
}

// Place gives the cells of each ship, in the order of rules.Fleet.
func (s *Strategy) Place(secret string) [][]Cell {
	return RandomFleet(s.rules, secret)
}

// Fire is a turn with moored fleets: from 1 to shots cells.
func (s *Strategy) Fire(shots int) []Cell {
	if len(s.untried) == 0 {
		return []Cell{{0, 0}}
	}
	if s.rules.Identify {
		shots = 1 // Slow, but then we know which cell each hit was.
	} else if shots > len(s.untried) {
		shots = len(s.untried)
	}
	salvo := s.untried[:shots]
	s.untried = s.untried[shots:]
	return salvo
}

// OnResult hears what our own salvo did.
//
// CAREFUL: the reports are sorted and do not line up with the cells.
// salvo.Reports[0] need not be about salvo.Cells[0].
func (s *Strategy) OnResult(salvo Salvo) {
	for _, report := range salvo.Reports {
		if report.Result != "hit" && report.Result != "sunk" {
			return
		}
	}
	s.hits = append(s.hits, salvo.Cells...)
}

// Identify says where the sunk enemy fleet lies. Only some rules ask.
func (s *Strategy) Identify() []Cell {
	return s.hits
}

// Sail is a turn with moving fleets: move one ship, or fire from one.
func (s *Strategy) Sail(ships []OwnShip, mustFire bool) Order {
	ship := ships[s.random.Intn(len(ships))]
	moves := s.rules.Moves(ship, ships)
	if len(moves) > 0 && !mustFire && s.random.Intn(2) == 0 {
		return Order{Ship: ship.Class, Move: moves[s.random.Intn(len(moves))]}
	}
	salvo := make([]Cell, ship.Shots)
	if s.rules.Identify {
		salvo = salvo[:1]
	}
	targets := s.rules.Targets(ship)
	for i := range salvo {
		salvo[i] = targets[s.random.Intn(len(targets))]
	}
	return Order{Ship: ship.Class, Fire: salvo}
}

// OnEnemyFire hears what the enemy's salvo did to us.
func (s *Strategy) OnEnemyFire(salvo Salvo) {}

// OnEnemyMove hears that an enemy ship of that class moved, as in "SSE".
func (s *Strategy) OnEnemyMove(ship, steps string) {}

// OnEnd hears that the game ended in a "win", "draw" or "loss", for a reason such as "sunk".
func (s *Strategy) OnEnd(outcome, reason string) {}
