package graphio

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/accrete/accrete/graph"
	"github.com/accrete/accrete/internal/fault"
	"github.com/accrete/accrete/internal/timecol"
	"github.com/accrete/accrete/internal/words"
)

// A draft is what a format's parser found. The rules that hold for every
// format, on direction, node times and snapshots, turn it into a network.
type draft struct {
	graph.Builder // Nodes must be set

	name     string
	declared direction // what the file says, if anything
	hinted   direction // what its header suggests
	plain    bool      // a bare list, which spells an undirected network by giving each link both ways
	mirrored bool      // every record has a reversed twin of equal weight and time
	timed    bool      // records have times of their own
	weights  *graph.WeightRange
	remarks  []string
	left     int // if positive, the network has two modes, and this many nodes come first

	relabelled bool          // nodes are named by their labels
	ids        *graph.Labels // if relabelled, the ids in the file
}

func (d *draft) remark(format string, args ...any) {
	d.remarks = append(d.remarks, fmt.Sprintf(format, args...))
}

// settleTimes turns the provisional times of the records, and births, into real ones.
func (d *draft) settleTimes(column *timecol.Column, births []float64) (err error) {
	columns := [][]float64{births}
	for _, batch := range d.Batches() {
		columns = append(columns, batch.Time)
	}
	if d.Clock, err = column.Settle(columns...); err != nil {
		return fmt.Errorf("%s: %w", d.name, err)
	}
	return nil
}

// noteNetworks checks that opt chose one of the file's networks, and says so if there are more.
func (d *draft) noteNetworks(names []string, opt Options) error {
	var list []string
	chosen := false
	for i, name := range names {
		chosen = chosen || opt.chooses(i+1, name)
		if list = append(list, strconv.Itoa(i+1)); name != "" {
			list[i] += " " + words.Quote(name)
		}
	}
	switch {
	case !chosen && opt.Network != "":
		return fault.Optionf("%s has no network %q; it holds %s", d.name, opt.Network, listSome(list))
	case len(names) > 1 && opt.Network == "":
		d.remark("Read the first of the networks %s; --network chooses another.", listSome(list))
	}
	return nil
}

// listSome lists as many items as a message has room for.
func listSome(items []string) string {
	const most = 40
	if len(items) > most {
		items = append(items[:most:most], words.Int(len(items)-most)+" more")
	}
	return words.List(items, "and")
}

func (d *draft) finish(ctx context.Context, opt Options) (*graph.Network, error) {
	if opt.usesWeights() && d.weights == nil {
		return nil, fault.Optionf("%s has no weights for --weights %v; name their column with --columns source,target,weight, or count repeats with --weights count", d.name, opt.Weights)
	}
	d.Weighting = opt.Weights
	if opt.Reverse {
		d.Reverse()
	}
	if opt.NodeTimes != "" {
		if err := d.readNodeTimes(ctx, opt); err != nil {
			return nil, err
		}
	}
	choice := d.chooseDirection(opt)
	if !choice.final && (d.Births != nil || opt.Until != "") { // these need the direction before the graph is built
		pairs, err := d.pairs(ctx)
		if err != nil {
			return nil, err
		}
		choice = d.confirm(choice, pairs)
	}
	d.Directed = choice.directed || !choice.final
	if err := d.dateEdges(choice); err != nil {
		return nil, err
	}
	if err := d.cutAt(opt.Until); err != nil {
		return nil, err
	}
	records := d.Records()
	if !d.Directed && d.plain && d.mirrored {
		d.Keep(func(b *graph.Batch, i int) bool { return b.From[i] <= b.To[i] })
	}
	mirrors := records - d.Records()

	if !choice.final {
		d.KeepDirection = func(g *graph.Graph) bool {
			choice = d.confirm(choice, g)
			return choice.directed
		}
	}
	net, err := d.Build(ctx)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", d.name, err)
	}
	if net.History != nil && net.History.Undated() > 0 {
		d.remark("The history leaves out %s with no time.", words.Count(net.History.Undated(), "link"))
	}
	if d.weights != nil && d.weights.Min == 1 && d.weights.Max == 1 { // a filler, as in KONECT's timed files
		d.weights = nil
	}
	net.RepeatsMerged += mirrors
	net.DirectionReason, net.FileWeights, net.Remarks = choice.reason, d.weights, d.remarks
	return net, nil
}

// cutAt keeps the network as it stood at the end of until.
func (d *draft) cutAt(until string) error {
	if until == "" {
		return nil
	}
	if !d.timed && d.Births == nil {
		_, err := (&graph.Network{FileWeights: d.weights}).NeedHistory()
		return fault.Optionf("--until: %w", err)
	}
	end, err := timecol.End(until, d.Clock)
	if err != nil {
		return fmt.Errorf("--until: %w", err)
	}
	first, records := math.Inf(1), d.Records()
	for _, batch := range d.Batches() {
		for _, t := range batch.Time {
			if t < first {
				first = t
			}
		}
	}
	if first > end && !slices.ContainsFunc(d.Births, func(birth float64) bool { return birth <= end }) {
		return fmt.Errorf("%s: nothing is dated up to %s; the first link is of %s", d.name, until, d.Clock.Format(first))
	}
	if err := d.Until(end); err != nil {
		return fmt.Errorf("%s: %w", d.name, err)
	}
	d.remark("Left out %s not known to exist by %s.", words.Count(records-d.Records(), "row"), until)
	return nil
}
