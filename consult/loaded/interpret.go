package loaded

import (
	"idss/consult/nlu"
	"idss/kb/infer"
)

// Interpret is like [nlu.Interpret], but matches text against bases only, and reads no file.
func Interpret(bases []*Base, text string) ([]*nlu.Interpretation, error) {
	programs := make([]*infer.Program, len(bases))
	for i, base := range bases {
		programs[i] = base.program
	}
	return nlu.InterpretAmong(programs, text)
}
