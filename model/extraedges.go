package model

import "context"

func init() {
	registry = append(registry,
		func() Model { return &ExtraEdges{Links: 2, Extra: 1} },
		func() Model { return &EdgeRemoval{ExtraEdges{Links: 3, Remove: 0.5}} })
}

// ExtraEdges is preferential growth in which old nodes also gain and lose edges
// among themselves (Dorogovtsev and Mendes 2000). In the directed form weight is
// in-degree plus Links, and an extra edge leaves a uniform node.
type ExtraEdges struct {
	Links  float64 // mean edges made by a newcomer
	Extra  float64 // mean further edges per step, with both ends preferential
	Remove float64 // mean uniform edges removed per step
}

// Declare implements [Model].
func (m *ExtraEdges) Declare() Declaration {
	return Declaration{
		Name: "extra-edges", Title: "Extra edges between old nodes", Takes: TakesStart | TakesMulti | TakesDirected,
		Rule: "Each step adds a node as ba does, then adds w edges with both ends picked in proportion to degree, then removes v uniform edges. " +
			"In the directed form an extra edge leaves a uniform node.",
		Law:    "Without removal k - c follows Y(c, 2(c+w)/(c+2w)), a power law with exponent 2 + c/(c+2w).",
		Source: "Dorogovtsev and Mendes (2000); Newman (2010)", Example: "--links 2 --extra 1",
		Params: []*Param{
			meanLinks(&m.Links),
			number("extra", "mean extra edges per step, w", &m.Extra, between(0, mostLinks)),
			number("remove", "mean edges removed per step, v, less than c + w", &m.Remove, between(0, 2*mostLinks)),
		},
	}
}

func (m *ExtraEdges) rule(opt Options) turnover {
	return turnover{m.Links, m.Extra, m.Remove, m.Links - opt.bornDegree(m.Links), opt.Directed}
}

// Law implements [Model].
func (m *ExtraEdges) Law(opt Options) Law { return m.rule(opt).law() }

func (m *ExtraEdges) predict(t *Theory, opt Options) { m.rule(opt).predict(t, opt) }

func (m *ExtraEdges) prepare(_ context.Context, opt Options) (process, error) {
	return m.rule(opt).prepare(opt)
}

// EdgeRemoval is [ExtraEdges] under the name and defaults of its other use.
type EdgeRemoval struct{ ExtraEdges }

// Declare implements [Model].
func (m *EdgeRemoval) Declare() Declaration {
	d := m.ExtraEdges.Declare()
	d.Name = "edge-removal"
	d.Title = "Preferential attachment with edges removed"
	d.Example = "--links 2 --extra 1 --remove 1"
	d.Law = "The solution of a tridiagonal system. While v < c/2 + w it is a power law with exponent 2 + c/(c + 2w - 2v); " +
		"at that bound a stretched exponential, and past it an exponential."
	return d
}
