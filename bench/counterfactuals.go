package main

import (
	"fmt"
	"math/rand/v2"

	"idss/consult/session"
	"idss/kb/value"
)

func init() { topics["want"] = benchmarkCounterfactuals }

// benchmarkCounterfactuals times the counterfactual search for each alternative result of random loan
// applications.
func benchmarkCounterfactuals(h *harness) {
	program := loadBase("loan")
	rng := rand.New(rand.NewPCG(7, 8))
	slowest := 0.0
	for range 30 {
		sess := session.New(program, session.Unattended)
		maxScore := 1 + rng.Int64N(100)
		checkAnswer(sess.SetFromFlag("loans", fmt.Sprintf(`[{"balance": %d, "degree": 0.%d, "state": "bad"}]`, rng.IntN(1e7), rng.IntN(6))))
		for next := sess.Outcome().Next; next.Fact != nil; next = sess.Outcome().Next {
			answer := value.Int(max(1, maxScore-rng.Int64N(20)))
			if options := sess.DescribeQuestion(next).Options; options != nil {
				answer = options[rng.IntN(len(options))]
			} else if next.Path() == "amount" {
				answer = value.Int(1 + rng.Int64N(1e7))
			}
			checkAnswer(sess.SetAnswer(next.Path(), answer))
		}
		for _, target := range sess.Outcome().Goals[0].ListAlternativeTargets() {
			slowest = max(slowest, timeMedian(3, func() { session.FindCounterfactuals(sess, target) }))
		}
	}
	h.reportTarget("counterfactual search on loan: the slowest of 60", millis, 1000*slowest, 200)
}
