package model

import (
	"context"
	"math"
	"slices"

	"github.com/accrete/accrete/graph"
	"github.com/accrete/accrete/internal/fault"
	"github.com/accrete/accrete/internal/memory"
	"github.com/accrete/accrete/internal/parallel"
	"github.com/accrete/accrete/internal/random"
)

const (
	batchSize  = 1 << 17
	maxRedraws = 1000 // after which a target is drawn uniformly, so that no run can spin
)

// A growth adds nodes that link to distinct earlier ones.
type growth struct {
	Options
	links    float64
	ends     []uint32 // the ends of edges that attract links; a uniform one is preferential
	bothEnds bool
	batch    graph.Batch
}

func checkSize(nodes int, links float64, endsPerEdge int) error {
	if float64(nodes) <= math.Ceil(links) || nodes > graph.MaxNodes {
		return fault.Optionf("-n is %d, want %.0f to %d, so that a newcomer finds %v distinct nodes", nodes, math.Ceil(links)+1, graph.MaxNodes, links)
	}
	return memory.Check("this network", 4*float64(endsPerEdge)*links*float64(nodes))
}

func newGrowth(opt Options, links float64, endsPerEdge int) *growth {
	edges := int(links*float64(opt.Nodes) + 4*math.Sqrt(float64(opt.Nodes)))
	return &growth{Options: opt, links: links, ends: memory.Make[uint32](endsPerEdge * edges)[:0], bothEnds: endsPerEdge == 2}
}

func (g *growth) link(from, to uint32) {
	g.batch.From, g.batch.To = append(g.batch.From, from), append(g.batch.To, to)
	if g.ends = append(g.ends, to); g.bothEnds {
		g.ends = append(g.ends, from)
	}
}

// run adds the nodes from first on. pick draws among the nodes and ends that
// existed before the newcomer, so weights are frozen within a step.
func (g *growth) run(ctx context.Context, first int, sink Sink, pick func(r *random.Stream, nodes, ends int) uint32) error {
	task := parallel.Begin(ctx, "growing", int64(g.Nodes-first))
	defer task.End()
	r := random.New(g.Seed)
	for u := first; u < g.Nodes || len(g.batch.From) > 0; g.batch.Reset() {
		start := u
		for ; u < g.Nodes && len(g.batch.From) < batchSize; u++ {
			ends, chosen := len(g.ends), len(g.batch.To)
			for range int(g.links + r.Float64()) {
				v := pick(&r, u, ends)
				for redraws := 0; slices.Contains(g.batch.To[chosen:], v); redraws++ {
					if v = pick(&r, u, ends); redraws >= maxRedraws {
						v = uint32(r.Below(uint64(u)))
					}
				}
				g.link(uint32(u), v)
			}
		}
		task.Add(u - start)
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := sink(g.batch); err != nil {
			return err
		}
	}
	return nil
}
