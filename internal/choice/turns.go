// Package choice scores links one by one under a mixture of mechanisms (Arnold,
// Mondragón and Clegg 2021; Overgoor, Benson and Ugander 2019).
//
// A link goes by the weights of a [spell.Model], or by a walk from a uniform one
// of the nodes that its source has already linked to:
//
//	friend  to a uniform target of that node
//	copy    to a uniform source of that node, and on to a uniform target of that
//
// Walks end only on nodes that the source may still choose. Where there is none,
// the link goes by weight. The order of a source's tied links is unknown and
// decides the answer, so every order is summed over, by sampling.
package choice

import (
	"context"
	"math"

	"github.com/accrete/accrete/internal/memory"
	"github.com/accrete/accrete/internal/parallel"
	"github.com/accrete/accrete/internal/random"
	"github.com/accrete/accrete/internal/spell"
)

// The walks.
const (
	Friend = iota
	Copy
	walks
)

// MostTied is the most links that a source may make at one time and be scored.
const MostTied = 200

// Past these totals, a random share of the turns is scored.
const (
	mostLinks  = 500_000
	mostPairs  = 16e6 // of tied links
	mostVisits = 6e8  // to the sources of targets
)

// noMass is below the chance of any real walk, and above rounding error.
const noMass = 1e-10

// A mass is the chance of each walk ending somewhere, summed over where it starts.
// It is no array, which the compiler would keep out of registers.
type mass struct{ friend, copy float64 }

// A stored mass takes half the room.
type stored struct{ friend, copy float32 }

func (s stored) load() mass      { return mass{float64(s.friend), float64(s.copy)} }
func (m mass) store() stored     { return stored{float32(m.friend), float32(m.copy)} }
func (m mass) plus(o mass) mass  { return mass{m.friend + o.friend, m.copy + o.copy} }
func (m mass) minus(o mass) mass { return mass{m.friend - o.friend, m.copy - o.copy} }

// A turn is the links that one source made at one time, and where walks could have led.
type turn struct {
	spell.Turn
	step    int
	at      int      // the place of its first link among all scored links
	earlier []uint32 // the source's earlier targets
	open    float64  // the nodes that it could choose

	total  mass     // from the earlier targets to all open nodes
	direct []stored // from the earlier targets to each target
	own    []mass   // from each target to all other open nodes
	pair   []stored // from the i-th target to the j-th, at i·size + j
}

func (t *turn) size() int { return t.Chosen - t.Lo }

// Turns is the scored turns of a timeline, in order of time.
type Turns struct {
	Share   float64 // of all turns
	TooTied int     // links left out for sharing a source and a time with too many

	tl    *spell.Timeline
	turns []turn
	links int
}

// growing is lists of neighbours that are filled in order of time.
type growing struct {
	first, size, nodes []uint32
}

func newGrowing(tl *spell.Timeline, owner func(spell.Arc) uint32) *growing {
	g := &growing{first: memory.Make[uint32](tl.Nodes() + 1), size: memory.Make[uint32](tl.Nodes()), nodes: memory.Make[uint32](len(tl.Arcs))}
	for _, a := range tl.Arcs {
		g.first[owner(a)+1]++
	}
	for v := range tl.Nodes() {
		g.first[v+1] += g.first[v]
	}
	return g
}

func (g *growing) of(v uint32) []uint32 { return g.nodes[g.first[v]:][:g.size[v]] }

func (g *growing) add(v, neighbour uint32) {
	g.nodes[g.first[v]+g.size[v]] = neighbour
	g.size[v]++
}

// affordable returns the share of the turns that fits the limits.
func affordable(tl *spell.Timeline) float64 {
	var links, pairs, visits float64
	degree, reached := memory.Make[uint32](tl.Nodes()), memory.Make[float64](tl.Nodes())
	for t := range tl.Steps() {
		for turn := range tl.Turns(t) {
			first := reached[turn.Source] == 0
			for _, a := range tl.Arcs[turn.Lo:turn.Hi] {
				reached[turn.Source] += float64(degree[a.To]) + 1
				degree[a.To]++
			}
			if size := float64(turn.Chosen - turn.Lo); size > 0 && size <= MostTied {
				links += size
				pairs += size * size
				if visits += float64(degree[turn.Source]); size > 1 || !first {
					visits += reached[turn.Source]
				}
			}
		}
	}
	return min(1, mostLinks/(links+1), mostPairs/(pairs+1), mostVisits/(visits+1))
}

// NewTurns traces the walks of each turn, or of a share drawn by seed. The timeline must have no repeats.
func NewTurns(ctx context.Context, tl *spell.Timeline, seed uint64) (*Turns, error) {
	all, r := &Turns{Share: affordable(tl), tl: tl}, random.New(seed)
	tr := &tracer{
		tl: tl, notes: memory.Make[note](tl.Nodes()),
		in:  newGrowing(tl, func(a spell.Arc) uint32 { return a.To }),
		out: newGrowing(tl, func(a spell.Arc) uint32 { return a.From }),
	}
	task := parallel.Begin(ctx, "tracing friends and copies", int64(len(tl.Arcs)))
	defer task.End()
	for t := range tl.Steps() {
		for own := range tl.Turns(t) {
			switch size := own.Chosen - own.Lo; {
			case size > MostTied:
				all.TooTied += size
			case size > 0 && r.Float64() < all.Share:
				if err := ctx.Err(); err != nil {
					return nil, err
				}
				all.turns = append(all.turns, tr.trace(turn{Turn: own, step: t, at: all.links}))
				all.links += size
			}
		}
		for _, a := range tl.Step(t) {
			tr.in.add(a.To, a.From)
			tr.out.add(a.From, a.To)
			tr.notes[a.From].targets++
		}
		task.Add(len(tl.Step(t)))
	}
	return all, nil
}

// A tracer finds the masses of a turn from the sources of its targets alone.
type tracer struct {
	tl      *spell.Timeline
	in, out *growing
	notes   []note
	stamp   uint32
	cited   []citation
	pairs   []mass
}

// A note is what the present turn knows of a node.
type note struct {
	stamp   uint32
	targets uint32  // all that it has, kept here to spare a second miss of the cache
	role    int32   // earlierTarget, or 1 + its place among the turn's targets
	closed  uint32  // its targets that the source cannot choose
	last    uint32  // 1 + the place in cited of the last of the turn's targets that it links to
	reached float64 // by copying walks from the earlier targets
}

const earlierTarget = -1

type citation struct{ target, previous uint32 }

func (tr *tracer) note(v uint32) *note {
	n := &tr.notes[v]
	if n.stamp != tr.stamp {
		*n = note{stamp: tr.stamp, targets: n.targets}
	}
	return n
}

// free returns the share of y's targets that are not closed.
func (tr *tracer) free(y uint32) float64 {
	return float64(tr.out.size[y]-tr.note(y).closed) / float64(max(tr.out.size[y], 1))
}

func (tr *tracer) trace(t turn) turn {
	tr.stamp++
	t.earlier = tr.out.of(t.Source)
	t.open = float64(int(tr.tl.Open[t.step]) - len(t.earlier))
	if t.Source < tr.tl.Open[t.step] {
		t.open--
	}
	tr.fromEarlier(&t)
	direct, own := tr.amongTargets(&t)

	// Totals are rebuilt from the stored parts, so that they return to 0 exactly.
	size := t.size()
	t.direct = make([]stored, size)
	t.own = make([]mass, size)
	t.pair = make([]stored, size*size)
	t.total = restack(t.total, direct, t.direct)
	for i := range size {
		t.own[i] = restack(own[i], tr.pairs[i*size:][:size], t.pair[i*size:][:size])
	}
	return t
}

// restack stores the parts of a total, and returns the total of what was stored and the remainder.
func restack(total mass, parts []mass, into []stored) mass {
	for _, part := range parts {
		total = total.minus(part)
	}
	if total.friend < noMass {
		total.friend = 0
	}
	if total.copy < noMass {
		total.copy = 0
	}
	for j, part := range parts {
		into[j] = part.store()
		total = total.plus(into[j].load())
	}
	return total
}

func (tr *tracer) fromEarlier(t *turn) {
	for _, y := range tr.in.of(t.Source) {
		tr.note(y).closed++
	}
	for _, x := range t.earlier {
		tr.note(x).role = earlierTarget
		each := 1 / float64(tr.in.size[x])
		for _, y := range tr.in.of(x) {
			n := tr.note(y)
			onward := 1 / float64(n.targets)
			// y's share of the total is reached·free, and both change.
			t.total.copy += (each*float64(n.targets-n.closed-1) - n.reached) * onward
			n.closed++
			n.reached += each
		}
	}
	for _, x := range t.earlier {
		t.total.friend += tr.free(x)
	}
}

func (tr *tracer) amongTargets(t *turn) (direct, own []mass) {
	targets, size := tr.tl.Arcs[t.Lo:t.Chosen], t.size()
	direct, own = make([]mass, size), make([]mass, size)
	tr.cited, tr.pairs = tr.cited[:0], append(tr.pairs[:0], make([]mass, size*size)...)
	for j, a := range targets {
		tr.note(a.To).role = int32(j + 1)
	}
	for j, a := range targets {
		own[j].friend = tr.free(a.To)
		if size == 1 && len(t.earlier) == 0 { // no walk can start
			break
		}
		for _, y := range tr.in.of(a.To) {
			n := tr.note(y)
			onward := 1 / float64(n.targets)
			own[j].copy += float64(n.targets-n.closed-1) * onward
			direct[j].copy += n.reached * onward
			if n.role == earlierTarget {
				direct[j].friend += onward
			} else if n.role > 0 {
				tr.pairs[int(n.role-1)*size+j].friend = onward
			}
			for c := n.last; c > 0; c = tr.cited[c-1].previous {
				i := int(tr.cited[c-1].target)
				tr.pairs[i*size+j].copy += onward
				tr.pairs[j*size+i].copy += onward
			}
			tr.cited = append(tr.cited, citation{uint32(j), n.last})
			n.last = uint32(len(tr.cited))
		}
	}
	for i, a := range targets {
		each := 1 / float64(max(tr.in.size[a.To], 1))
		own[i].copy *= each
		for j := range size {
			tr.pairs[i*size+j].copy *= each
		}
	}
	return direct, own
}

// Weights is what a model offered to each turn, as shares of the weight open to its source.
type Weights []float64

// Weigh replays a model, which learns fitness from the scored arcs (nil means all).
func (all *Turns) Weigh(ctx context.Context, m *spell.Model, scored []bool) (Weights, error) {
	const floor = 1e-6 // of the mean weight, so that no one link decides a comparison
	weights, next := make(Weights, all.links), 0
	_, err := m.Replay(ctx, scored, func(step int, r *spell.Replay) {
		for ; next < len(all.turns) && all.turns[next].step == step; next++ {
			t := &all.turns[next]
			open, chosen, own := r.Total(), 0.0, weights[t.at:][:t.size()]
			for _, x := range t.earlier {
				open -= r.Weight(x)
			}
			if t.Source < all.tl.Open[step] {
				open -= r.Weight(t.Source)
			}
			for j, a := range all.tl.Arcs[t.Lo:t.Chosen] {
				own[j] = max(r.Weight(a.To), floor*r.Total()/t.open, math.SmallestNonzeroFloat64)
				chosen += own[j]
			}
			for j := range own {
				own[j] /= max(open, chosen*(1+1e-9))
			}
		}
	})
	return weights, err
}
