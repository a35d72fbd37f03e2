package equivalence

import (
	"cmp"
	"slices"

	"idss/kb/value"
)

// A polynomial is a sum of monomials, sorted by product, none of which has a zero coefficient. Its
// variables are atoms: the terms of values that are not sums, products or quotients.
type polynomial []monomial

type monomial struct {
	product     term // the term of a product of atoms, or constantProduct
	coefficient value.Value
}

// constantProduct is the product of no atoms.
const constantProduct term = -1

// maxProductSize limits the monomials of a product. A larger one is not expanded.
const maxProductSize = 512

// A fraction is the normal form of a number. Its denominator is positive throughout the box. The
// zero fraction means that the number has no normal form.
type fraction struct{ numerator, denominator polynomial }

func (f fraction) isValid() bool { return f.denominator != nil }

var unitPolynomial = polynomial{{constantProduct, value.Int(1)}}

func newConstantPolynomial(v value.Value) polynomial { return unitPolynomial.scale(v) }

func (p polynomial) scale(factor value.Value) polynomial {
	if factor.Sign() == 0 {
		return nil
	}
	scaled := make(polynomial, len(p))
	for i, m := range p {
		scaled[i] = monomial{m.product, value.Mul(m.coefficient, factor)}
	}
	return scaled
}

func (p polynomial) add(q polynomial) polynomial { return normalizePolynomial(slices.Concat(p, q)) }

func (p polynomial) subtract(q polynomial) polynomial { return p.add(q.scale(value.Int(-1))) }

// normalizePolynomial sorts and combines monomials in place.
func normalizePolynomial(monomials polynomial) polynomial {
	slices.SortStableFunc(monomials, func(a, b monomial) int { return cmp.Compare(a.product, b.product) })
	combined := monomials[:0]
	for _, m := range monomials {
		last := len(combined) - 1
		if last >= 0 && combined[last].product == m.product {
			combined[last].coefficient = value.Add(combined[last].coefficient, m.coefficient)
		} else {
			combined = append(combined, m)
		}
	}
	return slices.DeleteFunc(combined, func(m monomial) bool { return m.coefficient.IsExact() && m.coefficient.Sign() == 0 })
}

func (p polynomial) equals(q polynomial) bool {
	return slices.EqualFunc(p, q, func(a, b monomial) bool { return a.product == b.product && value.Equal(a.coefficient, b.coefficient) })
}

func (p polynomial) isExact() bool {
	return !slices.ContainsFunc(p, func(m monomial) bool { return !m.coefficient.IsExact() })
}

// getConstant returns the value of p if it has no atoms.
func (p polynomial) getConstant() (constant value.Value, isConstant bool) {
	if len(p) == 0 {
		return value.Int(0), true
	}
	return p[0].coefficient, len(p) == 1 && p[0].product == constantProduct
}

// multiply returns the product of p and q.
func (t *termTable) multiply(p, q polynomial) polynomial {
	var product polynomial
	for _, a := range p {
		for _, b := range q {
			factors := slices.Concat(t.monomials[a.product], t.monomials[b.product])
			product = append(product, monomial{t.internProduct(factors), value.Mul(a.coefficient, b.coefficient)})
		}
	}
	t.evaluation.stepCount += len(product)
	return normalizePolynomial(product)
}

// internProduct returns the term of the product of the atoms in factors, which it sorts and retains.
func (t *termTable) internProduct(factors []term) term {
	if len(factors) == 0 {
		return constantProduct
	}
	slices.Sort(factors)
	id := factors[0]
	for _, factor := range factors[1:] {
		id = t.intern(&productOp, id, factor)
	}
	t.monomials[id] = factors
	return id
}

// isArithmetic reports whether v is a sum, a difference, a product or a quotient that cannot fail.
func isArithmetic(v value.Value) bool {
	if !v.IsSymbolic() || !isTotal(v) {
		return false
	}
	switch expression := v.Decompose(); expression.Operation {
	case value.AddOperation, value.SubtractOperation, value.MultiplyOperation:
		return true
	case value.DivideOperation:
		return getSign(expression.Operands[1]) != 0
	}
	return false
}

// getSign returns 1 if the number v is always positive, -1 if it is always negative, and otherwise 0.
func getSign(v value.Value) int {
	switch {
	case value.Gt.Apply(v, value.Int(0)).IsTrue():
		return 1
	case value.Lt.Apply(v, value.Int(0)).IsTrue():
		return -1
	}
	return 0
}

// getFraction returns the normal form of v, which is invalid unless v is a total scalar.
func (t *termTable) getFraction(v value.Value) fraction {
	_, isList := v.ListView()
	switch {
	case v.IsExact():
		return fraction{newConstantPolynomial(v), unitPolynomial}
	case isList || !isTotal(v):
		return fraction{}
	}
	result, isKnown := t.fractions[v]
	if !isKnown {
		result = t.computeFraction(v)
		t.fractions[v] = result
	}
	return result
}

func (t *termTable) computeFraction(v value.Value) fraction {
	if !v.IsSymbolic() {
		return t.newAtom(v)
	}
	expression := v.Decompose()
	if isArithmetic(v) {
		return t.combineFractions(expression, t.getFraction(expression.Operands[0]), t.getFraction(expression.Operands[1]))
	}
	definition, isTransparent := selectExtremum(expression)
	if variable := t.evaluation.lookupVariable(v); variable != nil && !variable.isInput() {
		definition, isTransparent = expression.Operands[0], true
	}
	if isTransparent && t.getFraction(definition).isValid() {
		return t.getFraction(definition)
	}
	return t.newAtom(v)
}

func (t *termTable) newAtom(v value.Value) fraction {
	id := t.getTerm(v)
	if id == opaqueTerm {
		return fraction{}
	}
	t.atoms[id] = v
	return fraction{polynomial{{t.internProduct([]term{id}), value.Int(1)}}, unitPolynomial}
}

// combineFractions applies the arithmetic operation of expression to its operands x and y.
func (t *termTable) combineFractions(expression value.Expression, x, y fraction) (result fraction) {
	if !x.isValid() || !y.isValid() {
		return fraction{}
	}
	switch expression.Operation {
	case value.SubtractOperation:
		y.numerator = y.numerator.scale(value.Int(-1))
	case value.DivideOperation:
		sign := value.Int(int64(getSign(expression.Operands[1])))
		y = fraction{y.denominator.scale(sign), y.numerator.scale(sign)}
	}
	isSum := expression.Operation == value.AddOperation || expression.Operation == value.SubtractOperation
	size := (len(x.numerator) + len(x.denominator)) * (len(y.numerator) + len(y.denominator))
	switch {
	case isSum && x.denominator.equals(y.denominator):
		result = fraction{x.numerator.add(y.numerator), x.denominator}
		t.evaluation.stepCount += len(result.numerator) / 8
	case size > maxProductSize && min(len(x.numerator), len(y.numerator)) > 1 || len(x.denominator)*len(y.denominator) > maxProductSize/8:
		return fraction{}
	case isSum:
		result = t.addFractions(x, y)
	default:
		result = fraction{t.multiply(x.numerator, y.numerator), t.multiply(x.denominator, y.denominator)}
	}
	if len(result.denominator) == 0 || !result.numerator.isExact() || !result.denominator.isExact() {
		return fraction{}
	}
	factor := value.Div(value.Int(1), value.Abs.ApplyUnary(result.denominator[0].coefficient))
	return fraction{result.numerator.scale(factor), result.denominator.scale(factor)}
}

func (t *termTable) addFractions(x, y fraction) fraction {
	numerator := t.multiply(x.numerator, y.denominator).add(t.multiply(y.numerator, x.denominator))
	return fraction{numerator, t.multiply(x.denominator, y.denominator)}
}

// subtractValues returns a polynomial with the sign of a - b, and whether there is one.
func (t *termTable) subtractValues(a, b value.Value) (polynomial, bool) {
	x, y := t.getFraction(a), t.getFraction(b)
	if !x.isValid() || !y.isValid() {
		return nil, false
	}
	difference := t.combineFractions(value.Expression{Operation: value.SubtractOperation}, x, y)
	return difference.numerator, difference.isValid()
}

// computeFractionTerm returns the term of f. That of a constant or a single atom is its own.
func (t *termTable) computeFractionTerm(f fraction) term {
	if !f.isValid() {
		return opaqueTerm
	}
	if f.denominator.equals(unitPolynomial) {
		return t.computePolynomialTerm(f.numerator)
	}
	return t.intern(&quotientOp, t.computePolynomialTerm(f.numerator), t.computePolynomialTerm(f.denominator))
}

func (t *termTable) computePolynomialTerm(p polynomial) term {
	if constant, isConstant := p.getConstant(); isConstant {
		return t.getConstantTerm(constant)
	}
	if len(p) == 1 && value.Equal(p[0].coefficient, value.Int(1)) {
		return p[0].product
	}
	id := t.intern(&sumOp)
	for _, m := range p {
		id = t.intern(&sumOp, id, m.product, t.getConstantTerm(m.coefficient))
	}
	return id
}

// invertTest returns the only atom of subject, and its values for which subject is in test. The
// atom is the zero Value unless subject is a linear function of one atom.
func (t *termTable) invertTest(subject value.Value, test value.IntervalSet) (atom value.Value, preimage value.IntervalSet) {
	f := t.getFraction(subject)
	if !f.isValid() || !f.denominator.equals(unitPolynomial) || len(f.numerator) == 0 {
		return value.Value{}, nil
	}
	linear := f.numerator[len(f.numerator)-1]
	offset, isLinear := f.numerator[:len(f.numerator)-1].getConstant()
	if !isLinear || len(t.monomials[linear.product]) != 1 {
		return value.Value{}, nil
	}
	if offset.Sign() == 0 && value.Equal(linear.coefficient, value.Int(1)) {
		return t.atoms[linear.product], test
	}
	for lo, hi := range test.All() {
		image := value.NewVariable(value.Var{}, value.Domain{Intervals: value.IntervalSet{lo, hi}}, value.Value{})
		preimage = preimage.Union(value.Div(value.Sub(image, offset), linear.coefficient).Domain().Intervals)
	}
	return t.atoms[linear.product], preimage
}
