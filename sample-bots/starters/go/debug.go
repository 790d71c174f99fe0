// Shows what your bot thinks in the replay. It is sent with the next reply.

package main

import (
	"fmt"
	"math"
	"strings"
)

// With these limits a reply always fits on the 64 KiB that a line may take.
const maxFigures, maxFigureName, maxDebugText = 32, 40, 2000

var (
	debugHeat    = map[Cell]float64{}
	debugFigures = map[string]float64{}
	debugText    strings.Builder
)

// DebugHeat colours a cell of the enemy's board by a number, such as its chance.
func DebugHeat(cell Cell, value float64) {
	if isJSONNumber(value) {
		debugHeat[cell] = value
	}
}

// DebugFigure gives a number that the report charts turn by turn, such as a count of samples.
func DebugFigure(name string, value float64) {
	name = fmt.Sprintf("%.*s", maxFigureName, name)
	_, isKnown := debugFigures[name]
	if isJSONNumber(value) && (isKnown || len(debugFigures) < maxFigures) {
		debugFigures[name] = value
	}
}

// DebugText adds a line of text, written as fmt.Println would.
func DebugText(values ...any) {
	fmt.Fprintln(&debugText, values...)
}

// takeDebug gives all that was shown since the last reply, or nil.
func takeDebug(rules Rules) object {
	if len(debugHeat)+len(debugFigures)+debugText.Len() == 0 {
		return nil
	}
	for cell := range debugHeat {
		if !rules.Contains(cell) {
			delete(debugHeat, cell)
		}
	}
	text := fmt.Sprintf("%.*s", maxDebugText, strings.TrimSuffix(debugText.String(), "\n"))
	shown := object{"heat": debugHeat, "figures": debugFigures, "text": text}
	debugHeat, debugFigures = map[Cell]float64{}, map[string]float64{}
	debugText.Reset()
	return shown
}

// isJSONNumber is false for NaN and infinity, which JSON cannot hold.
func isJSONNumber(value float64) bool {
	return math.Abs(value) < 1e300
}
