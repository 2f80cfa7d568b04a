package main

import (
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/stemma-nlp/stemma/inference/tokenize"
	"github.com/stemma-nlp/stemma/internal/conllu"
	eval "github.com/stemma-nlp/stemma/internal/eval/tag"
	"github.com/stemma-nlp/stemma/internal/pack"
	train "github.com/stemma-nlp/stemma/internal/train/tokenize"
)

func must[T any](v T, err error) T { if err != nil { panic(err) }; return v }
func marks(ss []conllu.Sentence) (string, map[int]int, map[int]int) {
	var b strings.Builder; m := map[int]int{}; pos := map[int]int{}; n := 0
	for i := range ss { k := 2
		for t := range ss[i].Tokens() { m[n] = k; if len(t.Words) > 1 { m[n] += 10 }; k = 1
			for j := range len(t.Form) { if t.Form[j] != ' ' {pos[n] = b.Len(); n++}; b.WriteByte(t.Form[j]) }
			if t.SpaceAfter() { b.WriteByte(' ') } } }
	return b.String(), m, pos
}
func main() {
	var p *pack.Pack
	if strings.HasSuffix(os.Args[1], ".gz") { p = pack.New("x", must(train.Train(train.Data{Treebank: must(conllu.ReadFile(os.Args[1]))}, 1, nil))) } else { p = must(pack.Open(os.Args[1])) }
	m := must(tokenize.Load(p))
	if len(os.Args) == 2 {
		for _, s := range m.Split(string(must(io.ReadAll(os.Stdin)))) {
			for _, t := range s.Tokens { for i, w := range t.Words { if i > 0 { fmt.Print("+") }; fmt.Print(w.Form) }; fmt.Print(" ") }
			fmt.Println()
		}
		return
	}
	for _, f := range os.Args[2:] {
		gold := must(conllu.ReadFile("/work/shared/data/treebanks/" + f + ".conllu.gz"))
		sys := eval.Convert(m.Split(eval.RawText(gold)))
		s := must(eval.Compare(gold, sys, nil))
		fmt.Printf("%s tok %.2f sent %.2f (P %.1f R %.1f) words %.2f\n", f, s.Tokens.F1(), s.Sentences.F1(), s.Sentences.Precision(), s.Sentences.Recall(), s.Words.F1())
		if os.Getenv("V") != "" {
			t, g, pos := marks(gold); _, y, _ := marks(sys)
			for n := range len(pos) { if g[n] != y[n] { at := pos[n]; fmt.Printf("%d>%d %s▮%s\n", g[n], y[n], strings.ToValidUTF8(t[max(at-28, 0):at], ""), strings.ToValidUTF8(t[at:min(at+20, len(t))], "")) } }
		}
	}
}
