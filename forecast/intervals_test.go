package forecast

import "testing"

// A Poisson count of mean 10 lies from 5 to 15 with chance 0.92.
func TestAnUneventfulPastGivesNoFalseCertainty(t *testing.T) {
	if low, high := newBands(make([]miss, 200)).gains(10); low != 5 || high != 15 {
		t.Errorf("got %v to %v", low, high)
	}
}
