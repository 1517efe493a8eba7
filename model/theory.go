package model

import (
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/mathext"

	"github.com/accrete/accrete/graph"
)

// A Basis says how far a prediction can be trusted.
type Basis string

// The bases.
const (
	Exact       Basis = "exact"       // at every size
	Limit       Basis = "limit"       // exact as the network grows without bound
	Asymptotic  Basis = "asymptotic"  // holds only for large degree or time
	MeanField   Basis = "mean-field"  // biased even in an infinite network
	Approximate Basis = "approximate" // close, but not derived exactly
)

// A Regime is the kind of tail that degrees have.
type Regime string

// The regimes.
const (
	PowerLaw             Regime = "power law"
	StretchedExponential Regime = "stretched exponential"
	Exponential          Regime = "exponential"
	Narrow               Regime = "narrow" // lighter than exponential, as Poisson's law is
	WinnerTakesAll       Regime = "winner takes all"
	Condensation         Regime = "condensation"
	Unknown              Regime = "no law"
)

// A Theory is what is known of a model without running it.
type Theory struct {
	Model       string       `json:"model"`
	Degree      string       `json:"degree"` // what the law counts: degree or in-degree
	Regime      Regime       `json:"regime"`
	Exponent    float64      `json:"exponent"` // of the pmf; NaN unless its tail is a power law
	Law         Law          `json:"-"`        // nil if there is none
	Formula     string       `json:"law,omitempty"`
	Basis       Basis        `json:"basis,omitempty"` // of the law
	Predictions []Prediction `json:"predictions"`
	Curves      []Curve      `json:"curves,omitempty"`
	Remarks     []string     `json:"remarks,omitempty"`

	// Growth returns the expected degree at time t of a node with the given
	// birth and fitness, which is 1 in a model without. It is nil if unknown.
	Growth      func(birth, t, fitness float64) float64 `json:"-"`
	GrowthBasis Basis                                   `json:"growth_basis,omitempty"`

	Notes map[string]string `json:"notes"`

	sized bool // the caller gave a size
}

// A Prediction is one number that theory gives.
type Prediction struct {
	Name    string  `json:"name"`
	Value   float64 `json:"value"`
	Basis   Basis   `json:"basis"`
	Meaning string  `json:"meaning"`
}

// A Curve is a further function of degree, such as an asymptote or the law of one class of nodes.
type Curve struct {
	Name    string              `json:"name"`
	Basis   Basis               `json:"basis"`
	Meaning string              `json:"meaning"`
	PMF     func(k int) float64 `json:"-"`
}

// Predict returns the theory of m. Predictions that depend on the size are
// made only if opt.Nodes is set; a law that does uses the customary size otherwise.
func Predict(ctx context.Context, m Model, opt Options) (*Theory, error) {
	d := m.Declare()
	t := &Theory{Model: d.Name, Degree: "degree", Regime: Unknown, Exponent: math.NaN(), Basis: Limit, sized: opt.Nodes > 0}
	if !t.sized && d.Nodes == 0 && !d.Takes.Has(Reshuffles) && opt.Links == nil {
		opt.Nodes = graph.MaxNodes // the law is a limit, so no parameter is too large for the size
	}
	opt, err := opt.resolve(ctx, d)
	if err != nil {
		return nil, err
	}
	opt.sized = t.sized
	work, err := m.prepare(ctx, opt)
	if err != nil {
		return nil, err
	}
	if work.nodes > 0 {
		opt.Nodes = work.nodes
	}
	if opt.Directed {
		t.Degree = "in-degree"
	}
	t.Law = m.Law(opt)
	m.predict(t, opt)
	if t.Law == nil {
		t.Basis = ""
	}
	if math.IsNaN(t.Exponent) {
		t.Notes = map[string]string{"exponent": "no power law"}
	}
	return t, nil
}

// Value returns the named prediction, or NaN if there is none.
func (t *Theory) Value(name string) float64 {
	for _, p := range t.Predictions {
		if p.Name == name {
			return p.Value
		}
	}
	return math.NaN()
}

func (t *Theory) add(name string, value float64, basis Basis, meaning string) {
	t.Predictions = append(t.Predictions, Prediction{name, value, basis, meaning})
}

// set replaces a prediction.
func (t *Theory) set(name string, value float64, basis Basis, meaning string) {
	t.Predictions = slices.DeleteFunc(t.Predictions, func(p Prediction) bool { return p.Name == name })
	t.add(name, value, basis, meaning)
}

// addAtSize adds a prediction that depends on the number of nodes, if that was given.
func (t *Theory) addAtSize(name string, value float64, basis Basis, meaning string) {
	if t.sized {
		t.add(name, value, basis, meaning)
	}
}

func (t *Theory) curve(name, meaning string, basis Basis, pmf func(k int) float64) {
	t.Curves = append(t.Curves, Curve{name, basis, meaning, pmf})
}

func (t *Theory) remark(format string, args ...any) {
	t.Remarks = append(t.Remarks, fmt.Sprintf(format, args...))
}

// tailOf sets all that follows from a Waring or geometric law, for nodes born
// with the given mean degree.
func (t *Theory) tailOf(law Law, born float64) {
	x := "k"
	if born > 0 {
		x = "k - " + formatNumber(born)
	}
	switch law := law.(type) {
	case Geometric:
		t.Regime = Exponential
		t.Formula = fmt.Sprintf("%s is geometric with mean %.6g", x, law.Mean)
		t.GrowthBasis = Exact
		t.Growth = func(birth, now, _ float64) float64 {
			return born + law.Mean*(mathext.Digamma(now+1)-mathext.Digamma(birth+1))
		}
	case Waring:
		t.Regime, t.Exponent = PowerLaw, 1+law.S
		t.Formula = fmt.Sprintf("p(k) = B(x + %.6g, %.6g) / B(%.6g, %.6g) with x = %s", law.A, law.S+1, law.A, law.S, x)
		t.add("growth_exponent", 1/law.S, MeanField, "a node's degree grows as this power of time")
		t.GrowthBasis = MeanField
		t.Growth = func(birth, now, _ float64) float64 { return born + law.A*(math.Pow((now+1)/(birth+1), 1/law.S)-1) }
		if born == math.Floor(born) {
			t.curve("asymptote", "the pure power law that the tail approaches", Asymptotic, law.asymptote)
		}
	}
	if born != math.Floor(born) {
		t.Formula = fmt.Sprintf("a blend of the laws of nodes born with %.0f and with %.0f links", math.Floor(born), math.Ceil(born))
	}
}

// steadyGrowth adds the counts of a model that gains the same mean number of edges at each step.
func (t *Theory) steadyGrowth(opt Options, own founders, links float64) {
	mean := 2 * links
	if opt.Directed {
		mean = links
	}
	t.add("mean_degree", mean, Limit, "the mean "+t.Degree)
	if f, err := opt.begin(own, links); err == nil {
		t.addAtSize("edges", opt.expectedEdges(f, links), Exact, "the expected number of edges")
	}
}
