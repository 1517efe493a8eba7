package fit

import (
	"math"
	"slices"

	"github.com/accrete/accrete/model"
	"github.com/accrete/accrete/structure"
)

// The mechanisms that a model can stand for.
const (
	byDegree  = "degree"
	byFitness = "fitness"
	byAgeing  = "ageing"
	byFriends = "friends"
	byCopying = "copying"
)

// A parameter maps [0, 1] to its range, over which the prior is uniform.
type parameter struct {
	name  string
	value func(x float64) float64
}

func linearRange(lo, hi float64) func(float64) float64 {
	return func(x float64) float64 { return lo + x*(hi-lo) }
}

func logRange(lo, hi float64) func(float64) float64 {
	return func(x float64) float64 { return lo * math.Pow(hi/lo, x) }
}

// A candidate is a model with free parameters. Several may share a name, and the nearest then stands for it.
type candidate struct {
	name       string
	key        uint64 // of its random streams
	mechanisms []string
	complexity int  // the parameters of its rule
	ownLinks   bool // the model decides how many links a node makes, and not the frame
	rare       bool // one of the [frame.variants]
	parameters []parameter
	model      func(values []float64) model.Model
}

// candidates returns the models that could have made a network in the frame. Those
// in reserve have more parameters, and are tried only if no other survives.
func (f *frame) candidates() (usual, reserve []*candidate) {
	var list []*candidate
	add := func(name string, mechanisms []string, build func(x []float64) model.Model, parameters ...parameter) {
		c := &candidate{name: name, key: uint64(len(list)), mechanisms: mechanisms, complexity: len(parameters), parameters: parameters, model: build}
		if c.ownLinks = name == "gnp"; f.outDegrees == nil && !c.ownLinks {
			c.parameters = append(c.parameters, f.linkSpread())
		}
		list = append(list, c)
	}
	c, degree, fitness := max(1, f.links()), []string{byDegree}, []string{byDegree, byFitness}
	offset := f.offset()
	shape := parameter{"gamma_shape", logRange(16, 0.5)}
	gamma := func(shape float64) model.Distribution {
		return model.Distribution{Kind: "gamma", Values: []float64{shape}}
	}
	power := func(x []float64) model.Model { return nonlinear(c, x[0], f.directed) }

	add("gnp", nil, func([]float64) model.Model { return &model.GNM{Edges: f.edges} })
	add("uniform", nil, func([]float64) model.Model { return &model.Uniform{Links: c} })
	add("price", degree, func(x []float64) model.Model { return &model.Price{Links: c, Offset: x[0]} }, offset)
	add("copying", []string{byCopying}, func(x []float64) model.Model { return &model.Copying{Links: c, Copy: x[0]} }, parameter{"copy", linearRange(0.05, 0.95)})
	add("friends", []string{byFriends}, func(x []float64) model.Model { return friendsModel(c, x[0], 1) }, parameter{"friend_share", linearRange(0.03, 0.9)})
	add("nonlinear", degree, power, parameter{"gamma", linearRange(0.1, 0.9)})
	add("nonlinear", degree, power, parameter{"gamma", linearRange(1.1, 2)})
	add("fitness", fitness, func(x []float64) model.Model { return &model.Fitness{Links: c, Fitness: gamma(x[0])} }, shape)
	add("fitness", fitness, func(x []float64) model.Model {
		return &model.Fitness{Links: c, Fitness: model.Distribution{Kind: "beta", Values: []float64{x[0], 1}}}
	}, parameter{"beta_shape", logRange(3, 0.3)})
	if !f.directed {
		add("ba", degree, func([]float64) model.Model { return &model.BarabasiAlbert{Links: c} })
		add("hybrid", degree, func(x []float64) model.Model { return &model.Hybrid{Links: c, UniformShare: x[0]} }, parameter{"uniform_share", linearRange(0, 0.95)})
	}

	usual = list
	ageing := []string{byDegree, byAgeing}
	halfLife := parameter{"half_life", logRange(0.01*float64(f.grown), float64(f.grown))}
	if f.directed {
		add("mixed", ageing, func(x []float64) model.Model { return &model.Mixed{Links: c, Gamma: 1, Offset: x[0], HalfLife: x[1]} }, offset, halfLife)
		add("mixed", fitness, func(x []float64) model.Model {
			return &model.Mixed{Links: c, Gamma: 1, Offset: x[0], Fitness: gamma(x[1])}
		}, offset, shape)
	} else {
		add("mixed", ageing, func(x []float64) model.Model { return &model.Mixed{Links: c, Gamma: 1, HalfLife: x[0]} }, halfLife)
	}
	return usual, list[len(usual):]
}

// offset is spread evenly by the share of uniform links, a/(a+c).
func (f *frame) offset() parameter {
	return parameter{"offset", func(x float64) float64 {
		share := linearRange(0.03, 0.95)(x)
		return f.links() * share / (1 - share)
	}}
}

// friendsModel returns the model in which newcomers make the given links, a share
// of them to friends, and a meeting makes a link with about the given chance.
func friendsModel(links, share, chance float64) *model.Friends {
	toStrangers, toFriends := links*(1-share), links*share
	m := &model.Friends{Strangers: int(math.Ceil(toStrangers / chance)), Friends: int(math.Ceil(toFriends / chance)), PFriend: 1}
	m.PStranger = min(1, toStrangers/float64(m.Strangers))
	if m.Friends > 0 {
		m.PFriend = min(1, toFriends/float64(m.Friends))
	}
	return m
}

// prompted returns the candidates that are worth a try only because the degrees suggest them.
func (f *frame) prompted(s *SnapshotFit, laws []*LawFit) (list []*candidate) {
	if s.Degrees == nil {
		return nil
	}
	for _, law := range laws {
		c := &candidate{name: law.name, mechanisms: []string{byDegree}, complexity: 1, ownLinks: true}
		switch links, least := f.links(), float64(f.leastLinks); {
		case f.directed || !law.Fits || law.Deficit > plausibleDeficit:
			continue
		case law.name == "extra-edges" && links > least:
			c.key = promptedKey
			c.model = func([]float64) model.Model { return &model.ExtraEdges{Links: least, Extra: links - least} }
		case law.name == "edge-removal" && law.Parameters["removed_share"].Low > 0.01:
			c.key = promptedKey + 1
			c.parameters = []parameter{{"removed_share", linearRange(0.01, 0.8)}}
			c.model = func(x []float64) model.Model { return removal(float64(f.edges)/float64(f.nodes), x[0]) }
		default:
			continue
		}
		list = append(list, c)
	}
	return append(list, f.fixedMeetings(friendShare(s.Degrees.Exponent.Value))...)
}

// promptedKey is the first key of such candidates.
const promptedKey = 100

// fixedMeetings returns the friends model as Jackson and Rogers state it, in which
// every newcomer meets the same numbers, unless the out-degrees rule that out.
// They are then binomial, which gives the meetings and the chance of a link. Each
// count is rounded both ways if it is in doubt.
func (f *frame) fixedMeetings(friendShare float64) (list []*candidate) {
	if f.outDegrees == nil {
		return nil
	}
	h := structure.HistogramOf(f.outDegrees)
	most := len(h) - 1
	h[most] = max(0, h[most]-most-1) // the founders, who all link to one another
	moments := h.Moments()
	chance := 1 - moments.SD*moments.SD/moments.Mean
	if !(chance > 0.2) {
		return nil
	}
	nearby := func(x float64) []float64 { return slices.Compact([]float64{math.Round(x - 0.3), math.Round(x + 0.3)}) }
	for _, meetings := range nearby(max(float64(most), moments.Mean/chance)) {
		for _, friends := range nearby(meetings * friendShare) {
			if friends < 1 || friends >= meetings || meetings > min(float64(f.grown)/10, 1.3*moments.Mean/chance) {
				continue
			}
			chance := min(1, moments.Mean/meetings)
			list = append(list, &candidate{
				name: "friends", key: uint64(meetings)<<32 | uint64(friends), mechanisms: []string{byFriends}, complexity: 1, ownLinks: true,
				model: func([]float64) model.Model {
					return &model.Friends{Strangers: int(meetings - friends), Friends: int(friends), PStranger: chance, PFriend: chance}
				},
			})
		}
	}
	return list
}
