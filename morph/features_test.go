package morph

import (
	"errors"
	"slices"
	"testing"
)

func TestParseFeaturesSorts(t *testing.T) {
	fs, err := ParseFeatures("NumType=Card|Number=Plur|Case=Acc,Dat")
	if got, want := fs.With("Gender", "Fem").With("Case", "").String(), "Gender=Fem|Number=Plur|NumType=Card"; err != nil || got != want {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}

func TestParseFeaturesRefuses(t *testing.T) {
	for _, feats := range []string{"Case", "Case=", "=Dat", "Case=Dat|Case=Gen"} {
		if _, err := ParseFeatures(feats); !errors.Is(err, ErrInvalid) {
			t.Errorf("ParseFeatures(%q) = %v, want ErrInvalid", feats, err)
		}
	}
}

func FuzzParseFeatures(f *testing.F) {
	f.Add("Number=Plur|Case=Acc,Dat")
	f.Fuzz(func(t *testing.T, feats string) {
		fs, err := ParseFeatures(feats)
		if err != nil {
			return
		}
		if again, err := ParseFeatures(fs.String()); err != nil || !slices.Equal(again, fs) {
			t.Errorf("%q reads back as %q, %v", fs, again, err)
		}
	})
}
