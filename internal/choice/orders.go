package choice

import (
	"math"
	"slices"

	"github.com/accrete/accrete/internal/random"
)

// Shares says how links divide among the mechanisms.
type Shares struct {
	Walks   [walks]float64 // of the links for which that walk has somewhere to go
	Uniform float64        // of the other links, those that ignore the weights
}

// A Mixture is a rule for choosing links.
type Mixture struct {
	Shares
	Weights Weights
}

// A stock is what is left to choose from, part way through a turn.
type stock struct {
	weight, nodes float64
	mass          mass
}

// A pick is a target at some place in an order.
type pick struct {
	weight     float64
	into, onto mass // walks that reach it, and those from it to nodes still open
}

func (s stock) after(p *pick) stock {
	return stock{s.weight - p.weight, s.nodes - 1, mass{s.mass[0] - p.into[0] + p.onto[0], s.mass[1] - p.into[1] + p.onto[1]}}
}

// chance returns the probability of a pick.
func (m *Shares) chance(s stock, p *pick) float64 {
	chance, other := 0.0, 1.0
	for w, share := range &m.Walks {
		if s.mass[w] > noMass {
			chance, other = chance+share*p.into[w]/s.mass[w], other-share
		}
	}
	if m.Uniform > 0 {
		return chance + other*((1-m.Uniform)*p.weight/s.weight+m.Uniform/s.nodes)
	}
	return chance + other*p.weight/s.weight
}

// An ordering is one turn with its links in some order.
type ordering struct {
	*turn
	order []uint8
	picks []pick // by target
	odds  []float64
}

func (o *ordering) start() stock { return stock{1, o.open, o.total} }

// load sets up a turn in the order held in orders, which later moves change.
func (o *ordering) load(t *turn, orders []uint8, weights Weights) {
	size := t.size()
	o.turn, o.order, o.picks = t, orders[t.at:][:size], slices.Grow(o.picks[:0], size)[:size]
	for place, v := range o.order {
		p := pick{weights[t.at+int(v)], mass{}.plus(t.direct[v]), t.own[v]}
		for _, x := range o.order[:place] {
			p.into, p.onto = p.into.plus(t.pair[int(x)*size+int(v)]), p.onto.minus(t.pair[int(v)*size+int(x)])
		}
		o.picks[v] = p
	}
}

// logChance returns the log probability of the order under a mixture.
func (o *ordering) logChance(m *Mixture) (sum float64) {
	s := o.start()
	for _, v := range o.order {
		p := o.picks[v]
		p.weight = m.Weights[o.at+int(v)]
		sum, s = sum+math.Log(m.chance(s, &p)), s.after(&p)
	}
	return sum
}

// sweep takes out each link in turn, and puts it back at a place drawn from its
// exact distribution given the order of the others. It costs O(size²).
func (o *ordering) sweep(m *Mixture, r *random.Stream) {
	for v := range o.picks {
		o.picks[v].weight = m.Weights[o.at+v]
	}
	if len(o.order) > 1 {
		for v := range o.order {
			o.reinsert(v, &m.Shares, r)
		}
	}
}

func (o *ordering) reinsert(e int, m *Shares, r *random.Stream) {
	size := len(o.order)
	from := slices.Index(o.order, uint8(e))
	others := slices.Delete(o.order, from, from+1)
	row := o.pair[e*size:][:size]
	for _, v := range others[from:] {
		p := &o.picks[v]
		p.into, p.onto = p.into.minus(row[v]), p.onto.plus(o.pair[int(v)*size+e])
	}

	first := pick{o.picks[e].weight, mass{}.plus(o.direct[e]), o.own[e]}
	s, moved, ratio := o.start(), first, 1.0 // ratio is what the links before it gain by being before it
	sum := m.chance(s, &moved)
	o.odds = append(o.odds[:0], sum)
	for _, v := range others {
		p := &o.picks[v]
		behind := pick{weight: p.weight, into: p.into.plus(row[v])}
		ratio = min(max(ratio*m.chance(s, p)/m.chance(s.after(&moved), &behind), 1e-250), 1e250)
		s = s.after(p)
		moved.into, moved.onto = moved.into.plus(o.pair[int(v)*size+e]), moved.onto.minus(row[v])
		sum += ratio * m.chance(s, &moved)
		o.odds = append(o.odds, sum)
	}
	to, _ := slices.BinarySearch(o.odds[:size-1], r.Float64()*sum)

	for _, v := range others[:to] {
		first.into, first.onto = first.into.plus(o.pair[int(v)*size+e]), first.onto.minus(row[v])
	}
	for _, v := range others[to:] {
		p := &o.picks[v]
		p.into, p.onto = p.into.plus(row[v]), p.onto.minus(o.pair[int(v)*size+e])
	}
	o.picks[e] = first
	copy(o.order[to+1:], others[to:])
	o.order[to] = uint8(e)
}

// An option is the chance that each mechanism gave to one link.
type option struct {
	walks           [walks]float64 // negative if the walk had nowhere to go
	weight, uniform float64
}

// options sets the option of each target, in the present order.
func (o *ordering) options(into []option) {
	s := o.start()
	for _, v := range o.order {
		p := &o.picks[v]
		into[v] = option{[walks]float64{-1, -1}, p.weight / s.weight, 1 / s.nodes}
		for w := range walks {
			if s.mass[w] > noMass {
				into[v].walks[w] = max(0, p.into[w]/s.mass[w])
			}
		}
		s = s.after(p)
	}
}

// split returns the probability of a link by each walk, and that by the rest of
// the mixture were no walk open. idle is the share of links that no walk takes.
func (m *Shares) split(o *option) (walked [walks]float64, global, idle float64) {
	idle = 1
	for w, share := range &m.Walks {
		if o.walks[w] >= 0 {
			walked[w], idle = share*o.walks[w], idle-share
		}
	}
	return walked, (1-m.Uniform)*o.weight + m.Uniform*o.uniform, idle
}
