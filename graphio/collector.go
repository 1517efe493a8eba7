package graphio

import (
	"cmp"
	"context"
	"fmt"
	"math"

	"github.com/accrete/accrete/graph"
	"github.com/accrete/accrete/internal/tabular"
	"github.com/accrete/accrete/internal/timecol"
	"github.com/accrete/accrete/internal/words"
)

// A collector makes a draft from the nodes and links that a parser meets one by one.
type collector struct {
	*draft
	opt Options

	numbered idRange // ids that exist whether or not anything mentions them
	timeName string  // what the file calls its times, which may tell their unit

	table      *idTable
	ids        idBatch
	batch      graph.Batch
	nodes      nodeList
	resolved   int // the nodes whose tokens are final
	tally      weightTally
	unweighted int
	times      *timecol.Column
	undirected []bool // by record
}

// A link is a record on its way to a collector. Its ends come from [collector.token].
type link struct {
	from, to   uint32
	weight     float64 // NaN if absent
	time       float64 // from [collector.time]; NaN if absent
	undirected bool
}

func newLink() link { return link{weight: math.NaN(), time: math.NaN()} }

func newCollector(name string, opt Options) *collector {
	return &collector{draft: &draft{name: name}, opt: opt, table: newIDTable()}
}

// token stands for an id until the next call of addNode or addLink.
func (c *collector) token(id []byte) uint32 { return c.ids.ofCopy(id) }

// time returns the provisional value of a time, or NaN for none.
func (c *collector) time(cell []byte) (t float64, err error) {
	if tabular.IsMissing(cell) {
		return math.NaN(), nil
	}
	if c.times == nil {
		sample := []string{string(cell)}
		if c.times, err = timecol.New(sample, cmp.Or(c.opt.TimeFormat, timecol.FormatOf(c.timeName, sample))); err != nil {
			return 0, err
		}
	}
	return c.times.Parse(cell)
}

func parseWeight(cell []byte) (float64, error) {
	if tabular.IsMissing(cell) {
		return math.NaN(), nil
	}
	weight, err := tabular.Numbers{}.Parse(cell)
	if err != nil {
		return 0, fmt.Errorf("the weight %w", err)
	}
	return weight, nil
}

func (c *collector) addNode(token uint32, label string, birth float64) {
	c.nodes.add(token, label, birth)
	c.flushIfFull()
}

// addLink gives a link with no weight the weight 1, as Pajek, Gephi and NetworkX do.
func (c *collector) addLink(l link) error {
	if math.IsNaN(l.weight) {
		l.weight = 1
		c.unweighted++
	} else if weight, keep, err := c.tally.admit(l.weight, &c.opt); keep {
		l.weight = weight
	} else {
		return err
	}
	b := &c.batch
	b.From, b.To, b.Weight, b.Time = append(b.From, l.from), append(b.To, l.to), append(b.Weight, l.weight), append(b.Time, l.time)
	c.timed = c.timed || !math.IsNaN(l.time)
	c.undirected = append(c.undirected, l.undirected)
	c.flushIfFull()
	return nil
}

func (c *collector) flushIfFull() {
	if len(c.batch.From)+len(c.nodes.tokens)-c.resolved >= 1<<13 {
		c.flush()
	}
}

func (c *collector) flush() {
	c.ids.resolve(c.table, c.batch.From, c.batch.To, c.nodes.tokens[c.resolved:])
	c.resolved = len(c.nodes.tokens)
	batch := c.batch
	if !c.opt.usesWeights() && !c.plain { // the symmetry of a matrix rests on its weights
		batch.Weight = nil
	}
	if !c.timed {
		batch.Time = nil
	}
	c.Add(batch)
	c.batch.Reset()
}

// done numbers the nodes, settles the times and returns the draft.
func (c *collector) done(ctx context.Context) (*draft, error) {
	c.flush()
	if err := c.table.number(ctx, &c.Builder, c.numbered, c.nodes.tokens); err != nil {
		return nil, fmt.Errorf("%s: %w", c.name, err)
	}
	if c.times != nil {
		if err := c.settleTimes(c.times, c.nodes.births); err != nil {
			return nil, err
		}
	}
	if err := c.describeNodes(&c.nodes, c.opt); err != nil {
		return nil, err
	}
	c.tally.report(c.draft, c.opt, false)
	if c.weights != nil && c.unweighted > 0 && c.opt.usesWeights() {
		c.remark("Gave the weight 1 to %s with none.", words.Count(c.unweighted, "link"))
	}
	c.declareKinds(c.undirected, c.opt)
	if c.plain {
		var balance uint64
		for _, batch := range c.Batches() {
			balance += mirrorBalance(&batch)
		}
		c.mirrored = balance == 0 && hasLink(&c.Builder)
	}
	return c.draft, nil
}
