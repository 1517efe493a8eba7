package graphio

import (
	"bytes"
	"context"
	"slices"

	"github.com/accrete/accrete/internal/fault"
	"github.com/accrete/accrete/internal/source"
	"github.com/accrete/accrete/internal/words"
)

// A format is a kind of network file. Each registers itself from its own file.
type format struct {
	name    string
	endings []string
	// recognise reports whether a text that starts with head can only be of
	// this format. Files that no format claims are edge lists.
	recognise func(head []byte) bool
	read      func(context.Context, *source.Stream, Options) (*draft, error)
}

var formats = map[string]format{}

func register(f format) { formats[f.name] = f }

// Formats returns the names of the formats that can be read.
func Formats() []string {
	var names []string
	for name := range formats {
		names = append(names, name)
	}
	slices.Sort(names)
	return names
}

// chooseFormat goes by content rather than by ending, since .net, .dat, .txt
// and .xml each stand for several formats.
func chooseFormat(stream *source.Stream, opt Options) (format, error) {
	if opt.Format != "" {
		f, known := formats[opt.Format]
		if !known {
			return f, fault.Optionf("--from is %q, want %s", opt.Format, words.List(Formats(), "or"))
		}
		return f, nil
	}
	head := stream.Head(opt.Encoding)
	for _, name := range Formats() {
		if f := formats[name]; f.recognise != nil && f.recognise(head) {
			return f, nil
		}
	}
	return formats["table"], nil
}

// firstLines returns up to n lines of head, in lower case, that are neither blank nor comments.
func firstLines(head []byte, n int) (lines []string) {
	for line := range bytes.FieldsFuncSeq(head, func(r rune) bool { return r == '\n' || r == '\r' }) {
		if line = bytes.TrimSpace(line); len(line) > 0 && line[0] != '%' && line[0] != '#' {
			if lines = append(lines, string(bytes.ToLower(line))); len(lines) == n {
				break
			}
		}
	}
	return lines
}
