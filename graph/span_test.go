package graph

import (
	"testing"
	"time"
)

func TestSpansOnEachClock(t *testing.T) {
	for _, c := range []struct {
		text   string
		clock  Clock
		length float64
		words  string
	}{
		{"3y", Calendar, 3 * 365.25 * 86400, "3 years"},
		{"6mo", Years, 0.5, "6 months"},
		{"30d", Calendar, 30 * 86400, "30 days"},
		{"1w", Calendar, 7 * 86400, "1 week"},
		{"90min", Calendar, 5400, "90 minutes"},
		{"2.5", Years, 2.5, "2.5 years"},
		{"1e3", Steps, 1000, "1,000 steps"},
	} {
		span, err := ParseSpan(c.text)
		if length, _ := span.On(c.clock); err != nil || length != c.length || c.clock.FormatSpan(length) != c.words {
			t.Errorf("%s is %v, or %q (%v); want %v, or %q", c.text, length, c.clock.FormatSpan(length), err, c.length, c.words)
		}
	}
	for _, text := range []string{"", "y", "0", "-1d", "3m", "NaN", "inf"} {
		if _, err := ParseSpan(text); err == nil {
			t.Errorf("%q was accepted", text)
		}
	}
}

func TestPeriodsFollowTheCalendar(t *testing.T) {
	leapDay := float64(time.Date(2004, 2, 29, 15, 0, 0, 0, time.UTC).Unix()) // a Sunday
	for text, want := range map[string][2]string{
		"1y": {"2004-01-01", "2005-01-01"}, "1mo": {"2004-02-01", "2004-03-01"}, "3mo": {"2004-01-01", "2004-04-01"},
		"1w": {"2004-02-23", "2004-03-01"}, "1d": {"2004-02-29", "2004-03-01"},
	} {
		span, _ := ParseSpan(text)
		start, _ := span.Periods(Calendar, leapDay)
		if got := [2]string{Calendar.Format(start(0)), Calendar.Format(start(1))}; got != want {
			t.Errorf("periods of %s start on %v, want %v", text, got, want)
		}
	}
}
