package eval

// Percent returns part as a percentage of whole, and zero when whole is.
func Percent(part, whole int) float64 { return 100 * float64(part) / float64(max(whole, 1)) }
