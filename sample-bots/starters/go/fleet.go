// Lays a legal fleet under any rules. You need not read this.

package main

import (
	"crypto/sha256"
	"encoding/binary"
	"math"
	"sort"
)

// After this many failures the fleet must be a tight one, and we start to pack it.
const looseAttempts = 20

// secretChance draws from the whole secret; math/rand would keep only 31 bits of it.
type secretChance struct {
	secret string
	draws  uint64
}

func (c *secretChance) fraction() float64 {
	c.draws++
	message := make([]byte, 8, 64)
	binary.BigEndian.PutUint64(message, c.draws)
	sum := sha256.Sum256(append(message, c.secret...))
	return float64(binary.BigEndian.Uint32(sum[:])) / (1 << 32)
}

// RandomFleet gives the cells of each ship. A rival could guess our seed, but not our secret.
func RandomFleet(rules Rules, secret string) [][]Cell {
	chance := &secretChance{secret: secret}
	berths := allBerths(rules)
	best, bestMissing := make([][]Cell, len(rules.Fleet)), math.MaxInt
	for attempt := 0; bestMissing > 0; attempt++ {
		// Keep some of the best layout so far, and lay the other ships afresh.
		share := chance.fraction()
		var kept [][]Cell
		for _, berth := range best {
			if berth != nil && chance.fraction() < share {
				kept = append(kept, berth)
			}
		}
		laid, missing := lay(rules, append(kept, shuffled(berths, chance, attempt >= looseAttempts)...))
		if missing <= bestMissing {
			best, bestMissing = laid, missing
		}
	}
	return best
}

// allBerths lists every line of cells where some ship could lie on an empty board.
func allBerths(rules Rules) [][]Cell {
	var berths [][]Cell
	seen := map[int]bool{}
	for _, ship := range rules.Fleet {
		if seen[ship.Size] {
			continue
		}
		seen[ship.Size] = true
		for _, bow := range rules.Cells() {
			for _, step := range []Cell{{1, 0}, {0, 1}} {
				berth := make([]Cell, ship.Size)
				for i := range berth {
					berth[i] = Cell{bow.Column + i*step.Column, bow.Row + i*step.Row}
				}
				if fitsFrame(rules, berth) {
					berths = append(berths, berth)
				}
			}
		}
	}
	return berths
}

func fitsFrame(rules Rules, berth []Cell) bool {
	sides := 0
	for _, cell := range berth {
		if cell.Column == 0 || cell.Column == rules.Columns-1 {
			sides++
		}
		if cell.Row == 0 || cell.Row == rules.Rows-1 {
			sides++
		}
	}
	return rules.Contains(berth[len(berth)-1]) && (rules.Frame != "end-on" || sides <= 1)
}

// shuffled puts long berths first and, if packed, leans to one side and one direction.
func shuffled(berths [][]Cell, chance *secretChance, packed bool) [][]Cell {
	var east, south, down float64
	if packed {
		lean := func() float64 { return math.Pow(chance.fraction()*2-1, 3) * 20 }
		east, south, down = lean(), lean(), lean()
	}
	ranks, order := make([]float64, len(berths)), make([]int, len(berths))
	for i, berth := range berths {
		bow := berth[0]
		order[i] = i
		ranks[i] = east*float64(bow.Column) + south*float64(bow.Row) - 10*float64(len(berth)) + chance.fraction()
		if berth[len(berth)-1].Row > bow.Row {
			ranks[i] += down
		}
	}
	sort.Slice(order, func(i, j int) bool { return ranks[order[i]] < ranks[order[j]] })
	sorted := make([][]Cell, len(berths))
	for i, index := range order {
		sorted[i] = berths[index]
	}
	return sorted
}

// lay gives each berth in turn, if still free, to a ship of its size. It counts the cells not laid.
func lay(rules Rules, berths [][]Cell) (fleet [][]Cell, missing int) {
	fleet = make([][]Cell, len(rules.Fleet))
	waiting := map[int][]int{}
	for i, ship := range rules.Fleet {
		waiting[ship.Size] = append(waiting[ship.Size], i)
		missing += ship.Size
	}
	margin := 1
	if rules.Touching || rules.Moving {
		margin = 0
	}
	taken := map[Cell]bool{}
	for _, berth := range berths {
		ships := waiting[len(berth)]
		if len(ships) == 0 || overlaps(berth, taken) {
			continue
		}
		fleet[ships[0]], waiting[len(berth)] = berth, ships[1:]
		missing -= len(berth)
		for _, cell := range berth {
			for _, near := range rules.Around(cell, margin) {
				taken[near] = true
			}
		}
	}
	return fleet, missing
}

func overlaps(berth []Cell, taken map[Cell]bool) bool {
	for _, cell := range berth {
		if taken[cell] {
			return true
		}
	}
	return false
}
