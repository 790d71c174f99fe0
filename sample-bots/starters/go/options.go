// The bot's command line, as in: broadside score "my-bot --spread 0.3"

package main

import (
	"fmt"
	"os"
	"strconv"
)

// Option gives the number after a name such as "--spread", or else the fallback.
func Option(name string, fallback float64) float64 {
	at := findOption(name)
	if at == 0 {
		return fallback
	}
	value, err := strconv.ParseFloat(os.Args[at+1], 64)
	if err != nil {
		stopBot("%s must be followed by a number", name)
	}
	return value
}

// takeInputFile removes --input FILE, so that a strategy sees only its own arguments.
func takeInputFile() string {
	at := findOption("--input")
	if at == 0 {
		return ""
	}
	file := os.Args[at+1]
	os.Args = append(os.Args[:at], os.Args[at+2:]...)
	return file
}

// findOption gives the place of a name among the arguments, or 0.
func findOption(name string) int {
	for at, word := range os.Args {
		if word == name && at+1 == len(os.Args) {
			stopBot("%s must be followed by a value", name)
		} else if word == name {
			return at
		}
	}
	return 0
}

// stopBot ends the bot with a message, and no stack trace to bury it.
func stopBot(format string, values ...any) {
	fmt.Fprintf(os.Stderr, format+"\n", values...)
	os.Exit(1)
}
