package main

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// policyBase is the ten-input loan policy.
const policyBase = "bases/policy.toml"

// An applicant is one simulated case of the policy. Amounts of money are in cents.
type applicant struct {
	age, income, debts, amount, months, score, assets int
	employment, purpose                               string
	defaulted                                         bool
}

var policyColumns = []string{"age", "income", "debts", "amount", "months", "score", "assets", "employment", "purpose", "defaulted"}

func newApplicant(rng *rand.Rand) applicant {
	return applicant{
		age: 17 + rng.IntN(55), income: 150_000 + rng.IntN(1_000_000), debts: rng.IntN(150_000), amount: 10_000 * (10 + rng.IntN(500)),
		months: 6 * (2 + rng.IntN(13)), score: 520 + rng.IntN(320), assets: 100 * rng.IntN(100_000), defaulted: rng.IntN(12) == 0,
		employment: []string{"salaried", "salaried", "salaried", "salaried", "self_employed", "self_employed", "retired", "none"}[rng.IntN(8)],
		purpose:    []string{"car", "home", "study", "other"}[rng.IntN(4)],
	}
}

// formatCells returns the applicant's fields in the order of policyColumns.
func (a applicant) formatCells() []string {
	return strings.Fields(fmt.Sprintf("%d %d.%02d %d.%02d %d %d %d %d %s %s %t", a.age, a.income/100, a.income%100, a.debts/100, a.debts%100,
		a.amount/100, a.months, a.score, a.assets/100, a.employment, a.purpose, a.defaulted))
}

// policyExpr is the policy as a single expr program, which is the fastest form for expr.
const policyExpr = `
let band = Score >= 750 ? "A" : Score >= 680 ? "B" : Score >= 600 ? "C" : "D";
let rate = band == "A" ? (Months <= 36 ? 0.045 : 0.055) : band == "B" ? (Months <= 36 ? 0.065 : 0.075) :
	band == "C" ? (Months <= 36 ? 0.095 : 0.115) : 0.15;
let limit = Employment == "salaried" ? (Purpose == "home" ? 80000.0 : 50000.0) :
	Employment == "self_employed" ? (Purpose in ["home", "car"] ? 45000.0 : 30000.0) : Employment == "retired" ? 20000.0 : 5000.0;
let payment = round(Amount * (1 + rate * Months / 12) / Months * 100) / 100;
let burden = (Debts + payment) / Income;
let cover = Assets / Amount;
[Age < 18 || Defaulted && band == "D" || burden > 0.6 || Employment == "none" && cover < 1 ? "decline" :
	Amount > limit || burden > 0.4 && cover < 0.5 || Defaulted || Age + Months / 12 > 75 ? "refer" : "approve", payment]`

type policyEnv struct {
	Age, Months, Score            int
	Income, Debts, Amount, Assets float64
	Employment, Purpose           string
	Defaulted                     bool
}

func (a applicant) toExprEnv() *policyEnv {
	return &policyEnv{a.age, a.months, a.score, float64(a.income) / 100, float64(a.debts) / 100, float64(a.amount) / 100, float64(a.assets) / 100, a.employment, a.purpose, a.defaulted}
}

// formatPolicyCLIPS returns the policy as CLIPS rules, which add each decision's ordinal to ?*sum*.
func formatPolicyCLIPS() string {
	var b strings.Builder
	fmt.Fprintf(&b, "(deftemplate case (slot %s))\n", strings.Join(policyColumns, ") (slot "))
	writeRule := func(name, patterns, action string) {
		fmt.Fprintf(&b, "(defrule %s %s => %s)\n", name, patterns, action)
	}
	for _, band := range [][2]string{{"A", "(>= ?s 750)"}, {"B", "(<= 680 ?s 749)"}, {"C", "(<= 600 ?s 679)"}, {"D", "(< ?s 600)"}} {
		writeRule("band"+band[0], "(declare (salience 9)) (case (score ?s&:"+band[1]+"))", "(assert (band "+band[0]+"))")
	}
	for i, row := range [][3]string{{"A", "<=", "0.045"}, {"A", ">", "0.055"}, {"B", "<=", "0.065"}, {"B", ">", "0.075"}, {"C", "<=", "0.095"}, {"C", ">", "0.115"}, {"D", "<=", "0.15"}, {"D", ">", "0.15"}} {
		writeRule(fmt.Sprint("rate", i), fmt.Sprintf("(declare (salience 8)) (case (months ?m&:(%s ?m 36)) (amount ?a) (debts ?d) (income ?i) (assets ?w)) (band %s)", row[1], row[0]),
			fmt.Sprintf("(bind ?p (/ (round (* 100 (/ (* ?a (+ 1 (/ (* %s ?m) 12))) ?m))) 100)) (assert (figures ?p (/ (+ ?d ?p) ?i) (/ ?w ?a)))", row[2]))
	}
	for i, row := range [][3]string{{"salaried", "home", "80000"}, {"salaried", "~home", "50000"}, {"self_employed", "home|car", "45000"}, {"self_employed", "study|other", "30000"}, {"retired", "?", "20000"}, {"none", "?", "5000"}} {
		writeRule(fmt.Sprint("limit", i), fmt.Sprintf("(declare (salience 7)) (case (employment %s) (purpose %s))", row[0], row[1]), "(assert (limit "+row[2]+"))")
	}
	for i, patterns := range []string{
		"(case (age ?x&:(< ?x 18)))", "(case (defaulted true)) (band D)", "(figures ? ?b&:(> ?b 0.6) ?)", "(case (employment none)) (figures ? ? ?c&:(< ?c 1))",
		"(case (amount ?a)) (limit ?l&:(> ?a ?l))", "(figures ? ?b&:(> ?b 0.4) ?c&:(< ?c 0.5))", "(case (defaulted true))", "(case (age ?x) (months ?m&:(> (+ ?x (/ ?m 12)) 75)))", "(case)",
	} {
		writeRule(fmt.Sprint("decide", i), fmt.Sprintf("(declare (salience %d)) ?f0 <- (figures $?) ?l0 <- (limit ?) ?b0 <- (band ?) ?c0 <- (case) %s", -i, patterns), fmt.Sprintf("(bind ?*sum* (+ ?*sum* %d)) (retract ?f0 ?l0 ?b0 ?c0)", []int{2, 1, 0}[i/4]))
	}
	return b.String()
}
