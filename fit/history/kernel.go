package history

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/accrete/accrete"
	"github.com/accrete/accrete/graph"
	"github.com/accrete/accrete/internal/parallel"
	"github.com/accrete/accrete/internal/spell"
	"github.com/accrete/accrete/internal/words"
)

// A Kernel says how a node's chance of a new link grows with its degree k, as
// (k + Offset)^Gamma. Intervals are 95%. What the history cannot tell is NaN.
type Kernel struct {
	Degree     string  `json:"degree"` // "in-degree" or "degree"
	Model      string  `json:"model"`  // the best of Models, which the headline comes from
	Gamma      float64 `json:"gamma"`
	GammaLow   float64 `json:"gamma_low"`
	GammaHigh  float64 `json:"gamma_high"`
	Offset     float64 `json:"offset"`
	OffsetLow  float64 `json:"offset_low"`
	OffsetHigh float64 `json:"offset_high"`

	FitnessVariance *accrete.Estimate `json:"fitness_variance,omitempty"` // if the best model has fitness
	Ageing          *Ageing           `json:"ageing,omitempty"`           // if it has ageing

	Models  []KernelModel `json:"models"`
	Methods []Slope       `json:"methods"`
	Rules   []Rule        `json:"rules"`
	Basis   Basis         `json:"basis"`
	Rows    []KernelRow   `json:"-"`

	Notes map[string]string `json:"notes,omitempty"`
}

// A KernelModel is the kernel with or without fitness and ageing.
type KernelModel struct {
	Model     string  `json:"model"`
	Gamma     float64 `json:"gamma"`
	GammaLow  float64 `json:"gamma_low"`
	GammaHigh float64 `json:"gamma_high"`
	Offset    float64 `json:"offset"`
	Gain      float64 `json:"gain"` // in log-likelihood over degree alone
}

// Ageing is how a node's appeal changes with age, at equal degree and fitness.
// Ages are in the unit of the history's clock.
type Ageing struct {
	Clock graph.Clock `json:"clock"`
	Shape string      `json:"shape"` // "exponential" or "curve"
	Peak  float64     `json:"peak"`  // the age of greatest appeal
	// HalfLife is the age by which appeal has fallen to half its peak, or nil if it never does.
	HalfLife *accrete.Estimate `json:"half_life,omitempty"`
	Curve    []AgeLevel        `json:"curve"`
}

// An AgeLevel is the appeal at an age, or in a curve from that age until the next.
type AgeLevel struct {
	Age float64 `json:"age"`
	accrete.Estimate
}

// Kernel fits the kernel by maximum likelihood, alone and with fitness, ageing
// or both. A factor is kept only if it gains more than chance would once in a
// thousand times. Intervals come from the profile likelihood. The cost is linear
// in links.
//
// References: Pham, Sheridan and Shimodaira, PLoS ONE 10 (2015) and Scientific Reports 6 (2016).
func (a *Analysis) Kernel(ctx context.Context) (*Kernel, error) {
	unknown := math.NaN()
	k := &Kernel{
		Degree: a.net.Graph.DegreeName(graph.In), Rules: simpleRules(a.tl), Basis: a.basis(),
		Gamma: unknown, GammaLow: unknown, GammaHigh: unknown, Offset: unknown, OffsetLow: unknown, OffsetHigh: unknown,
	}
	if a.whole.tooSmall() {
		k.Notes = map[string]string{"gamma": k.Basis.tooFew()}
		return k, nil
	}
	coarse, best, err := a.whole.headline(ctx, formsOf(fourModels...))
	if err != nil {
		return nil, err
	}
	var wanted []wantedInterval
	for _, set := range fourModels {
		m, err := a.whole.best(ctx, set.forms())
		if err != nil {
			return nil, err
		}
		if set == mechanismsOf(best.Form) {
			m = best
		}
		wanted = append(wanted, wantedInterval{m, spell.Gamma})
	}
	bounds, err := intervals(ctx, append(wanted, wantedInterval{best, spell.Offset})...)
	if err != nil {
		return nil, err
	}
	gamma, offset := bounds[slices.Index(fourModels, mechanismsOf(best.Form))], bounds[len(fourModels)]
	if math.IsInf(gamma.High-gamma.Low, 0) {
		k.Notes = map[string]string{"gamma": "the nodes on offer hardly differed in degree, or only the best linked were ever chosen"}
		return k, nil
	}
	for i, w := range wanted[:len(fourModels)] {
		gain := w.model.LogLikelihood - wanted[0].model.LogLikelihood
		k.Models = append(k.Models, KernelModel{fourModels[i].String(), bounds[i].Value, bounds[i].Low, bounds[i].High, w.model.Offset, gain})
	}
	k.Model = mechanismsOf(best.Form).String()
	k.Gamma, k.GammaLow, k.GammaHigh, k.Offset, k.OffsetLow, k.OffsetHigh = gamma.Value, gamma.Low, gamma.High, offset.Value, offset.Low, offset.High
	if k.FitnessVariance, k.Ageing, err = a.factors(ctx, coarse); err != nil {
		return nil, err
	}
	k.Rows, k.Methods, err = binnedKernel(ctx, a.tl, best)
	return k, err
}

func (set mechanisms) String() string {
	if set == 0 {
		return "uniform"
	}
	return strings.Join(set.names(), "+")
}

type wantedInterval struct {
	model     *spell.Model
	parameter spell.Parameter
}

func intervals(ctx context.Context, wanted ...wantedInterval) ([]accrete.Estimate, error) {
	task := parallel.Begin(ctx, "finding intervals", int64(len(wanted)))
	defer task.End()
	estimates := make([]accrete.Estimate, len(wanted))
	return estimates, parallel.For(ctx, len(wanted), func(_, i int) (err error) {
		defer task.Add(1)
		e := &estimates[i]
		e.Value, e.Low, e.High, err = wanted[i].model.Estimate(ctx, wanted[i].parameter)
		return err
	})
}

// factors describes the fitness and the ageing of a model. Each is nil if it has none.
func (a *Analysis) factors(ctx context.Context, m *spell.Model) (variance *accrete.Estimate, aged *Ageing, err error) {
	var wanted []wantedInterval
	if m.Fitness {
		wanted = append(wanted, wantedInterval{m, spell.Variance})
	}
	if m.Ageing == spell.Exponential {
		wanted = append(wanted, wantedInterval{m, spell.Decay})
	}
	bounds, err := intervals(ctx, wanted...)
	if err != nil {
		return nil, nil, err
	}
	if m.Fitness {
		variance = &bounds[0]
	}
	switch m.Ageing {
	case spell.Exponential:
		aged = exponentialAgeing(bounds[len(bounds)-1], a.tl.Times[a.tl.Steps()-1]-a.tl.Born[0])
	case spell.Curve:
		aged = ageingCurve(m)
	default:
		return variance, nil, nil
	}
	aged.Clock = a.net.History.Clock()
	return variance, aged, nil
}

func exponentialAgeing(decay accrete.Estimate, span float64) *Ageing {
	const points, halvings = 20, 8
	aged := &Ageing{Shape: "exponential", Peak: span}
	if decay.Value > 0 {
		aged.Peak, aged.HalfLife = 0, &accrete.Estimate{Value: math.Ln2 / decay.Value, Low: math.Ln2 / decay.High, High: math.Ln2 / max(decay.Low, 0)}
		span = min(span, halvings*aged.HalfLife.Value)
	}
	for i := range points + 1 {
		age := span * float64(i) / points
		at := func(decay float64) float64 { return math.Exp(-decay * (age - aged.Peak)) }
		ends := []float64{at(decay.Low), at(decay.High)}
		aged.Curve = append(aged.Curve, AgeLevel{age, accrete.Estimate{Value: at(decay.Value), Low: slices.Min(ends), High: slices.Max(ends)}})
	}
	return aged
}

func ageingCurve(m *spell.Model) *Ageing {
	aged, starts := &Ageing{Shape: "curve"}, append([]float64{0}, m.Edges...)
	for bin, links := range m.BinLinks() {
		low, high := poissonBounds(links)
		scale := m.Levels[bin] / max(links, 1)
		aged.Curve = append(aged.Curve, AgeLevel{starts[bin], accrete.Estimate{Value: m.Levels[bin], Low: low * scale, High: high * scale}})
	}
	peak := slices.Index(m.Levels, 1)
	aged.Peak = starts[peak]
	for bin := peak + 1; bin < len(starts); bin++ {
		// The curve passes one half somewhere in this bin or the one before.
		if m.Levels[bin] <= 0.5 {
			aged.HalfLife = &accrete.Estimate{Value: starts[bin], Low: starts[bin-1], High: append(starts, math.Inf(1))[bin+1]}
			break
		}
	}
	return aged
}

// Findings says in plain sentences whether the rich got richer.
func (k *Kernel) Findings() []string {
	const vague, disagreement = 0.5, 0.15
	if math.IsNaN(k.Gamma) {
		return []string{"Cannot tell whether the rich get richer: " + k.Notes["gamma"] + "."}
	}
	var verdict string
	switch {
	case k.GammaHigh < 0 && k.Models[0].GammaLow > 0:
		verdict = "The rich get richer, but not because they are rich"
	case k.GammaHigh < 0:
		verdict = "The poor get richer"
	case k.GammaLow <= 0 && k.GammaHigh-k.GammaLow > vague:
		verdict = "Cannot tell whether the rich get richer"
	case k.GammaLow <= 0 && k.Models[0].GammaLow > 0 && k.Model != k.Models[0].Model:
		verdict = "The rich get richer, but there is no sign that degree itself is why"
	case k.GammaLow <= 0:
		verdict = "There is no sign that the rich get richer"
	case k.GammaHigh-k.GammaLow > vague:
		verdict = "The rich get richer, though how strongly is uncertain"
	case k.GammaHigh < 1 && k.Gamma < 0.95:
		verdict = "The rich get richer, but less than in proportion"
	case k.GammaLow > 1 && k.Gamma > 1.05:
		verdict = "The rich get richer, more than in proportion"
	default:
		verdict = "The rich get richer, about in proportion"
	}
	allowing := ""
	if factors := strings.Split(k.Model, "+")[1:]; len(factors) > 0 {
		allowing = "allowing for " + words.List(factors, "and") + ", "
	}
	findings := []string{fmt.Sprintf("%s: %sthe chance of a new link goes with %s k as %s (95%% interval of the exponent %.2f to %.2f).",
		verdict, allowing, k.Degree, formula(k.Offset, k.Gamma), k.GammaLow, k.GammaHigh)}
	var others []string
	for _, m := range k.Models {
		if math.Abs(m.Gamma-k.Gamma) > disagreement && (m.Gamma < k.GammaLow || m.Gamma > k.GammaHigh) {
			factors := strings.Split(m.Model, "+")[1:]
			with := [...]string{"neither fitness nor ageing", strings.Join(factors, "") + " alone", "both fitness and ageing"}[len(factors)]
			others = append(others, fmt.Sprintf("%.2f with %s", m.Gamma, with))
		}
	}
	if len(others) > 0 {
		findings = append(findings, fmt.Sprintf("That exponent depends on the model: those that the data do not favour give %s.", words.List(others, "and")))
	}
	if k.Ageing != nil {
		findings = append(findings, k.Ageing.finding())
	}
	return findings
}

func formula(offset, gamma float64) string {
	sign := "+"
	if offset < 0 {
		sign = "-"
	}
	return fmt.Sprintf("(k %s %s)^%.2f", sign, words.Number(math.Abs(offset), 2), gamma)
}

func (aged *Ageing) finding() string {
	const lead = "At equal degree, a node's appeal "
	span := aged.Clock.FormatSpan
	switch half := aged.HalfLife; {
	case half == nil && aged.Shape == "exponential":
		return lead + "grows with its age."
	case half == nil:
		return lead + "changes with age, but never falls to half of its peak."
	case aged.Shape == "exponential" && math.IsInf(half.High, 1):
		return fmt.Sprintf("%shalves every %s, though it may not fade at all.", lead, span(half.Value))
	case aged.Shape == "exponential":
		return fmt.Sprintf("%shalves every %s (95%% interval %s to %s).", lead, span(half.Value), span(half.Low), span(half.High))
	case aged.Peak == 0:
		return fmt.Sprintf("%sis highest when it is new, and has halved by an age of about %s.", lead, span(half.Value))
	default:
		return fmt.Sprintf("%speaks at an age of about %s, and has halved by about %s.", lead, span(aged.Peak), span(half.Value))
	}
}
