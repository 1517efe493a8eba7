// Package fit says which growth rules could have made a network.
package fit

import (
	"errors"
	"math"

	"github.com/accrete/accrete/graph"
	"github.com/accrete/accrete/internal/numeric"
	"github.com/accrete/accrete/model"
	"github.com/accrete/accrete/structure"
)

// An Estimate is a value with its 95% interval.
type Estimate struct {
	Value float64 `json:"value"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
}

func (e Estimate) apply(increasing func(float64) float64) Estimate {
	return Estimate{increasing(e.Value), increasing(e.Low), increasing(e.High)}
}

// The forms of a [DegreeFit].
const (
	Directed    = "directed"    // Price's law, on in-degrees
	Undirected  = "undirected"  // the uniform–preferential hybrid
	Descriptive = "descriptive" // the same curve with both parameters free, which no growth rule implies
)

// A DegreeFit is the exact law of growth by preferential and uniform links,
// fitted to all degrees by maximum likelihood.
type DegreeFit struct {
	Form     string   `json:"form"`
	Links    float64  `json:"links"` // edges per node
	Offset   Estimate `json:"offset"`
	Exponent Estimate `json:"exponent"` // infinite if the tail is geometric or lighter
	// UniformShare is the share of links made at random if the network grew this
	// way. It is nil unless the law fits, and below 0 if no such growth has so heavy a tail.
	UniformShare *Estimate `json:"uniform_share,omitempty"`
	Distance     float64   `json:"distance"`  // the largest gap between the observed and fitted cdf
	Tolerance    float64   `json:"tolerance"` // the largest gap that chance explains, 1.36/√n
	Fits         bool      `json:"fits"`
	Law          model.Law `json:"-"`
}

// The search runs over ln(s-1), where 1+s is the exponent.
const (
	leastLogExcess = -9.0
	mostLogExcess  = 9.0
	halfChi2       = 1.9207 // the drop in log-likelihood at the ends of a 95% interval
)

// Degrees fits the Waring law to the degrees of g, in-degrees if it is directed.
// With c = M/n edges per node and s = 1 + a/c, only the offset a is free. That
// needs the least degree to be one that a newcomer could have; where it is not,
// as in a crawl or in most undirected data, a and s are both fitted to the
// degrees above the least, as a description. No node is left out.
//
// Intervals come from the profile likelihood. Degrees are not independent, which
// makes them up to twice as wide as the spread between regrown networks.
func Degrees(g *graph.Graph) (*DegreeFit, error) {
	h := structure.DegreeHistogram(g, graph.In)
	rows := h.Rows()
	if len(rows) < 3 {
		return nil, errors.New("fewer than three distinct degrees, which is too few to fit a law")
	}
	c, least := float64(g.Edges())/float64(g.Nodes()), rows[0].K
	logLikelihood := func(law model.Law) (sum float64) {
		for _, row := range rows {
			sum += float64(row.Count) * math.Log(max(law.PMF(row.K), math.SmallestNonzeroFloat64))
		}
		return sum
	}
	f := &DegreeFit{Links: c, Tolerance: 1.36 / math.Sqrt(float64(g.Nodes()))}
	offset := func(s float64) float64 { return c * (s - 1) }
	sOf := func(t float64) float64 { return 1 + math.Exp(t) }
	lawOf := func(s float64) model.Law { return model.Waring{A: offset(s), S: s, Shift: least} }
	share := func(s float64) float64 { return 1 - 1/s }
	switch founders := c * (c + 1) / 2 / float64(g.Nodes()); {
	case g.Directed() && least == 0:
		f.Form = Directed
	case !g.Directed() && math.Abs(float64(least)-c) <= 2*founders:
		f.Form, share = Undirected, func(s float64) float64 { return 1 - 2/s }
	default:
		f.Form, sOf = Descriptive, math.Exp
		offset = func(s float64) float64 {
			t, _ := numeric.Maximize(func(t float64) float64 { return logLikelihood(model.Waring{A: math.Exp(t), S: s, Shift: least}) }, -12, 25, 1e-7)
			return math.Exp(t)
		}
	}

	profile := func(t float64) float64 { return logLikelihood(lawOf(sOf(t))) }
	best, peak := numeric.Maximize(profile, leastLogExcess, mostLogExcess, 1e-6)
	margin := func(t float64) float64 { return profile(t) - (peak - halfChi2) }
	t := Estimate{best, numeric.Crossing(margin, best, leastLogExcess, 1e-5), numeric.Crossing(margin, best, mostLogExcess, 1e-5)}
	f.Law = lawOf(sOf(best))
	f.Distance = model.Distance(h, f.Law)
	f.Fits = f.Distance <= f.Tolerance
	s := t.apply(func(t float64) float64 {
		if t > mostLogExcess-1 {
			return math.Inf(1)
		}
		return sOf(t)
	})
	f.Exponent = s.apply(func(s float64) float64 { return 1 + s })
	f.Offset = s.apply(func(s float64) float64 {
		if math.IsInf(s, 1) {
			return s
		}
		return offset(s)
	})
	if f.Fits && f.Form != Descriptive {
		f.UniformShare = new(s.apply(share))
	}
	return f, nil
}
