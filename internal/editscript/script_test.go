package editscript

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	_ "github.com/stemma-nlp/stemma/internal/seeded"
)

func TestScriptsCarryOver(t *testing.T) {
	for _, c := range []struct{ from, to, shown, other, want string }{
		{"walk", "walk", ">$", "go", "go"},
		{"cities", "city", "ies>y$", "ponies", "pony"},
		{"cities", "city", "ies>y$", "ies", ""},
		{"nejhezčímu", "hezký", "^nej> čímu>ký$", "nejměkčímu", "měkký"},
		{"nedělal", "dělat", "^ne> l>t$", "volal", ""},
		{"wort", "wörtern", "o>ö@-1 >ern$", "vorort", "vorörtern"},
		{"häuser", "haus", "ä>a@-1 er>$", "kinder", ""},
		{"aufgemacht", "aufmachen", "ge>@0 t>en$", "angelegt", "anlegen"},
		{"aufmachen", "aufzumachen", ">zu@3 >$", "auslegen", "auszulegen"},
		{"domku", "domek", ">e@-1 u>$", "oříšku", "oříšek"},
		{"udělána", "udělat", "ána>at$", "volána", "volat"},
		{"be", "is", "^be>is$", "tube", ""},
	} {
		s := Between(c.from, c.to)
		got, ok := s.Apply(c.other)
		if s.String() != c.shown || got != c.want || ok != (c.want != "") || ok != s.Fits(c.other) {
			t.Errorf("%s → %s is %v and makes %s %q (%t); want %s and %q", c.from, c.to, s, c.other, got, ok, c.shown, c.want)
		}
	}
}

func TestParts(t *testing.T) {
	s := Between("nejhezčímu", "hezký")
	oldStart, _ := s.Start()
	oldEnd, newEnd := s.End()
	if oldStart != "nej" || oldEnd != "čímu" || newEnd != "ký" || s.Whole() || s.EndOnly() {
		t.Errorf("%v has the wrong parts", s)
	}
	if !Between("be", "is").Whole() || !Between("cats", "cat").EndOnly() {
		t.Error("Whole or EndOnly is wrong")
	}
}

func TestAScriptGivesItsOwnTarget(t *testing.T) {
	word := rapid.OneOf(rapid.StringOfN(rapid.RuneFrom([]rune("abäč\x00")), 0, 9, -1), rapid.Just(strings.Repeat("ž", 100)))
	rapid.Check(t, func(t *rapid.T) {
		from, to := word.Draw(t, "from"), word.Draw(t, "to")
		if got, ok := Between(from, to).Apply(from); !ok || got != to {
			t.Fatalf("%v gives %q, %t", Between(from, to), got, ok)
		}
	})
}

func TestAppendDoesNotAllocate(t *testing.T) {
	s, buf := Between("gesungen", "singen"), make([]byte, 0, 32)
	if n := testing.AllocsPerRun(10, func() { s.Append(buf, "geklungen"); s.Fits("gerungen") }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func FuzzDamagedScript(f *testing.F) {
	f.Add(string(Between("aufgemacht", "aufmachen")), "angelegt")
	f.Fuzz(func(t *testing.T, script, word string) {
		if got, ok := Script(script).Append([]byte("x"), word); !ok && string(got) != "x" {
			t.Errorf("%v failed and left %q", Script(script), got)
		}
	})
}
