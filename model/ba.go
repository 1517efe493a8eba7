package model

import (
	"context"
	"math"

	"github.com/accrete/accrete/internal/random"
)

func init() { registry = append(registry, func() Model { return &BarabasiAlbert{Links: 3} }) }

// BarabasiAlbert is the model of Barabási and Albert (1999). It starts from a
// clique on ⌈Links⌉+1 nodes.
type BarabasiAlbert struct {
	Links float64 // mean edges made by a newcomer
}

// Declare implements [Model].
func (m *BarabasiAlbert) Declare() Declaration {
	return Declaration{
		Name: "ba", Title: "Barabási–Albert preferential attachment",
		Rule:   "Each newcomer joins earlier nodes, picked in proportion to degree.",
		Params: []*Param{{Name: "links", Usage: "mean links per newcomer", value: &m.Links, least: 1}},
	}
}

// Law implements [Model]. For whole c it is 2c(c+1)/(k(k+1)(k+2)).
func (m *BarabasiAlbert) Law() Law {
	return BornWith(m.Links, func(c int) Law { return Waring{A: float64(c), S: 2, Shift: c} })
}

func (m *BarabasiAlbert) check(opt Options) error { return checkSize(opt.Nodes, m.Links, 2) }

func (m *BarabasiAlbert) grow(ctx context.Context, opt Options, sink Sink) error {
	g, founders := newGrowth(opt, m.Links, 2), int(math.Ceil(m.Links))+1
	for u := range uint32(founders) {
		for v := range u {
			g.link(u, v)
		}
	}
	return g.run(ctx, founders, sink, func(r *random.Stream, _, ends int) uint32 { return g.ends[r.Below(uint64(ends))] })
}
