package tokenize_test

import (
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/stemma-nlp/stemma/inference/tokenize"
	"github.com/stemma-nlp/stemma/internal/pack"
	_ "github.com/stemma-nlp/stemma/internal/seeded"
	"github.com/stemma-nlp/stemma/internal/text"
	"github.com/stemma-nlp/stemma/morph"
	"github.com/stemma-nlp/stemma/packs/cs"
	"github.com/stemma-nlp/stemma/packs/de"
	"github.com/stemma-nlp/stemma/packs/en"
)

func load(t testing.TB, p *pack.Pack) *tokenize.Model {
	t.Helper()
	m, err := tokenize.Load(p)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// show writes "+" between words, " " between tokens and " ¶ " between sentences.
func show(sentences []morph.Sentence) string {
	var b strings.Builder
	for _, s := range sentences {
		b.WriteString(" ¶")
		for _, t := range s.Tokens {
			separator := " "
			for _, w := range t.Words {
				b.WriteString(separator + w.Form)
				separator = "+"
			}
		}
	}
	return strings.TrimPrefix(b.String(), " ¶ ")
}

func checkCases(t *testing.T, m *tokenize.Model, cases map[string]string) {
	t.Helper()
	for in, want := range cases {
		if got := show(m.Split(in)); got != want {
			t.Errorf("%q\n got %s\nwant %s", in, got, want)
		}
	}
}

func TestRulesAlone(t *testing.T) {
	checkCases(t, &tokenize.Model{}, map[string]string{
		"":                                       "",
		"One\r\n \r\ntwo\u2029three":             "One ¶ two ¶ three",
		"Pay 1,299.50 at 9:30, or else!? Now...": "Pay 1,299.50 at 9:30 , or else !? ¶ Now ...",
		"(See https://a.org/b_(c)?d=e.) Go":      "( See https://a.org/b_(c)?d=e . ) ¶ Go",
		"<jo.ann+x@a.co.uk>, www.a.cz; a.com/b.": "< jo.ann+x@a.co.uk > , www.a.cz ; a.com/b .",
		"@jo_ann #go2 #1 👩‍👩‍👧🇨🇿👍🏽 ok:-) <3":   "@jo_ann #go2 # 1 👩‍👩‍👧 🇨🇿 👍🏽 ok :-) <3",
		"Yes! 😀 Next.[12] Last":                "Yes ! 😀 ¶ Next . [ 12 ] ¶ Last",
		"caf\xe9 cafe\u0301\u200Bsoft\u00ADly": "caf\xe9 cafe\u0301 soft\u00ADly",
		"「はい。」いいえ。":                            "「 はい 。 」 ¶ いいえ 。",
	})
}

func TestEnglish(t *testing.T) {
	checkCases(t, load(t, en.Pack()), map[string]string{
		"Dr. Wu paid $4,500.75 on Jan. 3. It wasn't cheap!":                              "Dr. Wu paid $ 4,500.75 on Jan. 3 . ¶ It was+n't cheap !",
		"Zorblax’ll win, and the kids' dog doesn’t care…":                                "Zorblax+’ll win , and the kids+' dog does+n’t care …",
		"I LOVE IT. DON'T YOU?":                                                          "I LOVE IT . ¶ DO+N'T YOU ?",
		"“Are you sure?” she asked. “Yes.”":                                              "“ Are you sure ? ” she asked . ¶ “ Yes . ”",
		"Prof. J. R. Tolkien wrote No. 5. I said no. She left":                           "Prof. J. R. Tolkien wrote No. 5 . ¶ I said no . ¶ She left",
		"Acme Inc. grew 12%, i.e. more than the U.N. did.":                               "Acme Inc. grew 12 % , i.e. more than the U.N. did .",
		"Its tail wagged. They were well. We cannot lose.":                               "Its tail wagged . ¶ They were well . ¶ We can+not lose .",
		"He said 'cats' for the 4th time":                                                "He said ' cats ' for the 4th time",
		"It has 5 m²":                                                                    "It has 5 m²",
		"The cafe\u0301's anti-spam, long-term plan":                                     "The café+'s anti-spam , long - term plan",
		"Chapter One\nSnow fell on the hills all through that night.\n1. Boots\n2. Hats": "Chapter One ¶ Snow fell on the hills all through that night . ¶ 1 . Boots ¶ 2 . Hats",
	})
}

func TestGerman(t *testing.T) {
	checkCases(t, load(t, de.Pack()), map[string]string{
		"Am 7. Mai zahlte Dr. Roth ca. 1.234,56 €. Das war viel!": "An+dem 7. Mai zahlte Dr. Roth ca. 1.234,56 € . ¶ Das war viel !",
		"Im 19. Jh. lebte Otto II. in Bonn (vgl. Abs. 2).":        "In+dem 19. Jh. lebte Otto II. in Bonn ( vgl. Abs. 2 ) .",
		"„Geht’s noch?“, fragte er. »Ja!« Er ging.":               "„ Geht ’s noch ? “ , fragte er . ¶ » Ja ! « ¶ Er ging .",
		"Er wurde 25. Danach spielte er beim 1. FC Köln.":         "Er wurde 25 . ¶ Danach spielte er bei+dem 1. FC Köln .",
		"DAS IST GUT. ZUM GLÜCK!":                                 "DAS IST GUT . ¶ ZU+DEM GLÜCK !",
		"Fu\u0308rs Amt in der Goethestr. 12 bzw. Lehrer*innen":   "Für+das Amt in der Goethestr. 12 bzw. Lehrer*innen",
	})
}

func TestCzech(t *testing.T) {
	checkCases(t, load(t, cs.Pack()), map[string]string{
		"Dne 28. 10. 1918 vzniklo Československo. Lidé slavili.": "Dne 28 . 10 . 1918 vzniklo Československo . ¶ Lidé slavili .",
		"MUDr. Novák dal 250,50 Kč, tj. o 12 % více.":            "MUDr . Novák dal 250,50 Kč , tj . o 12 % více .",
		"Kdybyste chtěli, abych přišel 3. března v 18:30":        "Když+byste chtěli , aby+bych přišel 3 . března v 18:30",
		"„Kde jsi?“ zeptal se. „Doma.“":                          "„ Kde jsi ? “ zeptal se . ¶ „ Doma . “",
		"Viz § 5 odst. 2 zákona č. 89/2012 Sb. To stačí.":        "Viz § 5 odst . 2 zákona č . 89 / 2012 Sb . ¶ To stačí .",
		"Např. Praha má parky atd. Brno také. Psal K. Čapek":     "Např . Praha má parky atd . ¶ Brno také . ¶ Psal K . Čapek",
		"TO JE VŠE. ABYCH NEZAPOMNĚL!":                           "TO JE VŠE . ¶ ABY+BYCH NEZAPOMNĚL !",
	})
}

const paragraph = `When Mr. Brown came to New York in May 1990, The Times and I were there. ` +
	`He didn't stay long: the Brooklyn Bridge, Central Park and St. Patrick's Cathedral took him 3 days in all. ` +
	`"Is that it?" he asked Mary Ann, who had shown him round (for $20.50 an hour). `

func TestWrappingChangesNothing(t *testing.T) {
	m := load(t, en.Pack())
	want := show(m.Split(paragraph))
	for width := 30; width <= 160; width++ {
		wrapped, line := "", ""
		for word := range strings.FieldsSeq(paragraph) {
			if len(line)+len(word) > width {
				wrapped, line = wrapped+strings.TrimSpace(line)+"\r\n", ""
			}
			line += word + " "
		}
		if got := show(m.Split(wrapped + line)); got != want {
			t.Errorf("wrapped at %d:\n got %s\nwant %s", width, got, want)
		}
	}
}

func TestLongParagraphIsCutBetweenSentences(t *testing.T) {
	m, sentence := load(t, en.Pack()), "Dr. Brown visited the cathedral. "
	copies := 3 * tokenize.MaxPieceBytes / len(sentence)
	if got := len(m.Split(strings.Repeat(sentence, copies))); got != copies {
		t.Errorf("got %d sentences, want %d", got, copies)
	}
}

// checkTiling demands tokens that cover all but the white space, at the offsets they state.
func checkTiling(t rapid.TB, m *tokenize.Model, in string) {
	var end, runes int32
	for _, s := range m.Split(in) {
		for _, token := range s.Tokens {
			gap := in[end:token.Bytes.Start]
			start := runes + int32(utf8.RuneCountInString(gap))
			end, runes = token.Bytes.End, start+int32(utf8.RuneCountInString(token.Form))
			if strings.TrimFunc(gap, text.IsSpace) != "" || token.Form != in[token.Bytes.Start:end] || token.Runes != (morph.Span{Start: start, End: runes}) ||
				token.Form == "" || strings.ContainsFunc(token.Form, text.IsSpace) || token.Words[0].Form == "" {
				t.Fatalf("%q: token %+v after %q", in, token, gap)
			}
		}
	}
	if strings.TrimFunc(in[end:], text.IsSpace) != "" {
		t.Fatalf("%q: no token covers %q", in, in[end:])
	}
}

func TestTokensTileTheText(t *testing.T) {
	m := load(t, en.Pack())
	parts := rapid.OneOf(rapid.String(), rapid.SampledFrom(strings.Split("İ|a|Mr|U|1|n't|’s|www|com|.|.|@|/|://|:|)|[|]|\"|-|\u0301|\u200D|\xff| | |\n", "|")))
	rapid.Check(t, func(t *rapid.T) { checkTiling(t, m, strings.Join(rapid.SliceOf(parts).Draw(t, "parts"), "")) })
}

func FuzzSplit(f *testing.F) {
	m := load(f, en.Pack())
	f.Add(paragraph + "a@b.c www.d.e :-) 😀\xff")
	f.Fuzz(func(t *testing.T, in string) { checkTiling(t, m, in) })
}

func FuzzDamagedModel(f *testing.F) {
	m := &tokenize.Model{
		Words:      tokenize.NewWords(map[string]tokenize.Usage{"mr": {Abbreviation: tokenize.Leading}, "-x": {Abbreviation: tokenize.Plain}}),
		Multiwords: tokenize.NewMultiwords([]tokenize.Expansion{{Ending: "n't", Words: []string{"", "n't"}}}),
	}
	f.Add(m.Component().Files["model"])
	f.Fuzz(func(t *testing.T, data []byte) {
		damaged, err := tokenize.Load(pack.New("xx", pack.Component{Name: tokenize.Component, Files: map[string][]byte{"model": data}}))
		if err == nil && len(damaged.Split(paragraph)) == 0 {
			t.Error("no sentences")
		}
	})
}

func BenchmarkSplit(b *testing.B) {
	m, in := load(b, en.Pack()), strings.Repeat(paragraph+"\n\n", 100)
	b.SetBytes(int64(len(in)))
	for b.Loop() {
		m.Split(in)
	}
}
