package explain

import (
	"context"
	"fmt"

	"github.com/accrete/accrete/fit"
	"github.com/accrete/accrete/model"
)

// Recovered is a parameter of a simulated network beside its estimate.
type Recovered struct {
	Parameter string  `json:"parameter"`
	True      float64 `json:"true"`
	Estimate  float64 `json:"recovered"`
	Low       float64 `json:"low"`
	High      float64 `json:"high"`
}

func recovered(parameter string, truth float64, e fit.Estimate) Recovered {
	return Recovered{parameter, truth, e.Value, e.Low, e.High}
}

// Demo grows a citation network and explains it as if it were real.
func Demo(ctx context.Context, opt Options) (*Explanation, error) {
	truth := &model.Price{Links: 5, Offset: 2.5}
	net, err := model.Grow(ctx, truth, model.Options{Nodes: 20_000, Seed: opt.Seed})
	if err != nil {
		return nil, err
	}
	e, err := Network(ctx, net, opt)
	if err != nil {
		return nil, err
	}
	e.Findings = append([]string{fmt.Sprintf("This network is simulated, by Price's model of citations (seed %d), so the truth is known.", opt.Seed)}, e.Findings...)
	e.Demo = []Recovered{
		recovered("exponent", 2+truth.Offset/truth.Links, e.Fit.Exponent),
		recovered("offset", truth.Offset, e.Fit.Offset),
	}
	if e.Fit.UniformShare != nil {
		e.Demo = append(e.Demo, recovered("share at random", truth.Offset/(truth.Offset+truth.Links), *e.Fit.UniformShare))
	}
	return e, nil
}
