package spell

import "math"

// race gives the chance that a source picks a set of distinct nodes, in any
// order, when the others open to it weigh rest in all. It returns the log of
// that chance, less Σ ln w and ln c!, and the rate: the links that each unit of
// weight outside the set could expect. It replaces each weight by the links
// that its node could expect before it was taken.
//
// Picking without replacement is a race of exponential clocks, so the chance is
//
//	∫ Π(1 - exp(-w·τ)) · rest·exp(-rest·τ) dτ
//
// which Laplace's method gives here. For light nodes that is Efron's (1977)
// rule for ties. Unlike that rule it also holds for a hub that every source picks.
func race(weights []float64, rest float64) (logChance, rate float64) {
	const light = 0.02 // Σ (w·τ)², up to which the series below errs by under 1e-6
	sum, squares, scale := 0.0, 0.0, 1/rest
	for _, w := range weights {
		share := w * scale
		sum, squares = sum+w, squares+share*share
	}
	if len(weights) == 1 {
		rate = 1 / (rest + sum)
		weights[0] *= rate
		return math.Log(rate), rate
	}
	clocks := float64(len(weights) + 1)
	tau := clocks / (rest + sum/2)
	squares *= rest * tau * rest * tau
	if squares < light {
		second := (clocks + 1) / (24 * clocks)
		bonus := second * squares
		for j, w := range weights {
			x := w * tau
			weights[j] = x * (0.5 + bonus/clocks - 2*second*x)
		}
		return math.Log(rest*tau/clocks) + (clocks-1)*math.Log(tau/clocks) + bonus, tau*(1+2*bonus/clocks) - 1/rest
	}
	return heavyRace(weights, rest, tau)
}

// heavyRace finds the peak, where rest·τ = 1 + Σ unspent(w·τ), by Newton's steps from a τ below it.
func heavyRace(weights []float64, rest, tau float64) (logChance, rate float64) {
	clocks := float64(len(weights) + 1)
	for range 100 {
		excess, slope := 1-rest*tau, rest
		for _, w := range weights {
			s, ds := unspent(w * tau)
			excess, slope = excess+s, slope-w*ds
		}
		step := excess / slope
		tau += step
		if step <= 1e-5*tau {
			break
		}
	}
	// The peak's curvature in ln τ is 1 + Σ s·(s + x), and bend is the slope of that.
	curvature, bend, product := 1.0, 0.0, rest*tau/clocks
	for _, w := range weights {
		x := w * tau
		s, ds := unspent(x)
		curvature, bend = curvature+s*(s+x), bend+x*(ds*(2*s+x)+s)
		product /= s + x
		if product < 1e-200 { // s + x is x/(1 - exp(-x))
			logChance, product = logChance+math.Log(product), 1
		}
	}
	half := 0.5 / curvature
	shift := bend / curvature
	for j, w := range weights {
		x := w * tau
		s, ds := unspent(x)
		weights[j] = 1 - s + half*x*(ds*(2*s+x+shift)+s)
	}
	logChance += math.Log(product*math.Sqrt(clocks/curvature)) + (clocks-1)*math.Log(tau/clocks) + clocks - rest*tau
	return logChance, tau*(1-half*shift) - 1/rest
}

// unspent returns x/(exp(x)-1) and its derivative.
func unspent(x float64) (s, ds float64) {
	if x < 0.25 {
		square := x * x
		return 1 - x/2 + square*(1.0/12-square*(1.0/720-square/30240)), x*(1.0/6-square/180) - 0.5
	}
	s = x / (math.Exp(x) - 1)
	return s, s * (1 - s - x) / x
}
