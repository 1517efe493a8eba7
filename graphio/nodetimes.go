package graphio

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/accrete/accrete/internal/source"
	"github.com/accrete/accrete/internal/tabular"
	"github.com/accrete/accrete/internal/timecol"
	"github.com/accrete/accrete/internal/words"
)

var idNames = []string{"id", "node", "nodeid", "paper", "paperid", "user", "userid", "vertex", "name", "label", "index"}

// minDated is the share of nodes that must find a time. Below it, the two
// files most likely spell their ids differently.
const minDated = 0.9

// readNodeTimes sets the births from a table of ids and times.
func (d *draft) readNodeTimes(ctx context.Context, opt Options) error {
	stream, err := source.Open(ctx, opt.NodeTimes)
	if err != nil {
		return err
	}
	defer stream.Close()
	text, err := stream.Text(opt.Encoding)
	if err != nil {
		return err
	}
	table, err := tabular.Open(stream.Name, text, tabular.Spec{MinWidth: 2, IsHeader: func(names []string) bool {
		return firstOf(names, timeNames) >= 0 && !slices.ContainsFunc(names, tabular.IsNumber)
	}})
	if err != nil {
		return err
	}
	idColumn, timeColumn, err := nodeTimeColumns(table)
	if err != nil {
		return fmt.Errorf("%s: %w", table.Name, err)
	}
	column, err := timecol.New(table.Column(timeColumn), opt.TimeFormat)
	if err != nil {
		return err
	}
	var (
		nodes     []uint32
		times     []float64
		strangers []string
	)
	err = table.Each(ctx, func(cells [][]byte) error {
		t, err := column.Parse(cells[timeColumn])
		if u, ok := d.Find(string(table.Text(cells[idColumn]))); ok {
			nodes, times = append(nodes, u), append(times, t)
		} else if len(strangers) < 3 {
			strangers = append(strangers, words.Quote(string(cells[idColumn])))
		}
		return err
	})
	if err != nil {
		return err
	}
	clock, err := column.Settle(times)
	if err != nil {
		return fmt.Errorf("%s: %w", table.Name, err)
	}
	if d.timed && clock != d.Clock {
		return fmt.Errorf("%s counts time in %v but %s in %v; give both in one unit, or name it with --time-format", table.Name, clock, d.name, d.Clock)
	}
	d.Clock = clock
	d.setBirths(nodes, times)
	return d.checkBirths(table.Name, strangers)
}

func nodeTimeColumns(table *tabular.Table) (id, time int, err error) {
	id, time = table.Find(idNames...), table.Find(timeNames...)
	switch {
	case len(table.Sample) == 0 || table.Width < 2:
		return 0, 0, errors.New("want an id and a time on each line")
	case time >= 0 && id >= 0:
		return id, time, nil
	case time >= 0: // the first other column that has a name
		for column, name := range table.Header {
			if column != time && (name != "" || table.Width == 2) {
				return column, time, nil
			}
		}
	case table.Width == 2 && id == 1:
		return 1, 0, nil
	case table.Width == 2 || len(table.Column(2)) == 0:
		return 0, 1, nil
	}
	return 0, 0, fmt.Errorf("cannot tell which of %d columns hold the id and the time; add a header that names them id and date", table.Width)
}

// setBirths keeps the earliest time of a node that is listed more than once.
func (d *draft) setBirths(nodes []uint32, times []float64) {
	d.Births = slices.Repeat([]float64{math.NaN()}, d.Nodes)
	conflicting := map[uint32]bool{}
	for i, u := range nodes {
		if math.IsNaN(d.Births[u]) {
			d.Births[u] = times[i]
		} else if !math.IsNaN(times[i]) && times[i] != d.Births[u] {
			d.Births[u], conflicting[u] = min(d.Births[u], times[i]), true
		}
	}
	if len(conflicting) > 0 {
		d.remark("Took the earliest time of %s listed with several.", words.Count(len(conflicting), "node"))
	}
}

func (d *draft) checkBirths(file string, strangers []string) error {
	var examples []string
	missing := 0
	for u, birth := range d.Births {
		if math.IsNaN(birth) {
			if missing++; len(examples) < 3 {
				examples = append(examples, words.Quote(d.Labels.At(uint32(u))))
			}
		}
	}
	if dated := d.Nodes - missing; float64(dated) < minDated*float64(d.Nodes) {
		hint := ""
		if len(strangers) > 0 {
			hint = ", while it lists " + words.List(strangers, "and") + ", which are not in the network"
		}
		return fmt.Errorf("%s: only %s of %s find a time; it has none for %s%s; ids must match as text",
			file, words.Int(dated), words.Count(d.Nodes, "node"), words.List(examples, "or"), hint)
	}
	if missing > 0 {
		d.remark("Found no time for %s, such as %s.", words.Count(missing, "node"), examples[0])
	}
	return nil
}

// dateEdges gives each record the time of its source, or of its later end if
// undirected, unless records have times of their own.
func (d *draft) dateEdges(choice direction) error {
	if d.Births == nil || d.timed {
		return nil
	}
	if backward, forward := d.countTimeOrder(); choice.directed && forward > backward {
		return fmt.Errorf("%s: %s of the links point forward in time, from an older node to a younger; if the file lists the cited before the citing, pass --reverse (or drop it), and if links have no direction, --undirected",
			d.name, words.Percent(float64(forward)/float64(forward+backward)))
	}
	batches := d.Batches()
	for k, batch := range batches {
		times := make([]float64, len(batch.From))
		for i, from := range batch.From {
			if times[i] = d.Births[from]; !choice.directed {
				times[i] = max(times[i], d.Births[batch.To[i]])
			}
		}
		batches[k].Time = times
	}
	return nil
}
