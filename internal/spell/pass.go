package spell

import (
	"math"

	"github.com/accrete/accrete/internal/memory"
)

// A pass computes the likelihood of a layout under given weights, and the links
// that they lead one to expect. A spell weighs node·kernel·level.
type pass struct {
	*layout
	node, kernel, level []float64 // by node, degree and bin of age

	ofNode, ofDegree, ofBin []float64 // expected links
	ofSpell                 []float64

	weight []float64 // of each spell
	totals []float64 // of each step
	ahead  []float64 // the links that a unit of weight can expect from each step on
	chosen []float64
}

func newPass(l *layout) *pass {
	nodes, degrees, bins, steps := len(l.nodes), len(l.byDegree), len(l.byBin), len(l.times)
	return &pass{
		layout: l,
		node:   make([]float64, nodes), kernel: make([]float64, degrees), level: make([]float64, bins),
		ofNode: make([]float64, nodes), ofDegree: make([]float64, degrees), ofBin: make([]float64, bins),
		ofSpell: memory.Make[float64](len(l.spans)), weight: memory.Make[float64](len(l.spans)),
		totals: memory.Make[float64](steps), ahead: memory.Make[float64](steps + 1),
	}
}

// run returns the log-likelihood, less the sum of the log weights of the chosen.
func (p *pass) run() float64 {
	p.weigh()
	logLikelihood := p.race()
	p.expect()
	return logLikelihood
}

func (p *pass) weigh() {
	totals, kernel, level := p.totals, p.kernel, p.level
	clear(totals)
	for i, own := range p.node {
		spans := p.spans[p.first[i]:p.first[i+1]]
		weight := p.weight[p.first[i]:][:len(spans)]
		previous := 0.0
		for j, s := range spans {
			w := own * kernel[s.degree] * level[s.bin]
			totals[s.start] += w - previous
			weight[j], previous = w, w
		}
	}
	for t := 1; t < len(totals); t++ {
		totals[t] += totals[t-1]
	}
}

// race scores each draw. It leaves in ofSpell the corrections for spells that
// were out of a draw, or in it only until chosen.
func (p *pass) race() (logLikelihood float64) {
	const leastRest = 1e-12 // below this share of the total, the rest is rounding error
	clear(p.ahead)
	clear(p.ofSpell)
	for _, d := range p.draws {
		members, total := p.members[d.lo:d.hi], p.totals[d.step]
		rest, chosen := total, p.chosen[:0]
		for j, s := range members {
			rest -= p.weight[s]
			if j < int(d.chosen-d.lo) {
				chosen = append(chosen, p.weight[s])
			}
		}
		if !(rest > leastRest*total) {
			return math.Inf(-1)
		}
		logChance, rate := race(chosen, rest)
		logLikelihood += logChance
		p.ahead[d.step] += rate
		for j, s := range members {
			p.ofSpell[s] -= p.weight[s] * rate
			if j < len(chosen) {
				p.ofSpell[s] += chosen[j]
			}
		}
		p.chosen = chosen
	}
	// Summed from the end, since later steps have the smaller rates.
	for t := len(p.totals) - 1; t >= 0; t-- {
		p.ahead[t] += p.ahead[t+1]
	}
	return logLikelihood
}

func (p *pass) expect() {
	ahead, ofDegree, ofBin := p.ahead, p.ofDegree, p.ofBin
	clear(ofDegree)
	clear(ofBin)
	for i := range p.node {
		spans := p.spans[p.first[i]:p.first[i+1]]
		weight, ofSpell := p.weight[p.first[i]:][:len(spans)], p.ofSpell[p.first[i]:][:len(spans)]
		sum, after := 0.0, 0.0
		for j := len(spans) - 1; j >= 0; j-- {
			s := spans[j]
			from := ahead[s.start]
			e := ofSpell[j] + weight[j]*(from-after)
			ofDegree[s.degree] += e
			ofBin[s.bin] += e
			ofSpell[j], sum, after = e, sum+e, from
		}
		p.ofNode[i] = sum
	}
}
