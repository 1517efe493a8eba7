package graphio

import (
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/accrete/accrete/graph"
	"github.com/accrete/accrete/internal/parallel"
	"github.com/accrete/accrete/internal/tabular"
	"github.com/accrete/accrete/internal/words"
)

// signature opens the edge lists that this package writes.
const signature = "# accrete"

// An EdgeHeader is what an edge list records above its rows, so that it reads
// back as the same network, isolated nodes included.
type EdgeHeader struct {
	Command  string // the arguments that make the file again
	Directed bool
	Nodes    int
	Labels   *graph.Labels // nil if ids run from 0 to Nodes-1
	Timed    bool          // rows end with a time, in steps
	Removals bool          // rows have a weight, which is -1 where a link is removed
}

func (h EdgeHeader) String() string {
	lines, columns := []string{signature + " " + words.Safe(h.Command), "direction: undirected"}, "source target"
	if h.Directed {
		lines[1] = "direction: directed"
	}
	if h.Labels == nil {
		lines = append(lines, fmt.Sprintf("nodes: %d", h.Nodes))
	} else {
		lines = append(lines, fmt.Sprintf("named nodes: %d; one with no link is listed as a loop", h.Nodes))
	}
	if h.Removals {
		lines, columns = append(lines, "removals: a weight of -1 removes a link"), columns+" weight"
	}
	if h.Timed {
		lines, columns = append(lines, "time: step"), columns+" time"
	}
	return strings.Join(append(lines, columns), "\n# ") + "\n"
}

// An EdgeWriter streams an edge list.
type EdgeWriter struct {
	w      io.Writer
	header EdgeHeader
	texts  [][]byte
	listed []bool // of named nodes, those that are in a row
}

// NewEdgeWriter writes the header and returns a writer for the rows.
func NewEdgeWriter(w io.Writer, h EdgeHeader) (*EdgeWriter, error) {
	e := &EdgeWriter{w: w, header: h}
	if h.Labels != nil {
		e.listed = make([]bool, h.Nodes)
	}
	_, err := io.WriteString(w, h.String())
	return e, err
}

// Write formats a batch in parallel and writes it.
func (e *EdgeWriter) Write(ctx context.Context, batch graph.Batch) error {
	if e.listed != nil {
		for i, from := range batch.From {
			e.listed[from], e.listed[batch.To[i]] = true, true
		}
	}
	const grain = 1 << 14
	blocks := parallel.Blocks(len(batch.From), grain)
	e.texts = append(e.texts, make([][]byte, max(0, blocks-len(e.texts)))...)
	return parallel.Ordered(ctx, len(batch.From), grain, func(block *int, lo, hi int) error {
		*block = lo / grain
		text := slices.Grow(e.texts[*block][:0], 24*(hi-lo))
		if h := e.header; h.Labels == nil && !h.Timed && !h.Removals {
			e.texts[*block] = appendPairs(text, batch.From[lo:hi], batch.To[lo:hi])
		} else {
			e.texts[*block] = e.appendRows(text, &batch, lo, hi)
		}
		return nil
	}, func(block *int) error {
		_, err := e.w.Write(e.texts[*block])
		return err
	})
}

// Finish lists the named nodes that no row has. It must follow the last Write.
func (e *EdgeWriter) Finish(ctx context.Context) error {
	var loops graph.Batch
	for u, listed := range e.listed {
		if !listed {
			loops.From, loops.Time = append(loops.From, uint32(u)), append(loops.Time, 0)
		}
	}
	loops.To = loops.From
	return e.Write(ctx, loops)
}

func appendPairs(text []byte, from, to []uint32) []byte {
	for i, u := range from {
		text = append(appendID(append(appendID(text, u), ' '), to[i]), '\n')
	}
	return text
}

func (e *EdgeWriter) appendRows(text []byte, batch *graph.Batch, lo, hi int) []byte {
	var time []byte // of the row before, which many rows share
	for i := lo; i < hi; i++ {
		text = e.appendNode(append(e.appendNode(text, batch.From[i]), ' '), batch.To[i])
		if batch.Removed != nil && batch.Removed[i] {
			text = append(text, " -1"...)
		} else if e.header.Removals {
			text = append(text, " 1"...)
		}
		if e.header.Timed {
			if i == lo || batch.Time[i] != batch.Time[i-1] {
				time = appendTime(time[:0], batch.Time[i])
			}
			text = append(append(text, ' '), time...)
		}
		text = append(text, '\n')
	}
	return text
}

func (e *EdgeWriter) appendNode(text []byte, u uint32) []byte {
	if e.header.Labels == nil {
		return appendID(text, u)
	}
	return tabular.AppendCell(text, e.header.Labels.At(u), tabular.Whitespace)
}

func appendTime(text []byte, t float64) []byte {
	if step := uint32(t); float64(step) == t {
		return appendID(text, step)
	}
	return strconv.AppendFloat(text, t, 'f', -1, 64)
}

// appendID splits up to eight digits in fours, pairs and ones within one word,
// several times faster than dividing by ten.
func appendID(text []byte, id uint32) []byte {
	if id >= 1e8 {
		return strconv.AppendUint(text, uint64(id), 10)
	}
	word := uint64(id/10000) | uint64(id%10000)<<32
	hundreds := word * 10486 >> 20 & 0x0000007f0000007f
	word = hundreds | (word-100*hundreds)<<16
	tens := word * 103 >> 10 & 0x000f000f000f000f
	word = tens | (word-10*tens)<<8
	zeros := bits.TrailingZeros64(word|1<<56) / 8
	text = binary.LittleEndian.AppendUint64(text, (word|0x3030303030303030)>>(8*zeros))
	return text[:len(text)-zeros]
}
