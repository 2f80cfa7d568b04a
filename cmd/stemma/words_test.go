package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	_ "github.com/stemma-nlp/stemma/internal/seeded"
	"github.com/stemma-nlp/stemma/internal/servertest"
	"github.com/stemma-nlp/stemma/morph"
	"github.com/stemma-nlp/stemma/server"
)

// toyDerive returns the start of a command line that asks the toy engine.
func toyDerive(t testing.TB) []string {
	return []string{"derive", "--server", servertest.Start(t, servertest.Engine{}, server.Config{}).Address}
}

func TestWordCommand(t *testing.T) {
	const singer, acter = "sing\tAGENT\tsinger\t0.7500\tattested\n", "act\tAGENT\tacter\t0.7500\tattested\n"
	const blank = "\tAGENT\t\t\t\n"
	derive := toyDerive(t)
	for _, c := range []struct {
		name, args, stdin string
		want              outcome
	}{
		{"arguments", "--as AGENT sing act", "unread\n", outcome{stdout: singer + acter}},
		{"pairs of arguments", "sing AGENT act AGENT", "", outcome{stdout: singer + acter}},
		{"lines", "", "sing\tAGENT\nact\tAGENT\tgold", outcome{stdout: singer + acter}},
		{"lines from Windows", "--as AGENT", "\uFEFFsing \r\nact\r\n", outcome{stdout: singer + acter}},
		{"blank lines at the end", "--as AGENT", "sing\n\n \n", outcome{stdout: singer + blank + blank}},
		{"blank lines between items", "--as AGENT", "sing\n" + strings.Repeat("\n", 600) + "act", outcome{
			singer + strings.Repeat(blank, 600) + acter, "stemma: line 2: the word is empty\nstemma: lines 3 to 601: the same\n", exitRefused,
		}},
		{"only a blank line", "--as AGENT", "\n", outcome{blank, "stemma: line 1: the word is empty\n", exitRefused}},
		{"a spreadsheet", "--as AGENT", "sing,verb,12\r\n\"act\";\r\nsing\t12\n", outcome{stdout: singer + acter + singer}},
		{"a relation of its own", "--as RESULT", "sing,AGENT,12\nact\tAGENT\n", outcome{stdout: singer + acter}},
		{"no input", "", "", outcome{}},
		{"top", "--top 2 sing AGENT", "", outcome{stdout: singer + "sing\tAGENT\tsingor\t0.1250\trules\n"}},
		{"no answer", "--as AGENT the", "", outcome{stdout: "the\tAGENT\t\t\t\n"}},
		{"refusals", "--as AGENT", "\nsing\ncaf\xe9\n" + strings.Repeat("x", 2<<20) + "\nact\n", outcome{
			"\tAGENT\t\t\t\n" + singer + "caf\uFFFD\tAGENT\t\t\t\n\tAGENT\t\t\t\n" + acter,
			"stemma: line 1: the word is empty\nstemma: line 3: not UTF-8 text; save the file as UTF-8\n" +
				"stemma: line 4: the line is too long: it has 2097152 bytes; the limit is 1048576\n",
			exitRefused,
		}},
		{"a run of one refusal", "--as X a b c", "", outcome{
			"a\tX\t\t\t\nb\tX\t\t\t\nc\tX\t\t\t\n",
			"stemma: item 1: unknown relation \"X\": choose AGENT\nstemma: items 2 to 3: the same\n", exitRefused,
		}},
		{"no relation", "sing", "", outcome{
			"sing\t\t\t\t\n", "stemma: item 1: \"sing\" has no relation: put a tab and the relation after it, or use --as\n", exitRefused,
		}},
		{"table", "--format table --as AGENT the žluťoučký", "", outcome{stdout: "" +
			"WORD       RELATION  ANSWER       PROBABILITY  SOURCE\n" +
			"the        AGENT     (none)\n" +
			"žluťoučký  AGENT     žluťoučkýer  0.7500       attested\n"}},
		{"jsonl", "--format jsonl a\"b AGENT the X", "", outcome{
			`{"word":"a\"b","relation":"AGENT","candidates":[{"answer":"a\"ber","probability":0.75,"source":"attested"}]}` + "\n" +
				`{"word":"the","relation":"X","error":"unknown relation \"X\": choose AGENT","candidates":[]}` + "\n",
			"stemma: item 2: unknown relation \"X\": choose AGENT\n", exitRefused,
		}},
	} {
		if got := stemma(c.stdin, append(derive, strings.Fields(c.args)...)...); got != c.want {
			t.Errorf("%s:\n got %#v\nwant %#v", c.name, got, c.want)
		}
	}
}

func TestTypedLines(t *testing.T) {
	for line, want := range map[string][2]string{
		"refute  RESULT ":            {"refute", "RESULT"},
		"refute,RESULT":              {"refute", "RESULT"},
		"refute, RESULT":             {"refute", "RESULT"},
		`"refute";"RESULT";;`:        {"refute", "RESULT"},
		"go V;PST":                   {"go", "V;PST"},
		"go;V;PST":                   {"go", "V;PST"},
		"Jan Novák Case=Acc,Dat":     {"Jan Novák", "Case=Acc,Dat"},
		`"Jan Novák",Case=Voc`:       {"Jan Novák", "Case=Voc"},
		"Jan Novák,Case=Voc":         {"Jan Novák", "Case=Voc"},
		"Novák, s.r.o.\tCase=Dat":    {"Novák, s.r.o.", "Case=Dat"},
		"das rote Haus;N;DAT;PL":     {"das rote Haus", "N;DAT;PL"},
		"Nové Město, Case=Loc":       {"Nové Město", "Case=Loc"},
		"Nové Město N;ESS;SG\t\t\t ": {"Nové Město", "N;ESS;SG"},
	} {
		if word, label, err := new(pairFormat).parse(line); [2]string{word, label} != want || err != nil {
			t.Errorf("%q: got %q, %q, %v; want %q", line, word, label, err, want)
		}
	}
}

func TestLoneWords(t *testing.T) {
	for line, want := range map[string]string{
		`"Haus"`: "Haus", "Haus,,": "Haus", `"Haus";`: "Haus", "Haus\tNOUN": "Haus", `5"`: `5"`, `Haus"`: `Haus"`, ",": ",", `""`: `""`, "1,5": "1,5", " ": "",
	} {
		if got := loneWord(line); got != want {
			t.Errorf("%q gave %q, want %q", line, got, want)
		}
	}
}

func TestRowsKeepOrderOnAnyNumberOfThreads(t *testing.T) {
	var input, want strings.Builder
	for i := range 5000 {
		fmt.Fprintf(&input, "w%d\n", i)
		fmt.Fprintf(&want, "w%d\tAGENT\tw%[1]der\t0.7500\tattested\n", i)
	}
	for _, threads := range []string{"1", "5"} {
		if got := stemma(input.String(), append(toyDerive(t), "--as", "AGENT", "--threads", threads)...); got != (outcome{stdout: want.String()}) {
			t.Errorf("%s threads: status %d, %s", threads, got.status, got.stderr)
		}
	}
}

func TestACoprocessIsAnsweredLineByLine(t *testing.T) {
	stdin, questions := io.Pipe()
	answers, stdout := io.Pipe()
	args, status := append(toyDerive(t), "--as", "AGENT"), make(chan int)
	go func() { status <- run(args, stdin, stdout, io.Discard) }()
	rows := bufio.NewScanner(answers)
	for _, word := range []string{"a", "sing", "act"} {
		fmt.Fprintln(questions, word)
		if !rows.Scan() || !strings.Contains(rows.Text(), word+"er") {
			t.Fatalf("%s got %q", word, rows.Text())
		}
	}
	if questions.Close(); <-status != 0 {
		t.Error("the command failed")
	}
}

// Whatever the input, each line gets one row of five columns, or one JSON object.
func FuzzWordLines(f *testing.F) {
	derive := toyDerive(f)
	f.Add("sing\tAGENT\n\n\"a\"\"\",AGENT\n\x00\xff \\\nx;\n\"a\tb\"\tAGENT")
	f.Fuzz(func(t *testing.T, input string) {
		input = "first\n" + strings.ReplaceAll(input, "\r", "") + "\n"
		for format, valid := range map[string]func(string) bool{
			"tsv":   func(row string) bool { return strings.Count(row, "\t") == 4 },
			"jsonl": func(row string) bool { return json.Valid([]byte(row)) },
		} {
			got := stemma(input, append(derive, "--format", format)...)
			if strings.Count(got.stdout, "\n") != strings.Count(input, "\n") {
				t.Fatalf("got %#v", got)
			}
			for row := range strings.Lines(got.stdout) {
				if !valid(row) {
					t.Fatalf("bad row %q", row)
				}
			}
		}
	})
}

func TestParadigmGrid(t *testing.T) {
	form := func(form, feats string) morph.Inflection {
		return morph.Inflection{Form: form, Lemma: "Haus", UPOS: "NOUN", Feats: feats, Source: morph.SourceDictionary}
	}
	r := newRows(formatTable)
	drawParadigm(r, &morph.InflectItem{Lemma: "Haus"}, []morph.Inflection{
		form("Haus", "Case=Nom|Gender=Neut|Number=Sing"),
		form("Haus", "Case=Dat|Gender=Neut|Number=Sing"),
		form("Hause", "Case=Dat|Gender=Neut|Number=Sing"),
		form("Häuser", "Case=Nom|Gender=Neut|Number=Plur"),
		form("Häusern", "Case=Dat|Gender=Neut|Number=Plur"),
	})
	want := `Haus  NOUN|Gender=Neut  (dictionary)
          Sing         Plur
Case=Nom  Haus         Häuser
Case=Dat  Haus, Hause  Häusern

`
	if string(r.data) != want {
		t.Errorf("got\n%swant\n%s", r.data, want)
	}
}

func TestProbabilityIsRounded(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p, r := rapid.Float32Range(0, 1).Draw(t, "p"), newRows(formatTSV)
		r.probability(p)
		if got, err := strconv.ParseFloat(string(r.data[:6]), 64); err != nil || math.Abs(got-float64(p)) > 0.0000501 {
			t.Fatalf("%v is written %q", p, r.data)
		}
	})
}
