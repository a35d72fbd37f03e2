package value

import (
	"math"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"
)

var numberType = Type{Kind: Number}

// mustParseNumber parses a decimal, or a fraction such as 1/3.
func mustParseNumber(text string) Value {
	if a, b, ok := strings.Cut(text, "/"); ok {
		return Div(mustParseNumber(a), mustParseNumber(b))
	}
	v, err := ParseNumber(text)
	if err != nil {
		panic(text + " " + err.Error())
	}
	return v
}

func TestArithmeticResults(t *testing.T) {
	for expected, actual := range map[string]Value{
		"3.3":                                    Add(mustParseNumber("1.1"), mustParseNumber("2.2")),
		"0.6":                                    Mul(mustParseNumber("0.75"), mustParseNumber("0.8")),
		"1":                                      Mul(mustParseNumber("1/3"), Int(3)),
		"2.68":                                   Round.Apply(mustParseNumber("2.675"), Int(2)),
		"-3":                                     Round.ApplyUnary(mustParseNumber("-2.5")),
		"1300":                                   Round.Apply(Int(1250), Int(-2)),
		"2":                                      Mod.Apply(Int(-7), Int(3)),
		"-0.5":                                   Mod.Apply(mustParseNumber("5.5"), Int(-2)),
		"-2":                                     Floor.ApplyUnary(mustParseNumber("-1.5")),
		"-1":                                     Ceil.ApplyUnary(mustParseNumber("-1.5")),
		"1.5":                                    Sqrt.ApplyUnary(mustParseNumber("2.25")),
		"1.4142135623731":                        Sqrt.ApplyUnary(Int(2)),
		"0.125":                                  Pow.Apply(Int(2), Int(-3)),
		"1.157625":                               Pow.Apply(mustParseNumber("1.05"), Int(3)),
		"9223372036854775808":                    Add(Int(math.MaxInt64), one),
		"-9223372036854775808":                   Sub(Int(-math.MaxInt64), one),
		"85070591730234615847396907784232501249": Mul(Int(math.MaxInt64), Int(math.MaxInt64)),
	} {
		if text := numberType.Format(actual); text != expected {
			t.Errorf("Format(result) = %s, expected %s", text, expected)
		}
	}
}

func TestErrorCodes(t *testing.T) {
	for i, c := range []struct {
		actual   Value
		expected ErrorCode
	}{
		{Div(one, zero), DivisionByZero},
		{Mod.Apply(one, zero), DivisionByZero},
		{Pow.Apply(zero, Int(-1)), DivisionByZero},
		{Add(Div(one, zero), NA), DivisionByZero},
		{Add(one, NA), NotApplicable},
		{Sqrt.ApplyUnary(Int(-1)), Undefined},
		{Ln.ApplyUnary(zero), Undefined},
		{Pow.Apply(Int(-8), half), Undefined},
		{Pow.Apply(Int(9), Int(1e18)), Overflow},
		{Exp.ApplyUnary(Int(1000)), Overflow},
		{Round.Apply(one, half), NotInteger},
		{And(True, NewError(NoMatchingRule)), NoMatchingRule},
		{Not(NewError(NoMatchingRule)), NoMatchingRule},
	} {
		if !c.actual.IsError() || c.actual.EvalError().Code != c.expected {
			t.Errorf("case %d: result = %v, expected the error code %d", i, c.actual, c.expected)
		}
	}
	if actual, expected := NewError(NoMatchingRule).WithOrigin(4_000_000, 199_999).WithOrigin(1, 1).EvalError(), (EvalError{NoMatchingRule, true, 4_000_000, 199_999}); actual != expected {
		t.Errorf("EvalError() after two WithOrigin calls = %v, expected %v", actual, expected)
	}
}

func TestErrorsAndNAAreAbsorbed(t *testing.T) {
	evalErr, list := NewError(NoMatchingRule), NewList([]Value{one})
	for i, v := range []Value{
		And(evalErr, False), And(False, evalErr), Not(Or(evalErr, True)), Select(True, False, evalErr),
		Eq.Apply(NA, one), Ne.Apply(NA, one), Eq.Apply(NA, NA), Eq.Apply(NA, list), Ne.Apply(list, NA),
	} {
		if v != False {
			t.Errorf("case %d: result = %v, expected False", i, v)
		}
	}
}

// newRandomFraction returns an exact number of random magnitude, often near a power of two.
func newRandomFraction(r *rand.Rand) Value {
	randomInt64 := func() int64 {
		top := int64(math.MaxInt64) >> r.IntN(63)
		return max(1, []int64{top, top - 1, r.Int64N(top), powersOfTen[r.IntN(len(powersOfTen))]}[r.IntN(4)])
	}
	v := Value{n: randomInt64() * int64(r.IntN(3)-1), d: []int64{1, randomInt64()}[r.IntN(2)]}
	if r.IntN(6) == 0 {
		return Mul(v, newRandomFraction(r))
	}
	return v
}

func toRat(v Value) *big.Rat { return new(big.Rat).SetFrac(v.toBigInts()) }

func TestArithmeticMatchesBigRat(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 20_000 {
		a, b := newRandomFraction(r), newRandomFraction(r)
		x, y := toRat(a), toRat(b)
		check := func(name string, actual Value, expected *big.Rat) {
			if !actual.IsExact() || toRat(actual).Cmp(expected) != 0 {
				t.Fatalf("%s(%v, %v) = %v, expected %v", name, x, y, actual, expected)
			}
		}
		floorOf := func(q *big.Rat) *big.Rat { return new(big.Rat).SetInt(new(big.Int).Div(q.Num(), q.Denom())) }
		check("sum", Add(a, b), new(big.Rat).Add(x, y))
		check("difference", Sub(a, b), new(big.Rat).Sub(x, y))
		check("product", Mul(a, b), new(big.Rat).Mul(x, y))
		check("order", Int(int64(Compare(a, b))), big.NewRat(int64(x.Cmp(y)), 1))
		check("floor", Floor.ApplyUnary(a), floorOf(x))
		check("cube", Pow.Apply(a, Int(3)), new(big.Rat).Mul(x, new(big.Rat).Mul(x, x)))
		decimals := r.IntN(21)
		rounded, _ := new(big.Rat).SetString(x.FloatString(decimals)) // also rounds half away from zero
		check("rounding", Round.Apply(a, Int(int64(decimals))), rounded)
		if y.Sign() != 0 {
			q := new(big.Rat).Quo(x, y)
			check("quotient", Div(a, b), q)
			check("remainder", Mod.Apply(a, b), new(big.Rat).Sub(x, new(big.Rat).Mul(y, floorOf(q))))
		}
	}
}

func TestOversizedFractionsBecomeFloats(t *testing.T) {
	v := mustParseNumber("1.0000001")
	for range 20 {
		v = Mul(v, v)
	}
	if expected := math.Exp(math.Log1p(1e-7) * (1 << 20)); v.IsExact() || math.Abs(v.Float64()-expected) > 1e-9 {
		t.Errorf("1.0000001 squared 20 times = %v (exact: %t), expected the float %v", v.Float64(), v.IsExact(), expected)
	}
}

func TestFormatting(t *testing.T) {
	choice := Type{Kind: Choice, Enum: NewEnum([]Option{{Name: "a"}, {Name: "b"}, {Name: "c"}})}
	for _, c := range [][2]string{
		{numberType.Format(mustParseNumber("2/3")), "0.666666666666667"},
		{numberType.Format(mustParseNumber("-1/1024")), "-0.0009765625"},
		{numberType.Format(mustParseNumber("1e-20")), "0.00000000000000000001"},
		{numberType.Format(mustParseNumber("1/3e10")), "3.33333333333333e-11"},
		{numberType.Format(mustParseNumber("1e30/3")), "3.33333333333333e29"},
		{numberType.Format(Float(0.1 + math.Nextafter(0.2, 1))), "0.3"},
		{numberType.Format(Float(math.Copysign(0, -1))), "0"},
		{mustParseNumber("2.675").FormatFixed(2), "2.68"},
		{mustParseNumber("-0.001").FormatFixed(2), "0.00"},
		{mustParseNumber("2/3").FormatDecimal(20), "0.66666666666666666667"},
		{GroupThousands("-1234567.12345"), "-1,234,567.12345"},
		{GroupThousands("2026"), "2026"},
		{Type{Kind: Date}.Format(Int(-1)), "1969-12-31"},
		{ListType(choice).Format(NewList([]Value{zero, Int(2)})), "a; c"},
		{choice.FormatCell(Ne.ToIntervals(one)), "a, c"},
		{numberType.FormatCell(Ne.ToIntervals(one).Intersect(Le.ToIntervals(Int(5)))), "< 1, (1..5]"},
		{numberType.FormatCell(AllValues), "-"},
		{Sanitize("a\x1b[31m\u202eb\tc\r\n"), "a\ufffd[31m\ufffdb c\n"},
	} {
		if c[0] != c[1] {
			t.Errorf("formatted text = %q, expected %q", c[0], c[1])
		}
	}
}

func TestFormattedNumbersRoundTrip(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for range 20_000 {
		v := newRandomFraction(r)
		expected := toRat(v)
		if _, terminates := expected.FloatPrec(); !terminates {
			expected.SetString(new(big.Float).SetPrec(1000).SetRat(expected).Text('e', SignificantDigits-1))
		}
		if text := numberType.Format(v); toRat(mustParseNumber(text)).Cmp(expected) != 0 {
			t.Fatalf("Format(%v) = %s, expected a decimal equal to %v", toRat(v), text, expected)
		}
	}
}
