package model

import "context"

func init() { registry = append(registry, func() Model { return &Price{Links: 3, Offset: 1} }) }

// Price is the citation model of Price (1976). It starts from ⌈Links⌉ nodes and no edges.
type Price struct {
	Links  float64 // mean citations made by a newcomer
	Offset float64 // the appeal of an uncited node
}

// Declare implements [Model].
func (m *Price) Declare() Declaration {
	return Declaration{
		Name: "price", Title: "Price's citation network", Directed: true, Takes: TakesStart | TakesMulti | TakesLinks,
		Rule:   "Each newcomer cites c earlier nodes, picked in proportion to in-degree plus an offset a. Growth begins from ⌈c⌉ nodes with no links.",
		Law:    "In-degree follows Y(a, 1 + a/c), a power law with exponent 2 + a/c.",
		Source: "Price (1976)", Example: "--links 3 --offset 1.5",
		Params: []*Param{
			number("links", "mean links per newcomer, c", &m.Links, above(0).upTo(mostLinks)),
			number("offset", "the appeal of an uncited node, a", &m.Offset, above(0)),
		},
	}
}

func (m *Price) rule() linear { return linear{links: m.Links, offset: m.Offset} }

// Law implements [Model]. The exponent is 2 + Offset/Links.
func (m *Price) Law(Options) Law { return m.rule().law(true) }

func (m *Price) predict(t *Theory, opt Options) { m.rule().predict(t, opt) }

func (m *Price) prepare(_ context.Context, opt Options) (process, error) {
	return m.rule().prepare(opt)
}
