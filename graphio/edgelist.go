package graphio

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/accrete/accrete/graph"
	"github.com/accrete/accrete/internal/random"
	"github.com/accrete/accrete/internal/source"
	"github.com/accrete/accrete/internal/tabular"
	"github.com/accrete/accrete/internal/timecol"
	"github.com/accrete/accrete/internal/words"
)

func init() {
	register(format{name: "table", read: readEdgeList})
	register(format{name: "edges", endings: []string{".txt", ".edges", ".edgelist"}, read: readEdgeList})
	register(format{name: "csv", endings: []string{".csv"}, read: readEdgeList})
	register(format{name: "tsv", endings: []string{".tsv"}, read: readEdgeList})
}

// separators holds those that a format fixes.
var separators = map[string]byte{"edges": tabular.Whitespace, "csv": ',', "tsv": '\t'}

// An edgeList is a table of links being read.
type edgeList struct {
	columns
	preamble
	opt     Options
	table   *tabular.Table
	needed  int // cells that a row must have
	numbers tabular.Numbers
	times   *timecol.Column // as first examined; pieces copy it
	ids     *idTable
}

// A piece is the parsed rows of a stretch of the file.
type piece struct {
	graph.Batch
	weights weightTally
	times   timecol.Column
	ids     idBatch
	balance uint64
}

func readEdgeList(ctx context.Context, stream *source.Stream, opt Options) (*draft, error) {
	table, err := tabular.OpenStream(ctx, stream, opt.Encoding, tabular.Spec{Separator: separators[opt.Format], MinWidth: 2, IsHeader: isEdgeHeader})
	if err != nil {
		return nil, err
	}
	l := &edgeList{preamble: readPreamble(table.Comments), opt: opt, table: table, ids: newIDTable()}
	if err := l.chooseColumns(); err != nil {
		return nil, err
	}

	d := &draft{name: table.Name, declared: l.direction, plain: !l.konect && !l.ours, timed: l.time >= 0}
	var (
		weights weightTally
		balance uint64
		times   = *l.times
	)
	err = tabular.Scan(ctx, table, l.parse, func(p *piece) error {
		weights.merge(p.weights)
		times.Merge(&p.times)
		balance += p.balance
		if !opt.usesWeights() {
			d.Add(graph.Batch{From: p.From, To: p.To, Time: p.Time, Removed: p.Removed})
		} else {
			d.Add(p.Batch)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	if err := l.ids.number(ctx, &d.Builder, idRange{count: l.nodes}, nil); err != nil {
		return nil, fmt.Errorf("%s: %w", d.name, err)
	}
	if err := d.settleTimes(&times, nil); err != nil {
		return nil, err
	}
	if l.named {
		d.Keep(func(b *graph.Batch, i int) bool { return b.From[i] != b.To[i] })
	}
	d.mirrored = balance == 0 && hasLink(&d.Builder)
	weights.report(d, opt, l.weightGuessed && l.time < 0)
	l.describe(d)
	return d, nil
}

func (l *edgeList) chooseColumns() (err error) {
	table := l.table
	switch {
	case len(table.Sample) == 0 || table.Width < 2:
		l.columns = columns{source: 0, target: 1, weight: -1, time: -1}
	case l.opt.Columns != "":
		l.columns, err = parseColumns(l.opt.Columns, table.Width)
	case l.konect:
		l.columns, err = parseColumns(strings.Join([]string{"source", "target", "weight", "time"}[:min(4, table.Width)], ","), table.Width)
	default:
		l.columns, err = findColumns(table)
	}
	if err != nil {
		return err
	}
	l.needed = 1 + max(l.source, l.target, l.weight, l.time)
	if l.weight >= 0 {
		l.numbers = table.Numbers(l.weight)
	}
	l.times, err = newTimeColumn(table, l.time, cmp.Or(l.opt.TimeFormat, l.timeFormat))
	return err
}

// describe records what the header hints and what was passed over.
func (l *edgeList) describe(d *draft) {
	table := l.table
	if l.directed {
		d.hinted = direction{directed: true, reason: fmt.Sprintf("its header names %s and %s", words.Safe(table.Header[l.source]), words.Safe(table.Header[l.target]))}
	}
	if len(table.Title) > 0 {
		d.remark("Skipped %s above the table as a title, starting with %s.", words.Count(len(table.Title), "line"), words.Quote(table.Title[0]))
	}
	if table.Header != nil && !isEdgeHeader(tabular.Names(table.Header)) && l.opt.Columns == "" {
		d.remark("Took %s as the header.", words.Quote(strings.Join(table.Header, " ")))
	}
	if table.InnerComments > 0 {
		d.remark("Skipped %s among the rows, starting with # or %%.", words.Count(table.InnerComments, "comment line"))
	}
}

func (l *edgeList) parse(p *piece, rows *tabular.Rows) error {
	p.Reset()
	p.weights, p.times = weightTally{}, *l.times
	values := make([]uint64, max(l.table.Width, l.needed))
	plainNumbers := l.times.Numeric() && !l.bipartite
	onlyIDs := l.weight < 0 && l.time < 0
	for {
		var err error
		switch {
		case plainNumbers && rows.NextNumbers(values):
			if from, to := values[l.source], values[l.target]; onlyIDs && from|to < textID {
				p.From, p.To = append(p.From, uint32(from)), append(p.To, uint32(to))
				continue
			}
			err = l.addNumbers(p, values)
		case rows.Next():
			err = l.addCells(p, rows.Cells)
		default:
			p.ids.resolve(l.ids, p.From, p.To)
			p.balance = mirrorBalance(&p.Batch)
			return nil
		}
		if err != nil {
			return err
		}
	}
}

func (l *edgeList) addNumbers(p *piece, values []uint64) error {
	var weight, time float64
	if l.weight >= 0 {
		weight = float64(values[l.weight])
	}
	if l.time >= 0 {
		time = float64(values[l.time])
		p.times.Note(time)
	}
	keep, err := l.addValues(p, weight, time)
	if keep {
		p.From, p.To = append(p.From, p.ids.ofNumber(values[l.source])), append(p.To, p.ids.ofNumber(values[l.target]))
	}
	return err
}

func (l *edgeList) addCells(p *piece, cells [][]byte) (err error) {
	if len(cells) < l.needed {
		return fmt.Errorf("found %s, want %s", words.Count(len(cells), "field"), l.roles())
	}
	if err := l.table.CheckWidth(cells); err != nil {
		return err
	}
	from, to := l.table.Text(cells[l.source]), l.table.Text(cells[l.target])
	if len(from) == 0 || len(to) == 0 {
		return errors.New("the source or the target is empty")
	}
	weight, time := math.NaN(), 0.0
	if l.weight >= 0 && !tabular.IsMissing(cells[l.weight]) {
		if weight, err = l.numbers.Parse(cells[l.weight]); err != nil {
			return fmt.Errorf("the weight %w", err)
		}
	}
	if l.time >= 0 {
		if time, err = p.times.Parse(cells[l.time]); err != nil {
			return err
		}
	}
	keep, err := l.addValues(p, weight, time)
	if keep && l.bipartite {
		from, to = append([]byte("left:"), from...), append([]byte("right:"), to...)
	}
	if keep {
		p.From, p.To = append(p.From, p.ids.of(from)), append(p.To, p.ids.of(to))
	}
	return err
}

// addValues appends all of a record but its ends, unless the record is left out.
func (l *edgeList) addValues(p *piece, weight, time float64) (keep bool, err error) {
	switch {
	case l.weight >= 0 && l.deletions:
		p.Removed = append(p.Removed, weight < 0)
	case l.weight >= 0:
		if weight, keep, err = p.weights.admit(weight, &l.opt); !keep {
			return false, err
		}
		p.Weight = append(p.Weight, weight)
	}
	if l.time >= 0 {
		p.Time = append(p.Time, time)
	}
	return true, nil
}

func (c columns) roles() string {
	roles := []string{"source", "target"}
	if c.weight >= 0 {
		roles = append(roles, "weight")
	}
	if c.time >= 0 {
		roles = append(roles, "time")
	}
	return words.List(roles, "and")
}

// mirrorBalance adds a hash of each record that runs up and subtracts that of
// each that runs down. Over a list that gives every link both ways, with equal
// weight and time, the sum is 0; otherwise the chance of that is 2^-64.
func mirrorBalance(b *graph.Batch) (sum uint64) {
	for i, from := range b.From {
		to := b.To[i]
		var values uint64
		if b.Weight != nil {
			values = random.Mix(math.Float64bits(b.Weight[i]))
		}
		if b.Time != nil {
			values = random.Mix(values + math.Float64bits(b.Time[i]))
		}
		sum += random.Mix(values+uint64(from)<<32+uint64(to)) - random.Mix(values+uint64(to)<<32+uint64(from))
	}
	return sum
}

func hasLink(b *graph.Builder) bool {
	for _, batch := range b.Batches() {
		for i, from := range batch.From {
			if from != batch.To[i] {
				return true
			}
		}
	}
	return false
}
