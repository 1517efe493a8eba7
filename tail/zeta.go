package tail

import "math"

// bernoulli holds B(2j)/(2j)!, the coefficients of the Euler–Maclaurin formula.
var bernoulli = [...]float64{1.0 / 12, -1.0 / 720, 1.0 / 30240, -1.0 / 1209600, 1.0 / 47900160, -691.0 / 1307674368000}

// The series is summed term by term until its argument passes alpha by this
// much, which leaves a relative error under 1e-9.
const directMargin = 7

var smallLogs = func() (logs [maxAlpha + directMargin + 2]float64) {
	for k := range logs {
		logs[k] = math.Log(float64(k))
	}
	return logs
}()

// zeta returns q^α·ζ(α, q) = Σ (x/q)^-α over x = q, q+1, …, for whole q ≥ 1
// and α in (1, maxAlpha]. The scaling keeps it from underflowing.
func zeta(alpha, q float64) float64 {
	sum, y, weight := 0.0, q, 1.0
	for y < alpha+directMargin {
		sum += weight
		y++
		weight = math.Exp(-alpha * (smallLogs[int(y)] - smallLogs[int(q)]))
	}
	rest, term, step := y/(alpha-1)+0.5, alpha/y, 1/(y*y)
	for j, b := range bernoulli {
		rest += b * term
		term *= (alpha + float64(2*j+1)) * (alpha + float64(2*j+2)) * step
		if term < 1e-9 {
			break
		}
	}
	return sum + weight*rest
}

// zetaMoments returns the mean and variance of ln(x/q) under the discrete power
// law from q: the first two derivatives of -ln [zeta] in α, up to sign.
func zetaMoments(alpha, q float64) (mean, variance float64) {
	var s0, s1, s2, t float64 // Σ w, Σ w·t and Σ w·t², with t = ln(x/q) and w = (x/q)^-α
	y, weight := q, 1.0
	for y < alpha+directMargin {
		s0, s1, s2 = s0+weight, s1+weight*t, s2+weight*t*t
		y++
		t = smallLogs[int(y)] - smallLogs[int(q)]
		weight = math.Exp(-alpha * t)
	}
	// r is the remainder, r1 and r2 its derivatives; p, p1 and p2 are those of the current term.
	inverse, step := 1/(alpha-1), 1/(y*y)
	r, r1, r2 := y*inverse+0.5, -y*inverse*inverse, 2*y*inverse*inverse*inverse
	p, p1, p2 := alpha/y, 1/y, 0.0
	for j, b := range bernoulli {
		r, r1, r2 = r+b*p, r1+b*p1, r2+b*p2
		first, second := alpha+float64(2*j+1), alpha+float64(2*j+2)
		f, f1, f2 := first*second*step, (first+second)*step, 2*step
		p, p1, p2 = p*f, p1*f+p*f1, p2*f+2*p1*f1+p*f2
		if p < 1e-9 {
			break
		}
	}
	s0, s1, s2 = s0+weight*r, s1+weight*(t*r-r1), s2+weight*(t*t*r-2*t*r1+r2)
	mean = s1 / s0
	return mean, s2/s0 - mean*mean
}

// discreteAlpha returns the exponent at which the mean of ln(x/q) is the given
// one, which maximises the likelihood. Newton's method runs on the reciprocal
// of the mean, since that is nearly linear in α.
func discreteAlpha(q, meanLog float64) float64 {
	alpha := min(maxAlpha, 1+1/(meanLog+1/(2*q-0.5)))
	for range 100 {
		mean, variance := zetaMoments(alpha, q)
		next := min(maxAlpha, max((1+alpha)/2, alpha+mean*(mean/meanLog-1)/variance))
		if math.Abs(next-alpha) < 1e-4 { // the next step would be about its square
			return next
		}
		alpha = next
	}
	return alpha
}
