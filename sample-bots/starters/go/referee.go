// The lines to and from the referee. You need not read this.

package main

import (
	"encoding/binary"
	"encoding/json"
	"io"
	"os"
	"strings"
	"unicode/utf16"
)

// These are set before any init function runs, since one of those may print or read arguments.
var refereeInput, refereeOutput = connectToReferee()

func connectToReferee() (io.Reader, *json.Encoder) {
	replies := json.NewEncoder(os.Stdout)
	replies.SetEscapeHTML(false)
	// Only replies may reach stdout, so all other printing goes to the log.
	os.Stdout = os.Stderr
	if file := takeInputFile(); file != "" {
		return strings.NewReader(readInputFile(file)), replies
	}
	return os.Stdin, replies
}

func readInputFile(file string) string {
	data, err := os.ReadFile(file)
	if err != nil {
		stopBot("cannot read %s: %v", file, err)
	}
	if len(data) == 0 || data[0] < 0xfe {
		return strings.TrimPrefix(string(data), "\ufeff")
	}
	// Windows PowerShell's > saves UTF-16.
	var order binary.ByteOrder = binary.LittleEndian
	if data[0] == 0xfe {
		order = binary.BigEndian
	}
	var units []uint16
	for at := 2; at+1 < len(data); at += 2 {
		units = append(units, order.Uint16(data[at:]))
	}
	return string(utf16.Decode(units))
}
