package graphio

import "strconv"

// AppendRow appends a row as an edge list has it, for numbers that may
// need 64 bits: a source, a target and perhaps a time.
func AppendRow(text []byte, numbers ...uint64) []byte {
	for _, x := range numbers {
		if x < 1e8 {
			text = append(appendID(text, uint32(x)), ' ')
		} else {
			text = append(strconv.AppendUint(text, x, 10), ' ')
		}
	}
	text[len(text)-1] = '\n'
	return text
}
