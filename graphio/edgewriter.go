package graphio

import (
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"math/bits"
	"slices"
	"strconv"

	"github.com/accrete/accrete/graph"
	"github.com/accrete/accrete/internal/parallel"
	"github.com/accrete/accrete/internal/words"
)

// signature opens the edge lists that this package writes.
const signature = "# accrete"

// An EdgeHeader is what an edge list records above its rows, so that it reads
// back as the same network, isolated nodes included.
type EdgeHeader struct {
	Command  string // the arguments that make the file again
	Directed bool
	Nodes    int  // ids run from 0 to Nodes-1
	Timed    bool // rows have a third column, the step
}

// An EdgeWriter streams an edge list.
type EdgeWriter struct {
	w     io.Writer
	timed bool
	texts [][]byte
}

// NewEdgeWriter writes the header and returns a writer for the rows.
func NewEdgeWriter(w io.Writer, h EdgeHeader) (*EdgeWriter, error) {
	direction, columns := "undirected", "# source target"
	if h.Directed {
		direction = "directed"
	}
	if h.Timed {
		columns = "# time: step\n# source target time"
	}
	_, err := fmt.Fprintf(w, "%s %s\n# direction: %s\n# nodes: %d\n%s\n", signature, words.Safe(h.Command), direction, h.Nodes, columns)
	return &EdgeWriter{w: w, timed: h.Timed}, err
}

// Write formats a batch in parallel and writes it.
func (e *EdgeWriter) Write(ctx context.Context, batch graph.Batch) error {
	const grain = 1 << 14
	blocks := parallel.Blocks(len(batch.From), grain)
	e.texts = append(e.texts, make([][]byte, max(0, blocks-len(e.texts)))...)
	return parallel.Ordered(ctx, len(batch.From), grain, func(block *int, lo, hi int) error {
		*block = lo / grain
		text := slices.Grow(e.texts[*block][:0], 24*grain)
		for i := lo; i < hi; i++ {
			text = appendID(append(appendID(text, batch.From[i]), ' '), batch.To[i])
			if e.timed {
				text = appendTime(append(text, ' '), batch.Time[i])
			}
			text = append(text, '\n')
		}
		e.texts[*block] = text
		return nil
	}, func(block *int) error {
		_, err := e.w.Write(e.texts[*block])
		return err
	})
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
