package eval

import (
	"math"
	"testing"
)

func TestCalibrationComparesEachBinWithItsAccuracy(t *testing.T) {
	var c Calibration
	for _, right := range []bool{true, true, true, false} {
		c.Add(0.75, right)
		c.Add(1, right)
	}
	if got := c.Expected(); math.Abs(got-0.125) > 1e-6 {
		t.Errorf("got %g, want half the answers 0.25 off", got)
	}
}
