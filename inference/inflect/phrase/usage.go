package phrase

import "github.com/stemma-nlp/stemma/internal/text"

const (
	// maxUsageGap bounds, as a power of ten, what a reading loses for forms that
	// are not in use.
	maxUsageGap = 2
	// invariableGap is how much rarer than a word its other forms usually are,
	// as a power of ten.
	invariableGap = 2.5
)

// weighByUsage compares the readings of t's counted classes by how common their
// forms are in text. It tells Dejvice, a plural, from Kopřivnice, since people
// write Dejvicích and Kopřivnici, and a town from a surname.
func (j *job) weighByUsage(t *token) {
	usage, best := make([]float64, len(t.readings)), 0.0
	for i := range t.readings {
		if r := &t.readings[i]; r.class.counted {
			usage[i] = j.usage(t, r)
			best = max(best, usage[i])
		}
	}
	for i := range t.readings {
		r := &t.readings[i]
		if _, listed := r.class.priors[t.key]; r.class.counted && !listed {
			r.weight *= rarity(best - usage[i])
		}
	}
}

// rarity is the factor for being rarer than a rival by gap, as a power of ten.
// It goes by steps of a tenth, so that no platform's rounding can reorder forms.
func rarity(gap float64) float64 {
	const tenth = 0.7943 // 10 to the power of -0.1
	factor := 1.0
	for range int(min(gap, maxUsageGap) * 10) {
		factor *= tenth
	}
	return factor
}

// preferUsed weighs the forms of one cell by how common each is.
func (j *job) preferUsed(forms []spelling) {
	zipfs, best := make([]float32, len(forms)), float32(0)
	for i, form := range forms {
		zipfs[i] = j.words.Zipf(text.Key(form.text))
		best = max(best, zipfs[i])
	}
	for i := range forms {
		forms[i].chance *= rarity(float64(best - zipfs[i]))
	}
}

// usage returns the mean Zipf frequency of the forms that r gives t, other than
// t itself. It is the same for all readings of a word that is not in use.
func (j *job) usage(t *token, r *reading) float64 {
	total, forms := 0.0, 0
	for i := 1; i < len(j.columns) && r.paradigm != nil; i++ {
		zipf, changes := float32(0), false
		for k, ending := range j.endings(r.paradigm, r.features&j.columns[i]) {
			if k > 0 && !r.class.attested {
				break // this class would not choose a later variant
			}
			if form := j.attach(t.key, r.stem, ending); form != t.key {
				zipf, changes = max(zipf, j.words.Zipf(form)), true
			}
		}
		if changes {
			total, forms = total+float64(zipf), forms+1
		}
	}
	if forms == 0 {
		return max(0, float64(j.words.Zipf(t.key))-invariableGap)
	}
	return total / float64(forms)
}
