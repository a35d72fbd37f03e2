package cli

import (
	"idss/consult/diff"
	"idss/consult/session"
)

// runDiffProof compares the goals of two unattended sessions over every possible input.
func (o *diffOptions) runDiffProof(oldSession, newSession *session.Session) error {
	restoreGC := reduceGCFrequency()
	proof, err := diff.Prove(o.ctx, o.printer, [2]*session.Session{oldSession, newSession})
	restoreGC()
	if err != nil {
		return err
	}
	if o.json {
		err = o.printJSON(proof.BuildJSON())
	} else {
		err = o.showDiff(proof)
	}
	return exitWithVerdict(proof.GetVerdict(), err)
}
