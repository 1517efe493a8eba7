// Package graphio reads and writes networks.
//
// Ids are text and come back as written. An edge list's nodes are numbered in
// the order of their ids, numbers first, so no result depends on the order of rows.
package graphio

import (
	"context"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/accrete/accrete/graph"
	"github.com/accrete/accrete/internal/fault"
	"github.com/accrete/accrete/internal/source"
)

// Options says how to read a network. The zero value recognises the format,
// the columns and the direction, and leaves weights unused. Errors name each
// option by its flag in the accrete command.
type Options struct {
	Format     string // one of [Formats]
	Network    string // the name or number of a network, in a file or archive of several
	IDs        bool   // name nodes by their ids even if they have labels
	Encoding   string // of text with no byte order mark; empty means UTF-8
	Columns    string // the role of each column, such as "_,source,target,weight,time"
	Directed   bool
	Undirected bool
	Reverse    bool // turn every link round
	Weights    graph.Weighting
	Signed     string // "positive" keeps only the links above zero; "ignore" drops the signs
	TimeFormat string // unix, unix-ms, year, step, excel, dmy, mdy, or a pattern such as %d/%m/%Y
	NodeTimes  string // path of a table of ids and the times at which they appeared
	Until      string // keep the network as it stood at the end of this time or period
}

func (o Options) check() error {
	switch {
	case o.Directed && o.Undirected:
		return fault.Optionf("--directed and --undirected contradict each other")
	case o.Signed != "" && o.Signed != "positive" && o.Signed != "ignore":
		return fault.Optionf("--signed is %q, want positive or ignore", o.Signed)
	}
	return nil
}

func (o Options) usesWeights() bool { return o.Weights == graph.Strength || o.Weights == graph.Length }

// chooses reports whether to read the network at this position, from 1, in a file of several.
func (o Options) chooses(position int, name string) bool {
	return o.Network == "" && position == 1 || o.Network == strconv.Itoa(position) || o.Network != "" && strings.EqualFold(o.Network, name)
}

// ReadFile reads the network in a file, or on standard input if path is "-".
// The file may be compressed with gzip, zstd or bzip2. It is parsed in
// parallel, in time and memory linear in its edges.
func ReadFile(ctx context.Context, path string, opt Options) (*graph.Network, error) {
	stream, err := source.Open(ctx, path)
	if err != nil {
		return nil, err
	}
	return read(ctx, stream, opt)
}

// Read is [ReadFile] for a stream. Errors refer to it by name.
func Read(ctx context.Context, r io.Reader, name string, opt Options) (*graph.Network, error) {
	stream, err := source.New(ctx, r, name, 0)
	if err != nil {
		return nil, err
	}
	return read(ctx, stream, opt)
}

func read(ctx context.Context, stream *source.Stream, opt Options) (*graph.Network, error) {
	defer stream.Close()
	if err := opt.check(); err != nil {
		return nil, err
	}
	f, err := chooseFormat(stream, opt)
	if err != nil {
		return nil, err
	}
	d, err := f.read(ctx, stream, opt)
	if err != nil {
		return nil, err
	}
	if d.Nodes == 0 {
		return nil, fmt.Errorf("%s: holds no edges; want a source and a target on each line", stream.Name)
	}
	return d.finish(ctx, opt)
}
