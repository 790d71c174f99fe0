// The things that a game is made of.

package main

import (
	"fmt"
	"strconv"
	"strings"
)

// A Cell is counted from 0: Cell{0, 0} is a1, in the north-west, and Cell{1, 5} is b6.
type Cell struct{ Column, Row int }

func (c Cell) String() string {
	return fmt.Sprintf("%c%d", 'a'+c.Column, c.Row+1)
}

// MarshalText gives the cell's name.
func (c Cell) MarshalText() ([]byte, error) {
	return []byte(c.String()), nil
}

// UnmarshalText reads a cell's name.
func (c *Cell) UnmarshalText(name []byte) error {
	row, err := strconv.Atoi(string(name[1:]))
	*c = Cell{int(name[0] - 'a'), row - 1}
	return err
}

// A Ship is one of the fleet. Only moving ships have Steps, Shots and Hull.
type Ship struct {
	Class                    string
	Size, Steps, Shots, Hull int
}

// An OwnShip is one of our moving ships, as it is now.
type OwnShip struct {
	Ship
	Cell Cell
	Hits int
}

// A Report tells what one shot of a salvo did.
type Report struct {
	Result string // "sunk", "hit", "sighted", "miss" or "repeat".
	Class  string // The class that was struck, if the rules tell it.
}

// A Salvo is shots, and what they did.
type Salvo struct {
	Cells   []Cell
	Reports []Report // Sorted, so NOT in the order of the cells.
	Ship    string   // The class that fired, if fleets move.
}

// An Order has a moving ship either move or fire.
type Order struct {
	Ship string
	Move string
	Fire []Cell
}

// Rules are those of this game.
type Rules struct {
	Columns, Rows int
	Fleet         []Ship
	Moving        bool   // Whether fleets move.
	Touching      bool   // Whether moored ships may touch.
	Frame         string // "end-on": a ship meets the frame with one side of one cell only.
	Identify      bool   // Whether the winner must also say where the enemy fleet is.
	Range         int    // How far a moving ship fires.

	MaxTurns int `json:"max_turns"` // The game ends after this many turns each.
}

// CurrentTurn is the request that is being answered. main.go keeps it up to date.
var CurrentTurn struct {
	Number int // From 1 to rules.MaxTurns, and 0 while placing.
	Ms     int // The most milliseconds that this reply may take, using up the bank.
	FreeMs int // What every reply may take without drawing on the bank.
}

// Cells lists the whole board.
func (r Rules) Cells() []Cell {
	return r.Around(Cell{}, r.Columns+r.Rows)
}

// Contains tells whether a cell is on the board.
func (r Rules) Contains(cell Cell) bool {
	return 0 <= cell.Column && cell.Column < r.Columns && 0 <= cell.Row && cell.Row < r.Rows
}

// Around lists a cell and those within distance of it, diagonals included.
func (r Rules) Around(cell Cell, distance int) []Cell {
	var cells []Cell
	for row := cell.Row - distance; row <= cell.Row+distance; row++ {
		for column := cell.Column - distance; column <= cell.Column+distance; column++ {
			if near := (Cell{column, row}); r.Contains(near) {
				cells = append(cells, near)
			}
		}
	}
	return cells
}

// Targets lists the cells that a moving ship can fire at.
func (r Rules) Targets(ship OwnShip) []Cell {
	return r.Around(ship.Cell, r.Range)
}

// Moves lists the legal moves of one of our ships. A damaged ship has none.
func (r Rules) Moves(ship OwnShip, ships []OwnShip) []string {
	taken := map[Cell]bool{}
	for _, other := range ships {
		taken[other.Cell] = true
	}
	var moves []string
	for _, cell := range r.Around(ship.Cell, ship.Steps) {
		move := steps(cell.Row-ship.Cell.Row, "S", "N") + steps(cell.Column-ship.Cell.Column, "E", "W")
		if ship.Hits == 0 && !taken[cell] && len(move) == ship.Steps {
			moves = append(moves, move)
		}
	}
	return moves
}

func steps(count int, forward, back string) string {
	if count < 0 {
		return strings.Repeat(back, -count)
	}
	return strings.Repeat(forward, count)
}
