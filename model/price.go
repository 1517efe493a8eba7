package model

import (
	"context"
	"math"

	"github.com/accrete/accrete/internal/random"
)

func init() { registry = append(registry, func() Model { return &Price{Links: 3, Offset: 1} }) }

// Price is the citation model of Price (1976). It starts from ⌈Links⌉ nodes and no edges.
type Price struct {
	Links  float64 // mean citations made by a newcomer
	Offset float64 // the appeal of an uncited node
}

// Declare implements [Model].
func (m *Price) Declare() Declaration {
	return Declaration{
		Name: "price", Title: "Price's citation network", Directed: true,
		Rule: "Each newcomer cites earlier nodes, picked in proportion to in-degree plus an offset.",
		Params: []*Param{
			{Name: "links", Usage: "mean links per newcomer", value: &m.Links, above: true},
			{Name: "offset", Usage: "the appeal of an uncited node", value: &m.Offset, above: true},
		},
	}
}

// Law implements [Model]. The exponent is 2 + Offset/Links.
func (m *Price) Law() Law { return Waring{A: m.Offset, S: 1 + m.Offset/m.Links} }

func (m *Price) check(opt Options) error { return checkSize(opt.Nodes, m.Links, 1) }

func (m *Price) grow(ctx context.Context, opt Options, sink Sink) error {
	g := newGrowth(opt, m.Links, 1)
	return g.run(ctx, int(math.Ceil(m.Links)), sink, func(r *random.Stream, nodes, edges int) uint32 {
		if r.Float64()*(float64(edges)+m.Offset*float64(nodes)) < float64(edges) {
			return g.ends[r.Below(uint64(edges))]
		}
		return uint32(r.Below(uint64(nodes)))
	})
}
