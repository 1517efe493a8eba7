package explain

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/accrete/accrete"
	"github.com/accrete/accrete/fit"
	"github.com/accrete/accrete/graph"
	"github.com/accrete/accrete/internal/words"
)

// fewestForLaw is the number of nodes below which nearly any law of degrees passes.
const fewestForLaw = 200

func (e *Explanation) degrees() Topic {
	t, name := Topic{Question: "Is it scale-free?"}, e.Network.Graph.DegreeName(graph.In)+"s"
	if e.Tail == nil {
		t.Headlines = []string{fmt.Sprintf("Cannot tell whether it is scale-free: it has too few distinct %s.", name)}
		if e.Network.Graph.Nodes() >= fewestForLaw {
			t.Headlines[0] = fmt.Sprintf("Not scale-free: its %s take only a few values.", name)
		}
		return t
	}
	t.Findings = e.Tail.Findings()
	t.Sure = "The verdict is yes only if the data also count against the look-alikes of a power law. Degrees are not independent, so every p-value is approximate."
	if e.Tail.ScaleFree == accrete.CannotTell {
		t.Sure = "Not sure: these degrees do not settle the question, and a straight line on a log-log plot would not either."
	}
	if law := e.law(); law != "" {
		t.Headlines[0] += " " + law
	}
	return t
}

// law words the exact-likelihood fit of all degrees, unless it has no power-law tail to speak of.
func (e *Explanation) law() string {
	const steepest = 6
	f := e.GrowthLaw
	if f == nil || e.Network.Graph.Nodes() < fewestForLaw || f.Exponent.Value > steepest || math.IsInf(f.Exponent.High, 1) {
		return ""
	}
	law, gap := "The law of simple rich-get-richer growth", fmt.Sprintf(": it is off by %s where chance allows %s", words.Percent(f.Distance), words.Percent(f.Tolerance))
	if f.Form == fit.Descriptive {
		law = "A curve of the rich-get-richer kind"
	}
	outcome := "does not fit"
	switch {
	case words.Percent(f.Distance) == words.Percent(f.Tolerance):
		outcome, gap = "is at the edge of what chance allows", ""
	case f.Fits && e.Tail.ScaleFree == accrete.Yes:
		outcome = "fits"
	case f.Fits: // the distance is blind to the far tail
		outcome = "fits the bulk of them"
	}
	return fmt.Sprintf("%s, at best with exponent %.2f (%.2f to %.2f), %s%s.", law, f.Exponent.Value, f.Exponent.Low, f.Exponent.High, outcome, gap)
}

func (e *Explanation) growth() Topic {
	t := Topic{Question: "How did it grow?"}
	if e.Mechanisms != nil && e.Mechanisms.Reason == "" {
		e.growthFromHistory(&t)
		return t
	}
	if e.Snapshot == nil {
		t.Headlines = []string{"Cannot tell how it grew: it has too few nodes or links to test a model on."}
		return t
	}
	t.Findings = e.Snapshot.Findings()
	t.Headlines = []string{strings.Join(t.Headlines, " ")}
	t.Sure = "One snapshot can rule models out, but cannot prove one. Dates on the links or nodes would allow a direct test."
	if e.Mechanisms != nil {
		t.Sure = "One snapshot can rule models out, but cannot prove one. The times were no help: " + e.Mechanisms.Reason + "."
	}
	if e.isLarge() {
		t.Headlines[0] += fmt.Sprintf(" Above %s links, the choice among models by simulation is left to accrete fit.", words.Int(MostSimulatedEdges))
	}
	return t
}

func (e *Explanation) growthFromHistory(t *Topic) {
	mechanisms, kernel := e.Mechanisms.Findings(), e.Kernel.Findings()
	if share := e.Mechanisms.SourcesShare; share < 1 {
		mechanisms.Headlines = append(mechanisms.Headlines, fmt.Sprintf("That scores a random %s of the linking nodes.", words.Percent(share)))
	}
	if caveat := e.kernelCaveat(); caveat != "" {
		kernel.Headlines = append(kernel.Headlines, caveat)
	}
	t.Headlines = []string{strings.Join(mechanisms.Headlines, " "), strings.Join(kernel.Headlines, " ")}
	t.Details = slices.Concat(kernel.Details, mechanisms.Details, e.Kernel.Basis.Remarks)
	t.Sure = "A mechanism counts only if it predicts later links that the fit never saw. Intervals hold within the fitted model; the choice of model can matter more."
	if e.isLarge() {
		t.Sure += fmt.Sprintf(" Above %s links, the check by regrowing the whole network is left to accrete fit.", words.Int(MostSimulatedEdges))
	}
}

// kernelCaveat reconciles the kernel with what a reader would otherwise take for a contradiction.
func (e *Explanation) kernelCaveat() string {
	k := e.Kernel
	switch {
	case len(k.Models) == 0:
	case k.GammaHigh < 0 && k.Models[0].GammaLow > 0:
		return fmt.Sprintf("Taken alone, degree does go with more links (exponent %.2f), but the other factors explain that.", k.Models[0].Gamma)
	case k.GammaLow > 0 && !slices.Contains(e.Mechanisms.Mechanisms, "degree"):
		return "Degree did not improve the prediction of later links, though, once the other mechanisms were known."
	}
	return ""
}

func (e *Explanation) future() Topic {
	t := Topic{Question: "Who will matter?"}
	if e.Forecast == nil {
		if e.Network.History == nil {
			t.Headlines = []string{"With dates (a time column, or --node-times FILE) it could also measure fitness and forecast who will rise."}
		}
		return t
	}
	forecast, fitness := e.Forecast.Findings(), e.Fitness.Findings()
	t.Headlines, t.Details = forecast.Headlines, slices.Concat(fitness.All(), e.Forecast.Remarks)
	t.Sure = strings.Join(forecast.Details, " ")
	return t
}
