package cli

import (
	"encoding/json"
	"strings"
	"testing"

	"idss/consult/author"
	"idss/consult/session"
	"idss/kb/infer"
	"idss/kb/randbase"
	"idss/kb/syntax"
)

const allQuestionKindsBase = `goals = ["all", "who", "since", "tags", "stain", "likely", "trip"]
[facts]
who = { type = "text", ask = "Who?" }
most = { type = "integer", ask = "At most?", default = 9 }
rate = { type = "number", ask = "What rate?", unit = "%", max = "=most" }
since = { type = "date", ask = "Since when?" }
size = { choices = ["small", "back"], ask = "What size?" }
tags = { list_of = "text", choices = ["a", "b"], ask = "Which tags?" }
stain = { choices = ["neg", "pos"], certainty = true, ask = "Which stain?" }
likely = { type = "bool", prior = 0.5, ask = "Likely?" }
lines = { list_of = "line", ask = "Which lines?" }
at = { type = "integer", default = 0 }
all.formula = "rate + most + sum(lines, it.n + count(it.parts)) + (if size = 'back' then 1 else 0)"
[frames.line.facts]
n = { type = "integer", ask = "How many?" }
parts = { list_of = "part", ask = "Which parts?" }
[frames.part.facts]
ok = { type = "bool", ask = "Sound?" }
[problems.trip]
method = "manual"
state = ["at"]
goal = "at = 2"
moves.on = { if = "at < 2", then = { at = "=at + 1" } }
`

// fuzzAnswers calls applyAnswers with a fuzzed text, which is also stdin. It checks that the
// resulting answers survive a round trip through an answers file.
func fuzzAnswers(f *testing.F, mode session.Mode, applyAnswers func(*app, *session.Session, string) error) {
	var program *infer.Program
	f.Fuzz(func(t *testing.T, text string) {
		if strings.Contains(text, "@") {
			t.Skip("@ may name a file")
		}
		if program == nil {
			program = infer.Compile(randbase.MustLoad(t, allQuestionKindsBase))
		}
		sess := session.New(program, mode)
		if applyAnswers(newTestApp(t, text), sess, text) != nil || len(sess.ListStaleErrors()) > 0 {
			return
		}
		encodeAnswers := func(sess *session.Session) string {
			encoded, _ := json.Marshal(author.BuildAnswersJSON(sess.Base.Root, sess.Answers()))
			return string(encoded)
		}
		reloaded := session.New(program, session.Unattended)
		table, _ := syntax.ParseJSON(&syntax.File{Text: encodeAnswers(sess)})
		if validationErr := reloaded.MergeAnswers(table); validationErr != nil || encodeAnswers(reloaded) != encodeAnswers(sess) {
			t.Errorf("MergeAnswers(%s) = %s, %v; expected the same answers", encodeAnswers(sess), encodeAnswers(reloaded), validationErr)
		}
	})
}

func FuzzSet(f *testing.F) {
	f.Add("who=北京\nlines[2].parts[1].ok=是\nlines[1].n=1,200\nrate=5%\ntags=a;b\nstain=neg:0.8\nlikely=0.3\ntrip=on\nsince=?")
	fuzzAnswers(f, session.Unattended, func(a *app, sess *session.Session, text string) error {
		var flags answerFlags
		for line := range strings.SplitSeq(text, "\n") {
			name, answer, _ := strings.Cut(line, "=")
			flags.answers = append(flags.answers, assignment{name, answer})
		}
		return flags.applyTo(a, sess)
	})
}

func FuzzPlainMode(f *testing.F) {
	f.Add("\"help\"\n\nwhy\n5%\n返回\n3\n2026-01-31\n:back\n\n2\n1,2\n1:0.8, 2:0.2\n0.3\nyes\n4\nyes\nback\n[{\"ok\": true}]\nno\non\nundo\n1,1\n\n")
	fuzzAnswers(f, session.Interactive, func(a *app, sess *session.Session, _ string) error {
		return runPlainInterview(a, sess, &dataFileFlags{}, nil)
	})
}
